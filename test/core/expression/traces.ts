import fc from "fast-check";
import { costOf } from "../../../src/core/trace/charges";
import { governance } from "../../../src/core/trace/decisions";

const RATES = [
  { input: 1, cachedInput: 0.1, cacheWrite: 1.25, output: 5, reasoning: 6, search: 10 },
  { input: 0.3, cachedInput: 0.03, cacheWrite: 0.3, output: 2.5, reasoning: 2.5, search: 14 },
];
const tokens = fc.nat(9_000);
const purpose = fc.constantFrom("Revision", "ConsistencyCheck");

const call = fc
  .record({
    purpose,
    model: fc.nat(1),
    outcome: fc.constantFrom("valid", "valid", "invalid-reply"),
    searches: fc.nat(2),
    usage: fc.record({
      inputTokens: tokens,
      outputTokens: tokens,
      cachedTokens: tokens,
      reasoningTokens: tokens,
    }),
  })
  .map(({ model, ...rest }) => ({
    type: "agent_report",
    payload: {
      ...rest,
      ...{ providerId: "p", modelName: `model-${model}`, attempt: 1, durationMs: 5 },
      charge: {
        ...costOf({ ...rest.usage, searches: rest.searches }, RATES[model]),
        basis: "reported",
        rates: RATES[model],
      },
    },
  }));

const decision = fc
  .constantFrom(
    ["retry", "rate-limited"],
    ["pause", "budget-exceeded"],
    ["hold", "review-needed"],
    ["resume", "user"],
    ["fail", "invalid-reply"],
  )
  .map(([made, cause]) => ({
    type: "governance_decision",
    payload: governance(made, cause, "degraded"),
  }));

const routine = fc.constantFrom(
  { type: "task_started", payload: { attempt: 2 } },
  { type: "plan_switch", payload: { providerId: "p", setting: "profile", from: "a", to: "b" } },
  { type: "reply_reused", payload: { step: "a step" } },
  { type: "lessons_applied", payload: { paths: ["Lessons/命名-İstanbul.md"], tokens: 1234 } },
  {
    type: "changes_applied",
    payload: { snapshotId: "s", files: 1200, linesAdded: 3, linesRemoved: 0, merged: 1 },
  },
  { type: "task_finished", payload: { status: "Completed" } },
);

const prediction = fc
  .record({ inputTokens: tokens, outputTokens: tokens, searches: fc.nat(2) })
  .map((work) => ({
    type: "cost_predicted",
    payload: {
      ...work,
      purpose: "Revision",
      modelName: "model-0",
      rates: RATES[0],
      guess: work,
      learnedFrom: 0,
    },
  }));

export const eventsOf = (taskId: string, entries) =>
  entries.map((entry, sequence) => ({
    eventId: `${taskId}/${sequence}`,
    sequence,
    at: "2026-01-31T23:30:00.000Z",
    severity: 1 + (sequence % 3),
    ...entry,
  }));

export const QUEUED = {
  type: "task_queued",
  payload: { taskType: "Revision", priority: "normal" },
};

/** A group of one to three tasks. */
export const anyTrace = fc
  .array(
    fc.tuple(
      prediction,
      fc.array(fc.oneof(call, decision, routine), { maxLength: 30, size: "max" }),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((tasks) => ({
    id: "group-1",
    events: tasks.flatMap(([first, rest], n) => eventsOf(`task-${n}`, [QUEUED, first, ...rest])),
  }));
