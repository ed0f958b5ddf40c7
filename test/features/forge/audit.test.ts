import fc from "fast-check";
import { expect, test } from "vitest";
import { audit } from "../../../src/features/forge/audit/audit";
import { draftSchema } from "../../../src/features/forge/contract";
import { patternOf } from "../../../src/features/forge/design-rules";
import { forgeWords } from "../../../src/features/forge/words";
import { SHIPPED } from "../../../src/features/forge/workflow-library";
import { append, example, grant } from "./drafts";

const WEIGHTS = { default: 1, small: 0.5, large: 10 };
const judged = (draft, context = {}, language = "en") =>
  audit(draft, { weightOf: (model) => WEIGHTS[model] ?? null, ...context }, language);

test("the contract's example passes, with its worst case and its risks", () => {
  expect(judged(example())).toMatchObject({
    decision: "Pass",
    required_fixes: [],
    worst_case: { tokens: 24_000, max_turns: 6, tool_calls: 6 },
    risks_to_validate: expect.arrayContaining(["The reviewer accepts a summary of an empty note."]),
  });
});

test.each(Object.entries(SHIPPED))("the shipped %s passes", (_, draft) => {
  expect(judged(draft)).toMatchObject({ required_fixes: [], warnings: [] });
});

const allowed = (tokens: number, ...tools: string[]) => ({
  allowed: { tokens, tools: ["read_note", ...tools] },
});
const failedIn = (...tasks: string[]) => ({
  designRules: [
    {
      fix: "Give it room.",
      conditions: patternOf(draftSchema.parse(example()), "draft", "step-budget", "budget"),
      evidence: tasks,
      status: "borne_out",
    },
  ],
});
const score = (draft, low: string, high: string) => {
  draft.nodes[1].outputs = { ok: "number" };
  draft.edges[2].condition = { field: "review.ok", op: low, value: 3 };
  draft.edges[3].condition = draft.stop_conditions[0].condition = {
    field: "review.ok",
    op: high,
    value: 3,
  };
};
const retries = (draft, count: number) => {
  draft.edges[2].max_retries = count;
  Object.assign(draft.budgets, { tokens: 1e9, tool_calls: 1e9, max_turns: 1e9 });
};
const texts = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`text${n}`, "string"]));

// Each rule, with a change that trips it and a close one that does not. An object is the audit's context.
const CASES = {
  "invalid-draft": [
    (d) => d.nodes[0].tools.push("run_shell"),
    (d) => (d.nodes[0].comment = "Mine"),
  ],
  "unknown-step": [(d) => (d.edges[1].target = "Review"), (d) => (d.edges[1].label = "Review")],
  "repeated-step": [(d) => d.nodes.push({ ...d.nodes[0] }), (d) => append(d, "constructor")],
  "missing-budget": [(d) => delete d.budgets.nodes.review, (d) => (d.budgets.timeout_s = 1)],
  "worst-case": [(d) => (d.budgets.tokens = 23_999), (d) => (d.budgets.tokens = 24_000)],
  "over-requirement": [allowed(29_999), allowed(30_000)],
  "context-growth": [
    (d) => (d.nodes[0].outputs = texts(8)),
    (d) => (
      (d.nodes[0].outputs = texts(8)),
      d.nodes.forEach((node) => (node.inputs = ["draft.text0"]))
    ),
  ],
  "heavy-model": [(d) => (d.nodes[1].model = "large"), (d) => (d.nodes[0].model = "large")],
  "unknown-model": [(d) => (d.nodes[1].model = "huge"), (d) => (d.nodes[1].model = "small")],
  "unknown-note-type": [
    (d) => (d.nodes[1].note_type = "Recipe"),
    (d) => (d.nodes[1].note_type = "Theory"),
  ],
  "unbounded-cycle": [(d) => delete d.edges[2].max_retries, (d) => (d.edges[2].max_retries = 0)],
  "tangled-loops": [(d) => retries(d, 500), (d) => retries(d, 499)],
  "no-stop": [(d) => d.stop_conditions.pop(), (d) => (d.stop_conditions[1].outcome = "failure")],
  unreachable: [
    (d) => (append(d, "extra"), (d.edges[3].target = "END")),
    (d) => append(d, "extra"),
  ],
  "dead-end": [(d) => (append(d, "extra"), d.edges.pop()), (d) => append(d, "extra")],
  preempted: [
    (d) => (append(d, "extra"), (d.stop_conditions = example().stop_conditions)),
    (d) => append(d, "extra"),
  ],
  undecidable: [
    (d) => d.edges.push({ ...d.edges[3], source: "draft" }),
    (d) =>
      d.edges.push({
        source: "draft",
        target: "END",
        condition: { field: "draft.text", op: "empty" },
      }),
  ],
  "ambiguous-edges": [
    (d) => d.edges.push({ source: "draft", target: "END" }),
    (d) => d.edges.push({ source: "review", target: "END" }),
  ],
  uncovered: [(d) => score(d, "lt", "gt"), (d) => score(d, "lte", "gt")],
  "beyond-grant": [
    (d) => (grant(d, 0, "search_vault"), d.capabilities.draft.pop()),
    (d) => grant(d, 0, "search_vault"),
  ],
  "beyond-requirement": [{ allowed: { tokens: 30_000, tools: [] } }, allowed(30_000)],
  "unguarded-write": [
    (d) => (grant(d, 1, "find_evidence"), append(d, "write", "propose_note")),
    (d) => (grant(d, 0, "find_evidence"), append(d, "write", "propose_note")),
  ],
  "blank-role": [
    (d) => (d.nodes[0].system_prompt = " "),
    (d) => (d.nodes[0].system_prompt = "Go."),
  ],
  "shared-role": [
    (d) => (d.nodes[1].role = "summarise the NOTE"),
    (d) => (d.nodes[1].role = "Summarise the summary"),
  ],
  "judges-itself": [(d) => grant(d, 1, "propose_edit"), (d) => grant(d, 0, "propose_edit")],
  "unknown-field": [
    (d) => (d.nodes[1].inputs = ["draft.txt"]),
    (d) => (d.nodes[1].inputs = ["draft.text"]),
  ],
  "mismatched-type": [
    (d) => (d.stop_conditions[0].condition.value = "true"),
    (d) => (d.stop_conditions[0].condition = { field: "review.ok", op: "ne", value: false }),
  ],
  "anti-pattern": [failedIn("a", "b"), failedIn("a")],
};

