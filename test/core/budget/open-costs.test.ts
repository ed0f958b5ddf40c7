import { expect, test } from "vitest";
import { profileForAddress } from "../../../src/core/models/presets";
import { nodeHost } from "../../support/node-host";
import { openRazor, testServer } from "../../support/open-razor";
import { tempVault } from "../../support/temp-vault";
import { statusesOf, stub } from "../queue/harness";
import { setUp } from "./harness";

const ALIBABA = "https://dashscope.aliyuncs.com/compatible-mode/v1";
const BYTEDANCE = "https://ark.cn-beijing.volces.com/api/v3";
const OPENROUTER = "https://openrouter.ai/api/v1";

/** A vendor's profile, all of whose requests are carried to the loopback server. */
async function at(baseUrl: string, modelName: string) {
  const vault = tempVault();
  const server = await testServer();
  const { http } = nodeHost(vault);
  const profile = { ...profileForAddress({ baseUrl, modelName }), prices: { input: 1, output: 2 } };
  const razor = await openRazor(vault, {
    forcedProfile: () => profile,
    keyFor: () => "test-key",
    host: { http: (request) => http({ ...request, url: `${server.baseUrl}/chat/completions` }) },
  });
  const run = async (name: string) => razor.log.settle(await razor.queue.submit([stub(name)]));
  return { razor, server, run, lastBody: () => server.requests.at(-1).body };
}

test.each([
  ["https://api.x.ai/v1", "grok-4.7", "reasoning"],
  [OPENROUTER, "x-ai/grok-4.7", "reasoning"],
  [ALIBABA, "qwq-plus", "reasoning"],
  [ALIBABA, "qwen3-max-thinking", "reasoning"],
  [OPENROUTER, "openai/gpt-6-luna:online", "searches"],
  ["https://api.perplexity.ai", "sonar-pro", "searches"],
  ["https://api.openai.com/v1", "gpt-5-search-api", "searches"],
])("%s %s is refused under a cap for its %s, and works without", async (baseUrl, model, cause) => {
  const { razor, server, run } = await at(baseUrl, model);
  const problem = { code: "cost-unbounded", model, cause };
  for (const cap of [{ usd: 100 }, { usd: null, tokens: 1e9 }]) {
    await razor.spending.setCap("day", cap);
    await expect(razor.jobs.preview({ requests: [stub("A")] })).rejects.toMatchObject({ problem });
    expect(await run(`A ${cap.usd}`)).toMatchObject([{ reason: problem }]);
  }
  expect(server.requests).toEqual([]);
  await razor.spending.setCap("day", { tokens: null });
  expect(statusesOf(await run("B"))).toEqual(["Completed"]);
});

test.each([
  ["https://api.x.ai/v1", "grok-4.20-0309-non-reasoning", "max_tokens"],
  [ALIBABA, "qwen-plus", "max_tokens"],
  [ALIBABA, "qwen3.7-max", "max_completion_tokens"],
  [BYTEDANCE, "doubao-seed-1-6", "max_completion_tokens"],
])("%s %s is held by %s", async (baseUrl, model, field) => {
  const { razor, run, lastBody } = await at(baseUrl, model);
  await razor.spending.setCap("day", { usd: 100 });
  expect(statusesOf(await run("A"))).toEqual(["Completed"]);
  expect(Object.keys(lastBody()).filter((key) => key.startsWith("max_"))).toEqual([field]);
});

test("under a cap, a request does not step down to a limit that leaves reasoning out", async () => {
  const { razor, server, run } = await at(BYTEDANCE, "doubao-seed-1-6");
  await razor.spending.setCap("day", { usd: 100 });
  const error = { message: "Unsupported parameter: max_completion_tokens" };
  server.script({ status: 400, body: { error } });
  expect(await run("A")).toMatchObject([{ reason: { code: "cost-unbounded" } }]);
  expect(server.requests).toHaveLength(1);
});

test("OpenRouter is held to the price that a cap in dollars relies on", async () => {
  const { razor, server, run, lastBody } = await at(OPENROUTER, "openrouter/auto");
  await run("A");
  expect(lastBody().provider.max_price).toBeUndefined();
  await razor.spending.setCap("day", { usd: 100 });
  const { today } = await razor.spending.status();
  const message = "No endpoints found that satisfy the max price for this request";
  server.script({ status: 404, body: { error: { message, code: 404 } } });
  expect(await run("B")).toMatchObject([{ reason: { code: "price-too-low" } }]);
  const { prompt, completion, request } = lastBody().provider.max_price;
  [1, 2, 0].forEach((usd, place) =>
    expect(Number([prompt, completion, request][place])).toBeCloseTo(usd, 4),
  );
  expect((await razor.spending.status()).today).toEqual(today);
});

test("a prompt that the server adds is reserved, once a bill that still fitted has shown it", async () => {
  const { razor, server, spending, run } = await setUp();
  const neededUnderCap = async () => {
    await spending.setCap("group", { tokens: 1 });
    const { shortOf } = await razor.jobs.preview({ requests: [stub("B")] });
    await spending.setCap("group", { tokens: null });
    return shortOf[0].needed;
  };
  const before = await neededUnderCap();
  server.script({ usage: { input: before - 200, output: 10 } });
  await run(stub("A"));
  expect(await neededUnderCap()).toBe(2 * before - 200);
});

test("a reply far past its limit stops the next call, though the server reports no usage", async () => {
  const { server, spending, run } = await setUp();
  await spending.setCap("day", { tokens: 1_000_000 });
  const message = { content: "word ".repeat(5_000) };
  server.script({ body: { choices: [{ message }] } });
  expect(await run(stub("A"))).toMatchObject([{ reason: { code: "limit-ignored" } }]);
  expect(server.requests).toHaveLength(1);
  expect((await spending.status()).today.tokens).toBeGreaterThan(25_000);
});

test("a connection test gives what all its calls cost", async () => {
  const { razor, server, spending } = await setUp();
  const { cost } = await razor.providers.test(
    razor.providers.get("main"),
    new AbortController().signal,
  );
  expect(server.requests).toHaveLength(2);
  expect(cost.usd).toBeGreaterThan(0);
  expect((await spending.status()).today).toMatchObject(cost);
});
