import { afterEach, describe, expect, test, vi } from "vitest";
import { nodeHttp } from "../../../src/hosts/cli/node-http.mts";
import { PRESETS } from "../../../src/core/models/presets";
import type { HttpRequest } from "../../../src/core/ports/http";
import { APIS, failureOf, objection, SAMPLE, setUp } from "./harness";

const KEY = "sk-test-0123456789";
const error = (status: number, body: unknown) => ({ status, body: { error: body } });

afterEach(() => void vi.unstubAllEnvs());

describe.each(APIS)("faults through %s", (api) => {
  test.each([
    [{ status: 429 }, { code: "rate-limited", waitMs: null }],
    [{ status: 429, headers: { "retry-after-ms": "250" } }, { waitMs: 250 }],
    [
      { status: 429, headers: { "retry-after": "Tue, 01 Jan 2030 00:00:09 GMT" } },
      { waitMs: 9000 },
    ],
    [error(429, { details: [{ retryDelay: "7.5s" }] }), { waitMs: 7500 }],
    [error(429, { type: "insufficient_quota" }), { code: "credit-exhausted" }],
    [error(429, { code: "project_spend_limit_exceeded" }), { code: "credit-exhausted" }],
    [error(429, { violations: [{ quotaId: "RequestsPerDay" }] }), { code: "credit-exhausted" }],
    [objection("Insufficient Balance", 402), { code: "credit-exhausted" }],
    [objection(`Bad key ${KEY}.`, 401), { code: "key-rejected", detail: "Bad key [hidden]." }],
    [objection("API key not valid. Please pass a valid API key."), { code: "key-rejected" }],
    [error(404, "model 'x' not found"), { code: "model-not-found", model: "test-model" }],
    [error(400, { type: "exceed_context_size_error" }), { code: "context-overflow" }],
    [error(400, { code: "content_filter" }), { code: "model-refused" }],
    [objection("No.\nSee the information."), { detail: "No. See the information." }],
    [objection("Overloaded", 503), { code: "server-error", status: 503, detail: "Overloaded" }],
    [error(200, { code: 502, message: "Upstream" }), { code: "server-error", status: 502 }],
    [error(200, "Out of memory"), { code: "server-error", status: 200 }],
    [error(200, "Unexpected endpoint or method."), { code: "wrong-address" }],
    [{ body: { choices: [{ finish_reason: "error" }] } }, { code: "server-error" }],
    [{ body: "<!doctype html><p>Sign in" }, { code: "not-an-api", status: 200 }],
    [
      { status: 403, body: "<html>Blocked" },
      { code: "not-an-api", status: 403 },
    ],
    [
      { status: 502, body: "<html>Bad gateway" },
      { code: "server-error", status: 502, detail: "" },
    ],
    [{ body: { hello: "world" } }, { code: "not-an-api" }],
    [{ body: "null" }, { code: "not-an-api" }],
    [{ hangUp: true }, { code: "unreachable" }],
  ])("%j is %j, after one call", async (reply, expected) => {
    const { server, ask, reports } = await setUp({ keyFor: () => KEY });
    server.script(reply);
    const profile = server.profile(api);
    const problem = await failureOf(ask({ profile }));
    expect(problem).toMatchObject({ provider: profile.providerId, ...expected });
    expect(server.requests).toHaveLength(1);
    expect(reports()).toMatchObject([{ outcome: problem?.code }]);
  });

  test.each(["", "/", "/v1", "/v1/", " "])("a base URL ending in %j works", async (end) => {
    const { server, ask } = await setUp();
    const profile = server.profile(api, { baseUrl: server.origin + end });
    expect(await ask({ profile })).toEqual(SAMPLE);
  });

  test("a pasted route works, even without a scheme", async () => {
    const { server, ask } = await setUp();
    await ask({ profile: server.profile(api) });
    const baseUrl = server.origin.replace("http://", "") + server.requests[0].path;
    expect(await ask({ profile: server.profile(api, { baseUrl }) })).toEqual(SAMPLE);
  });

  test("the key goes in the API's header, and without one no such header is sent", async () => {
    const keyFor = vi.fn().mockReturnValueOnce(`${KEY}\r\n`).mockReturnValue(null);
    const { server, ask } = await setUp({ keyFor });
    await ask({ profile: server.profile(api) });
    await ask({ profile: server.profile(api) });
    const [withKey, without] = server.requests.map(({ headers }) => headers);
    expect(withKey).toMatchObject(
      api === "gemini" ? { "x-goog-api-key": KEY } : { authorization: `Bearer ${KEY}` },
    );
    expect(Object.keys(without).join()).not.toMatch(/authorization|x-/);
  });

  test("concurrent calls each use their own port", async () => {
    const ports = [vi.fn(nodeHttp), vi.fn(nodeHttp)];
    const hosts = await Promise.all(ports.map((http) => setUp({ http })));
    await Promise.all(hosts.map(({ ask, server }) => ask({ profile: server.profile(api) })));
    expect(ports.map((http) => http.mock.calls.map(([{ url }]) => new URL(url).origin))).toEqual(
      hosts.map(({ server }) => [server.origin, server.origin]),
    );
  });
});