test.each(Object.keys(forgeWords("en").audit.rules).filter((rule) => rule !== "no-room-to-start"))(
  "%s rejects its draft, and passes a close one",
  (rule) => {
    const [trips, close] = CASES[rule].map((change) =>
      typeof change === "function" ? [example(change), {}] : [example(), change],
    );
    const report = judged(...trips);
    expect([report.decision, [...new Set(report.rules)]]).toEqual(["Reject", [rule]]);
    expect(judged(...trips, "zh").required_fixes[0]).toMatch(/\p{sc=Han}/u);
    expect(judged(...close)).toMatchObject({ required_fixes: [], decision: "Pass" });
  },
);

test("an anti-pattern that was seen once only warns", () => {
  expect(judged(example(), failedIn("a")).warnings).toContain(
    "This design has failed in 1 rehearsal. Give it room.",
  );
});

test("a rule that was never borne out only warns, however often its design failed", () => {
  const [rule] = failedIn("a", "b").designRules;
  expect(judged(example(), { designRules: [{ ...rule, status: "untried" }] })).toMatchObject({
    decision: "Pass",
    warnings: [expect.stringContaining("failed in 2 rehearsals")],
  });
});

test("only a budget that no note would fit is warned of, with one that would do", () => {
  const within = (tokens: number) =>
    judged(
      example((draft) => {
        draft.edges[2].max_retries = 0;
        draft.budgets.nodes = { draft: { tokens: 1_100 }, review: { tokens: 1_100 } };
        draft.budgets.tokens = tokens;
      }),
    );
  const { decision, warnings } = within(2_200);
  const enough = Number(/at least ([\d,]+),/.exec(warnings[0])[1].replaceAll(",", ""));
  expect([decision, within(enough - 1).warnings.length, within(enough).warnings]).toEqual([
    "Pass",
    1,
    [],
  ]);
});

test("a budget that just holds its steps' worst case, as those of 0.1.0 do, is not warned of", () => {
  for (const value of [example(), ...Object.values(SHIPPED)]) {
    const tokens = judged(value).worst_case.tokens;
    expect(judged({ ...value, budgets: { ...value.budgets, tokens } }).warnings).toEqual([]);
  }
});

test("any JSON in any part of a draft gets a verdict", () => {
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(example())), fc.jsonValue(), (key, value) => {
      const { decision, required_fixes } = judged({ ...example(), [key]: value });
      expect(decision).toBe(required_fixes.length === 0 ? "Pass" : "Reject");
    }),
  );
});
