import { tokensOf, writes, type Step, type WorkflowDraft } from "../contract";
import { worstCase } from "../graph";
import { leastTokens, needsOf, NO_NOTE } from "../sizing";
import type { AuditContext, Flaw } from "./rule";

/** From this many times the default model's price, a model is heavy. */
const HEAVY = 3;

const isLight = (step: Step): boolean =>
  !writes(step) &&
  Object.values(step.outputs).every((type) => type === "boolean" || type === "number");

export function* costRules(
  draft: WorkflowDraft,
  { weightOf, allowed }: AuditContext,
): Iterable<Flaw> {
  const { budgets, nodes } = draft;
  for (const budget of ["tokens", "tool_calls", "timeout_s", "max_turns"] as const) {
    if (budgets[budget] === undefined) yield { rule: "missing-budget", budget };
  }
  const worst = worstCase(draft);
  for (const budget of ["tokens", "tool_calls", "max_turns"] as const) {
    const limit = budgets[budget] ?? Infinity;
    if (worst && worst[budget] > limit)
      yield { rule: "worst-case", budget, worst: worst[budget], limit };
  }
  if (allowed && (budgets.tokens ?? 0) > allowed.tokens)
    yield { rule: "over-requirement", tokens: budgets.tokens ?? 0, limit: allowed.tokens };
  const [tightest] = needsOf(draft)(NO_NOTE).sort((a, b) => b.budget - a.budget);
  const { tokens = Infinity } = budgets;
  if (tightest && tightest.budget > tokens)
    yield {
      rule: "no-room-to-start",
      step: tightest.step.id,
      needed: tightest.budget,
      limit: tokens,
    };

  for (const step of nodes) {
    const { id, model } = step;
    const limit = tokensOf(draft, step);
    const needed = leastTokens(draft, step);
    const weight = weightOf(model);
    if (limit === undefined) yield { rule: "missing-budget", budget: `nodes.${id}.tokens` };
    else if (needed > limit) yield { rule: "context-growth", step: id, needed, limit };
    if (weight === null) yield { rule: "unknown-model", step: id, model };
    else if (weight >= HEAVY && isLight(step)) yield { rule: "heavy-model", step: id, model };
  }
}