test("OPENAI_* variables change nothing", async () => {
  const { server, ask } = await setUp();
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"]) {
    vi.stubEnv(`OPENAI_${name}`, "leaked");
  }
  vi.stubEnv("OPENAI_BASE_URL", `${server.origin}/leaked`);
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "Authorization: leaked\nX-Other: leaked");
  await ask();
  expect(JSON.stringify(server.requests)).not.toContain("leaked");
});

test("a wrong path names the address to try, without its query", async () => {
  const { server, ask } = await setUp();
  const profile = server.profile("openai", {
    baseUrl: `${server.origin}/proxy?api-version=2024-10-21`,
  });
  const problem = await failureOf(ask({ profile }));
  expect(problem).toMatchObject({ code: "wrong-address", suggestion: `${server.origin}/proxy/v1` });
});

test("Azure's query is sent, and a key is hidden in server text before that is shortened", async () => {
  const { server, ask } = await setUp({ keyFor: () => KEY });
  server.script(objection(`${"x".repeat(290)}${KEY}${"y".repeat(9000)}`, 500));
  const profile = server.profile("openai", { baseUrl: `${server.baseUrl}?api-version=preview` });
  expect(await failureOf(ask({ profile }))).toMatchObject({
    detail: `${"x".repeat(290)}[hidden]yy…`,
  });
  expect(server.requests[0].path).toBe("/v1/chat/completions?api-version=preview");
});

test("a profile that cannot work is refused before any call", async () => {
  const keyFor = vi.fn((): string | null => null);
  const { server, ask } = await setUp({ keyFor });
  const refusal = (changes: object) =>
    failureOf(ask({ profile: server.profile("openai", changes) }));
  expect(await refusal({ baseUrl: server.baseUrl.replace("//", "//me:secret@") })).toEqual({
    code: "password-in-address",
    provider: "custom",
  });
  expect((await refusal({ baseUrl: `${server.baseUrl}?k=${KEY}` }))?.code).toBe(
    "password-in-address",
  );
  expect((await refusal({ baseUrl: "" }))?.code).toBe("invalid-address");
  expect((await refusal({ secretName: "gone" }))?.code).toBe("key-missing");
  keyFor.mockReturnValue("sk-\u200bpasted");
  expect((await refusal({}))?.code).toBe("key-malformed");
  expect(server.requests).toEqual([]);
});

test("a 401 without a key says that one is needed", async () => {
  const { server, ask } = await setUp();
  server.script(objection("Unauthorized", 401));
  expect((await failureOf(ask()))?.code).toBe("key-missing");
});

test("a local server gets a backstop far past each length, where a grammar can hold it", async () => {
  const { server, ask } = await setUp();
  const properties = {
    name: { type: "string", minLength: 10, maxLength: 60 },
    step: { type: "string", maxLength: 280 },
    story: { type: "string", maxLength: 800 },
    essay: { type: "string", maxLength: 1000 },
  } as const;
  await ask({ schema: { type: "object", properties, required: ["name"] } });
  expect(server.requests[0].schema?.properties).toEqual({
    name: { type: "string", minLength: 1, maxLength: 400 },
    step: { type: "string", maxLength: 1120 },
    story: { type: "string", maxLength: 1999 },
    essay: { type: "string" },
  });
  expect(server.requests[0].body).toMatchObject({
    response_format: { json_schema: { strict: false } },
  });
});

describe("a vendor's request", () => {
  /** The port hands the request to the loopback server, so no vendor is called. */
  async function sentTo(vendor: keyof typeof PRESETS, reply: object = { value: SAMPLE }) {
    const http = (request: HttpRequest) =>
      nodeHttp({
        ...request,
        url: server.origin + new URL(request.url).pathname.replace("/api", ""),
      });
    const { server, ask, reports } = await setUp({ http, keyFor: () => KEY });
    server.script(reply);
    await ask({ profile: PRESETS[vendor].profile });
    return { ...server.requests[0], usage: reports()[0].usage };
  }

  test.each(["openai", "gemini", "openrouter"] as const)("%s gets no bounds", async (vendor) => {
    const { schema, body } = await sentTo(vendor);
    expect(schema).toEqual({
      type: "object",
      properties: { name: { type: "string", description: "The name." } },
      required: ["name"],
      additionalProperties: false,
    });
    expect(JSON.stringify(body)).not.toContain("temperature");
  });

  test("each starts in its own dialect", async () => {
    expect((await sentTo("openai")).body).toMatchObject({
      max_completion_tokens: 500,
      response_format: { json_schema: { name: "concept", strict: true } },
    });
    expect((await sentTo("deepseek")).body.response_format).toEqual({ type: "json_object" });
    expect((await sentTo("openrouter")).body.provider).toEqual({ require_parameters: true });
  });

  test("Gemini's thoughts count as output", async () => {
    const content = { parts: [{ text: JSON.stringify(SAMPLE) }] };
    const { usage } = await sentTo("gemini", {
      body: {
        candidates: [{ content, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 5, thoughtsTokenCount: 20 },
      },
    });
    expect(usage).toMatchObject({ inputTokens: 9, outputTokens: 25, reasoningTokens: 20 });
  });
});
