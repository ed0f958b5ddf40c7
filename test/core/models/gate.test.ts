import { describe, expect, onTestFinished, test, vi } from "vitest";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { adaptationSchema } from "../../../src/core/models/dialect";
import { APIS, failureOf, objection, SAMPLE, setUp } from "./harness";

const asking = (content: string) => ({ messages: [{ role: "user" as const, content }] });

describe.each(APIS)("replies through %s", (api) => {
  test("a valid reply is returned and reported with its usage", async () => {
    const { server, ask, reports } = await setUp();
    server.script({ usage: { input: 11, output: 7 } });
    expect(await ask({ profile: server.profile(api) })).toEqual(SAMPLE);
    expect(server.requests[0].messages.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(reports()).toMatchObject([
      { attempt: 1, outcome: "valid", usage: { inputTokens: 11, outputTokens: 7 } },
    ]);
  });

  test("absent usage is unknown, not zero", async () => {
    const { server, ask, reports } = await setUp();
    server.script({ usage: null });
    await ask({ profile: server.profile(api) });
    expect(reports()[0].usage).toBeNull();
  });

  test("a cut reply is retried with more room, then fails by name", async () => {
    const { server, ask } = await setUp();
    server.handle(() => ({ text: '{"name": "Hea', finish: "cut-short" }));
    expect(await failureOf(ask({ profile: server.profile(api) }))).toMatchObject({
      code: "reply-cut-short",
      outputTokens: 2000,
    });
    const caps = server.requests.map(
      ({ body }) => /(?:tokens|predict)":(\d+)/i.exec(JSON.stringify(body))?.[1],
    );
    expect(caps).toEqual(["500", "1000", "2000"]);
  });

  test("reasoning stays out of the value, and reasoning alone fails at once", async () => {
    const { server, ask } = await setUp();
    const reasoning = '{"name": "A thought"}';
    server.script({ reasoning }, { reasoning, text: "" });
    expect(await ask({ profile: server.profile(api) })).toEqual(SAMPLE);
    expect((await failureOf(ask({ profile: server.profile(api) })))?.code).toBe("reasoning-only");
    expect(server.requests).toHaveLength(2);
  });

  test("an invalid reply is echoed with its errors, for three attempts in all", async () => {
    const { server, ask, reports } = await setUp();
    server.handle(() => ({ value: { title: "Heat" } }));
    expect(await failureOf(ask({ profile: server.profile(api) }))).toMatchObject({
      code: "invalid-reply",
      errors: ["name: is required"],
    });
    expect(reports().map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    expect(server.requests[2].messages.slice(2)).toEqual([
      { role: "assistant", content: '{"title":"Heat"}' },
      { role: "user", content: expect.stringContaining("name: is required") },
    ]);
  });

  test("an abort rejects while the server is silent, and is reported first", async () => {
    const { server, ask, reports, clock } = await setUp();
    const held = server.hold();
    const controller = new AbortController();
    const asked = ask({ profile: server.profile(api), signal: controller.signal });
    await held.arrived;
    controller.abort();
    expect(await asked.catch((error) => [error.name, reports()[0]?.outcome])).toEqual([
      "AbortError",
      "cancelled",
    ]);
    expect(clock.timers.size).toBe(0);
  });

  test("a silent server times out by the clock", async () => {
    const { server, ask, clock } = await setUp();
    const held = server.hold();
    const failure = failureOf(ask({ profile: server.profile(api, { timeoutSeconds: 5 }) }));
    await held.arrived;
    clock.advance(5000);
    expect(await failure).toMatchObject({ code: "timed-out", seconds: 5 });
  });

  test("models are listed", async () => {
    const { server, gate } = await setUp();
    const names = await gate.listModels(server.profile(api), new AbortController().signal);
    expect(names).toEqual(["test-model"]);
  });
});

describe("reading a reply", () => {
  test.each([
    '<think>Maybe {"name": "No"}.</think>\n{"name": "Heat"}',
    'Maybe {"name": "No"}.</think>{"name": "Heat"}',
    '```json\r\n{"name": "Heat"}\r\n```',
    '\uFEFF<think></think>Here is {it}:\n```\n{"name": "Heat"}\n```\nEnjoy.',
  ])("%j is parsed", async (text) => {
    const { server, ask } = await setUp();
    server.script({ text });
    expect(await ask()).toEqual({ name: "Heat" });
  });

  test("tags, fences and brackets inside a value are its text", async () => {
    const { server, ask } = await setUp();
    const value = { name: `<think>a</think> \`\`\`json {} \`\`\` \\" ${"[".repeat(99)}` };
    server.script({ value });
    expect(await ask()).toEqual(value);
  });

  test.each([
    ["", "empty"],
    ["Private words", "not one valid JSON"],
    [`{"name":"x","a":${"[".repeat(64)}${"]".repeat(64)}}`, "64 levels"],
  ])("%j is invalid", async (text, error) => {
    const { server, ask } = await setUp();
    server.handle(() => ({ text }));
    const problem = await failureOf(ask());
    expect(problem).toMatchObject({ errors: [expect.stringContaining(error)] });
    expect(JSON.stringify(problem)).not.toContain("Private");
  });

  test("reasoning that uses up the allowance gets four times the room", async () => {
    const { server, ask } = await setUp();
    server.script({ text: "<think>Let me", finish: "cut-short" });
    expect(await ask()).toEqual(SAMPLE);
    expect(server.requests[1].body.max_tokens).toBe(2000);
  });

  test.each(["openai", "gemini"] as const)("a refusal by %s is not retried", async (api) => {
    const { server, ask } = await setUp();
    server.script({ finish: "refused" });
    expect((await failureOf(ask({ profile: server.profile(api) })))?.code).toBe("model-refused");
  });

  test("a reply past the size limit is refused", async () => {
    const { server, ask } = await setUp();
    server.script({ text: "x".repeat(8_000_001) });
    expect((await failureOf(ask()))?.code).toBe("reply-too-large");
  });
});

describe("the context", () => {
  test("Chinese counts by the character, and a prompt past the context is never sent", async () => {
    const { server, ask } = await setUp();
    const profile = server.profile("openai", { contextTokens: 2000 });
    const problem = await failureOf(ask({ profile, ...asking("热力学".repeat(700)) }));
    expect(problem).toMatchObject({ code: "prompt-too-long", contextTokens: 2000 });
    expect(server.requests).toEqual([]);
    expect(await ask({ profile, ...asking("hot".repeat(700)) })).toEqual(SAMPLE);
  });

  test("output is clamped to what is left, and a cut reply with no more room ends it", async () => {
    const { server, ask } = await setUp();
    server.handle(() => ({ finish: "cut-short" }));
    const profile = server.profile("openai", { contextTokens: 400 });
    expect((await failureOf(ask({ profile })))?.code).toBe("reply-cut-short");
    expect(server.requests).toHaveLength(1);
    expect(server.requests[0].body.max_tokens).toBeLessThan(400);
  });

  test("an echo that would not fit is dropped, and the errors are still quoted", async () => {
    const { server, ask } = await setUp();
    server.script({ value: { title: "long ".repeat(400) } });
    await ask({ profile: server.profile("openai", { contextTokens: 700 }) });
    expect(server.requests[1].messages.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(server.requests[1].prompt).toContain("name: is required");
  });

  test("Ollama's own API is told the context size, and not to cut a prompt", async () => {
    const { server, ask } = await setUp();
    await ask({ profile: server.profile("ollama", { contextTokens: 12_000 }) });
    expect(server.requests[0].body).toMatchObject({
      stream: false,
      truncate: false,
      options: { num_ctx: 12_000 },
    });
  });

  test("a reply to a prompt that the server cut is refused", async () => {
    const { server, ask } = await setUp();
    server.handle(() => ({ usage: { input: 4096, output: 9 } }));
    expect(await ask(asking("word ".repeat(4000)))).toEqual(SAMPLE);
    expect((await failureOf(ask(asking("word ".repeat(6000)))))?.code).toBe("prompt-cut");
  });
});

describe("stepping down", () => {
  test.each([
    [
      "maxTokensName",
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
      '"max_tokens"',
    ],
    ["outputLimit", "max_tokens is too large: 500. This model supports at most 300.", ":500"],
    ["temperature", "Unsupported value: 'temperature' does not support 0.4.", "temperature"],
    ["schemaBounds", "Failed to initialize samplers: failed to parse grammar", "maxLength"],
    ["schemaBounds", "Invalid schema: 'maxLength' is not permitted.", "maxLength"],
    ["responseFormat", "This response_format type is unavailable now", "json_schema"],
  ])("%s steps down once and is remembered: %s", async (setting, message, refused) => {
    const { server, ask, switches, saved } = await setUp();
    server.handle(({ body }) =>
      JSON.stringify(body).includes(refused) ? objection(message) : { value: SAMPLE },
    );
    await ask();
    await ask();
    expect(server.requests).toHaveLength(3);
    expect(switches()).toMatchObject([{ setting }]);
    expect(Object.keys(adaptationSchema.parse([...saved.values()][0]))).toEqual([setting]);
    await ask({ profile: server.profile("openai", { modelName: "another" }) });
    expect(switches()).toHaveLength(2);
  });

  test.each(APIS)("%s ends at the prompt alone, without spending attempts", async (api) => {
    const { server, ask, switches, reports } = await setUp();
    server.script(objection("invalid format"), objection("invalid format"), { value: SAMPLE });
    await ask({ profile: server.profile(api) });
    expect(switches().map(({ to }) => to)).toEqual(["json_object", "prompt"]);
    expect(reports().map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
    expect(JSON.stringify(server.requests[2].body)).not.toMatch(/format|response/i);
  });

  test.each([
    'Unknown response_format in {"max_tokens": 500, "response_format": {}}',
    'Unknown response_format in {\\"max_tokens\\":500}',
    "This response_format cannot be completed within max_tokens",
  ])("the limit keeps its name when an error only mentions it: %s", async (message) => {
    const { server, ask, switches } = await setUp();
    server.script(objection(message), { value: SAMPLE });
    await ask();
    expect(switches()).toMatchObject([{ setting: "responseFormat" }]);
    expect(server.requests[1].body.max_tokens).toBe(500);
  });

  test("steps run out, and those that did not help are forgotten", async () => {
    const { server, ask, saved } = await setUp();
    server.handle(() =>
      objection("max_tokens unsupported max_completion_tokens temperature grammar"),
    );
    expect((await failureOf(ask()))?.code).toBe("request-rejected");
    expect(server.requests).toHaveLength(6);
    expect(saved.size).toBe(0);
  });
});

describe("pacing", () => {
  function counted() {
    const http = vi.fn(nodeHttp);
    const calls: typeof nodeHttp = (request) => (request.body ? http : nodeHttp)(request);
    return setUp({ http: calls }).then((parts) => ({ ...parts, http }));
  }

  test("a call waits for a free slot, and can be cancelled while it waits", async () => {
    const { server, ask, http } = await counted();
    const profile = server.profile("openai", { maxConcurrency: 1 });
    const held = server.hold();
    const controller = new AbortController();
    const calls = [ask({ profile }), ask({ profile })];
    const cancelled = ask({ profile, signal: controller.signal });
    await held.arrived;
    controller.abort();
    await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
    expect(http).toHaveBeenCalledTimes(1);
    held.release();
    await Promise.all(calls);
    expect(http).toHaveBeenCalledTimes(2);
  });

  test("calls past the rate limit wait for the next minute", async () => {
    const { server, ask, http } = await counted();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const profile = server.profile("openai", { requestsPerMinute: 2 });
    const calls = [ask({ profile }), ask({ profile }), ask({ profile })];
    await Promise.all(calls.slice(0, 2));
    expect(http).toHaveBeenCalledTimes(2);
    await vi.advanceTimersByTimeAsync(60_001);
    expect(await calls[2]).toEqual(SAMPLE);
  });

  test("a 429's wait holds every call to that profile, and no other", async () => {
    const { server, ask, clock, http } = await counted();
    server.script({ status: 429, headers: { "retry-after": "7" } });
    expect(await failureOf(ask())).toMatchObject({ code: "rate-limited", waitMs: 7000 });
    const waiting = ask();
    clock.advance(6999);
    await ask({ profile: server.profile("ollama") });
    expect(http).toHaveBeenCalledTimes(2);
    clock.advance(1);
    expect(await waiting).toEqual(SAMPLE);
  });

  test("a long wait is handed back without a call", async () => {
    const { server, ask, clock } = await setUp();
    server.script({ status: 429, headers: { "retry-after": "600" } });
    await failureOf(ask());
    clock.advance(100_000);
    expect(await failureOf(ask())).toMatchObject({ code: "rate-limited", waitMs: 500_000 });
    expect(server.requests).toHaveLength(1);
  });
});

test("an embedded model passes the same gate, in a host that has one", async () => {
  const reply = { text: '{"name":"Heat"}', reasoned: false, finish: "complete", usage: null };
  const able = await setUp({ embedded: () => async () => reply });
  const profile = { ...able.server.profile(), apiType: "embedded" as const };
  expect(await able.ask({ profile })).toEqual({ name: "Heat" });
  expect(able.reports()).toHaveLength(1);
  expect((await failureOf((await setUp()).ask({ profile })))?.code).toBe("embedded-unavailable");
});
