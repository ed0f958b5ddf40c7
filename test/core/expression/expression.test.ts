import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { compare } from "../../../src/core/expression/compare";
import { explain } from "../../../src/core/expression/explanation";
import { checkExport, exportOf } from "../../../src/core/expression/export";
import { templateFor, TEMPLATES, templatesFor } from "../../../src/core/expression/narrative";
import { problems } from "../../../src/core/words/en/problems";
import { retryDelay } from "../../../src/core/queue/retry-policy";
import { isHeld } from "../../../src/core/queue/task";
import { governance, MODE_DECISIONS } from "../../../src/core/trace/decisions";
import { traceSchema } from "../../../src/core/trace/trace-schema";
import { anyTrace, eventsOf, QUEUED } from "./traces";

const RUNS = { numRuns: 40 };
const reversedKeys = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).reverse())
      : part,
  );

test("the order of events and keys, the time zone and the moment change no hash", () => {
  const shuffled = anyTrace.chain((trace) =>
    fc.tuple(
      fc.constant(trace),
      fc.shuffledSubarray(trace.events, { minLength: trace.events.length }),
    ),
  );
  fc.assert(
    fc.property(shuffled, fc.constantFrom("en", "zh"), ([trace, events], language) => {
      const other = reversedKeys({ ...trace, events });
      vi.stubEnv("TZ", "UTC");
      const hashes = (of, at) => [
        exportOf(of, language, at).manifest.export_hash,
        compare(of, trace, at).compare_hash,
      ];
      const first = hashes(trace, "2026-01-01");
      vi.stubEnv("TZ", "Asia/Shanghai");
      expect(hashes(other, "2030-01-01")).toEqual(first);
      expect(hashes({ ...trace, events: trace.events.toSpliced(1, 1) }, "2026-01-01")[0]).not.toBe(
        first[0],
      );
    }),
    RUNS,
  );
  vi.unstubAllEnvs();
});

test("every level keeps to its size, and every pointer leads to its event", () => {
  fc.assert(
    fc.property(anyTrace, (trace) => {
      const { summary, cost, trace: lists, salience } = explain(trace, "en");
      const levels = [summary.level_0, summary.level_1, summary.level_2];
      levels.forEach((items, level) =>
        expect(items.length).toBeLessThanOrEqual([3, 10, 50][level]),
      );
      expect(summary.level_2).toHaveLength(Math.min(50, trace.events.length));
      expect(salience.ranked_event_ids.toSorted()).toEqual(
        trace.events.map((e) => e.eventId).sort(),
      );
      for (const { trace_offset, event_id, type } of [
        ...levels.flat().map((item) => item.evidence),
        ...cost.evidence_events,
      ]) {
        const [, list, index] = /^(\w+)\[(\d+)\]$/.exec(trace_offset);
        expect(lists[list][index]).toMatchObject({ event_id, type });
      }
    }),
    RUNS,
  );
});

test("the explanation of a cost adds up to its delta, and the account to the calls", () => {
  fc.assert(
    fc.property(anyTrace, (trace) => {
      const { cost } = explain(trace, "en");
      const sum = (values) => values.reduce((a, b) => a + b, 0);
      const items = cost.explanation_items;
      const used = trace.events.flatMap(({ payload }) => payload.usage ?? []);
      expect(cost.actual_tokens).toBe(
        sum(used.map((usage) => usage.inputTokens + usage.outputTokens)),
      );
      expect(cost.delta_tokens).toBe(cost.actual_tokens - cost.predicted_tokens);
      expect(sum(items.map((item) => item.impact_tokens))).toBe(cost.delta_tokens);
      expect(sum(items.map((item) => item.impact))).toBeCloseTo(cost.delta_amount, 8);
      expect(cost.delta_type).toBe(["under", "exact", "over"][Math.sign(cost.delta_amount) + 1]);
    }),
    { numRuns: 200 },
  );
});

