import { expect, test } from "vitest";
import { priceTable, ratesFor } from "../../../src/core/budget/prices";
import { profileForAddress } from "../../../src/core/models/presets";
import { costOf, worstCostOf } from "../../../src/core/trace/charges";
import { Authoring } from "../../../src/features/authoring/authoring";
import { Editing } from "../../../src/features/authoring/editing";
import { stub } from "../queue/harness";
import { setUp } from "./harness";

const OPENAI = "https://api.openai.com/v1";
const rates = (baseUrl: string, modelName: string, own = {}, changes = {}) =>
  ratesFor(
    { ...profileForAddress({ baseUrl, modelName }), ...changes },
    priceTable(own, "2026-12-01"),
  );

test("cached, written and reasoning tokens and searches each have their price", () => {
  const own = {
    m: {
      input: 1,
      cachedInput: 0.1,
      cacheWrite: 2,
      output: 4,
      reasoning: 8,
      search: 10,
      asOf: "2026-01-01",
    },
  };
  const used = {
    inputTokens: 6e6,
    cachedTokens: 1e6,
    cacheWriteTokens: 2e6,
    outputTokens: 3e6,
    reasoningTokens: 1e6,
    searches: 500,
  };
  expect(costOf(used, rates(OPENAI, "M", own))).toEqual({
    tokens: 9e6,
    usd: 3 + 0.1 + 4 + 8 + 8 + 5,
  });
  expect(worstCostOf({ inputTokens: 1e6, outputTokens: 1e6 }, rates(OPENAI, "m", own)).usd).toBe(
    10,
  );
});

test("an unknown price is null, a local model is free, and a local proxy is not", () => {
  expect(rates(OPENAI, "unheard-of")).toBeNull();
  expect(rates("http://localhost:11434", "deepseek-flash")).toMatchObject({ input: 0, output: 0 });
  expect(rates("http://localhost:4000/v1", "gpt-6-luna")).toMatchObject({ input: 0.1, search: 10 });
  const search = { inputTokens: 1, outputTokens: 1, searches: 1 };
  expect(
    costOf(search, rates(OPENAI, "unheard-of", {}, { prices: { input: 1, output: 1 } })).usd,
  ).toBeNull();
});

test("an announced change of price takes effect on its day", () => {
  const input = (day: string) =>
    priceTable({}, day).find(({ model }) => model === "gemini-3.8-flash").input;
  expect([input("2026-12-31"), input("2027-01-01")]).toEqual([0.75, 1.5]);
});

test("a prediction covers every step of every note, and calls no model", async () => {
  const { razor, server } = await setUp();
  const tokens = async (phrases: string[], stubOnly: boolean) =>
    (await razor.jobs.estimate(razor.get(Authoring).createFromPhrases(phrases, { stubOnly })))
      .tokens;
  const many = Array.from({ length: 120 }, (_, n) => `Concept ${n}`);
  expect(await tokens(["A"], false)).toBeGreaterThan(await tokens(["A"], true));
  expect(await tokens(many, false)).toBe(120 * (await tokens(["A"], false)));
  expect(server.requests).toEqual([]);
});

test("Chinese text counts a token to a character", async () => {
  const { razor } = await setUp({
    "en.md": "word ".repeat(400),
    "zh.md": "知识管理法".repeat(400),
  });
  const tokens = async (path: string) =>
    (await razor.jobs.estimate(await razor.get(Editing).revise(path, { instruction: "Shorten" })))
      .tokens;
  expect((await tokens("zh.md")) - (await tokens("en.md"))).toBeGreaterThan(2000 - 560);
});

test("predictions follow the median of the history, whatever one task does", async () => {
  const { razor, server, run } = await setUp();
  const job = { requests: [stub("Next")] };
  expect(await razor.jobs.estimate(job)).toMatchObject({ learnedFrom: 0 });
  for (const [name, output] of Object.entries({ A: 700, B: 900, C: 5 })) {
    server.script({ usage: { input: 2_000, output } });
    await run(stub(name));
  }
  expect(await razor.jobs.estimate(job)).toMatchObject({ tokens: 2_700, usd: 3.4, learnedFrom: 3 });

  server.script(
    { text: "no", usage: { input: 2_000, output: 1 } },
    { usage: { input: 2_100, output: 600 } },
  );
  const [task] = await run(stub("Next"));
  expect((await razor.reports.explain(task.taskId)).cost).toMatchObject({
    predicted_tokens: 2_700,
    actual_tokens: 4_701,
    delta_type: "over",
    delta_amount: 1.902,
    explanation_items: [
      { reason: "retries", impact: 2.002 },
      { reason: "longer_prompt", impact: 0.1 },
      { reason: "shorter_output", impact: -0.2 },
    ],
  });
});