test("salience is severity times weight, plus mode, with recency to part equals", () => {
  const decided = (mode) => ({
    type: "governance_decision",
    severity: 1,
    payload: { ...governance("resume", "user", "normal"), execution_mode: mode },
  });
  const switched = {
    type: "plan_switch",
    severity: 3,
    payload: { setting: "s", from: "a", to: "b" },
  };
  const events = eventsOf("t", [
    { ...QUEUED, severity: 1 }, // 0.5
    decided("paused"), // 13
    decided("normal"), // 7
    switched, // 7.5
    decided("minimal"), // 9
    switched, // 7.5, later
    decided("degraded"), // 11
  ]);
  expect(explain({ id: "t", events }, "en").salience.ranked_event_ids).toEqual(
    [1, 6, 4, 5, 3, 2, 0].map((n) => `t/${n}`),
  );
});

test("every pair that the engine can emit has exactly one template, in both languages", () => {
  const codes = Object.keys(problems);
  const holds = (code) => isHeld({ status: "Paused", reason: { code } });
  const emitted = [
    ...codes
      .filter((code) => retryDelay({ code }, 1) !== null)
      .map((code) => governance("retry", code, "normal")),
    ...codes.map((code) => governance(holds(code) ? "hold" : "pause", code, "normal")),
    ...codes.map((code) => governance("fail", code, "normal")),
    governance("resume", "user", "paused"),
    { decision: MODE_DECISIONS.normal, trigger: "BUDGET_FREED" },
    ...["degraded", "minimal"].flatMap((mode) =>
      ["BUDGET_NEAR", "BUDGET_EXCEEDED"].map((trigger) => ({
        decision: MODE_DECISIONS[mode],
        trigger,
      })),
    ),
    ...["queue", "complete"].map((decision) => ({ decision, trigger: "USER" })),
  ];
  const used = new Set();
  for (const { decision, trigger } of emitted) {
    const found = templatesFor(decision, trigger);
    expect(found, `${decision} on ${trigger}`).toMatchObject([
      {
        text: {
          en: expect.stringMatching(/^[A-Z].+\.$/),
          zh: expect.stringMatching(/\p{sc=Han}。$/u),
        },
      },
    ]);
    used.add(found[0].id);
  }
  expect([...used].sort()).toEqual(TEMPLATES.map(({ id }) => id).sort());
  expect(() => templateFor("retry", "BUDGET_NEAR")).toThrow("No single narrative template");
});

test("a trace from before modes and charges, with an event from a later version, is still explained", () => {
  const stored = eventsOf("t", [
    QUEUED,
    {
      type: "governance_decision",
      payload: { decision: "retry", trigger: "rate-limited", waitMs: 5 },
    },
    {
      type: "agent_report",
      payload: { modelName: "m", outcome: "valid", usage: { inputTokens: 7, outputTokens: 3 } },
    },
    { type: "from_the_future", payload: {} },
  ]);
  const { narrative, cost } = explain({ id: "t", events: traceSchema.parse(stored) }, "en");
  expect(narrative.narrative_id).toBe("retry-rate.v1");
  expect(cost).toMatchObject({
    predicted_tokens: null,
    actual_tokens: 10,
    actual_usd: null,
    delta_type: null,
  });
});

test("the check finds whichever file of an export was altered or lost, and not a change of line endings", async () => {
  const [trace] = fc.sample(anyTrace, 1);
  const files = Object.fromEntries(exportOf(trace, "en", "2026-01-01").files);
  const check = (changes) => checkExport(async (name) => ({ ...files, ...changes })[name]);
  expect(Object.keys(files)).toHaveLength(7);
  for (const [file, text] of Object.entries(files)) {
    expect(await check({ [file]: `\uFEFF${text.replaceAll("\n", "\r\n")}` })).toEqual([]);
    expect(await check({ [file]: text.replace('_version": "1"', '_version": "2"') })).toEqual([
      { file, fault: "altered" },
    ]);
    expect(await check({ [file]: text.slice(0, -9) })).toEqual([{ file, fault: "altered" }]);
    expect(await check({ [file]: null })).toEqual([{ file, fault: "missing" }]);
  }
});
