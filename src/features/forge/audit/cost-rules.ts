import { BYTES_A_TOKEN, estimateTokens } from "../../../core/notes/token-estimate";
import {
  tokensOf,
  typeOf,
  writes,
  type FieldType,
  type Step,
  type WorkflowDraft,
} from "../contract";
import { reachable, worstCase } from "../graph";
import type { AuditContext, Flaw } from "./rule";

/** What an output adds to later prompts, at its longest. */
const FIELD_TOKENS: Readonly<Record<FieldType, number>> = {
  string: 450,
  "string[]": 450,
  boolean: 5,
  number: 5,
};
/** Our own instruction, and the least room for a reply. */
const FIXED_TOKENS = 550;
/** From this many times the default model's price, a model is heavy. */
const HEAVY = 3;

/** The room that a step needs before it has read any note. */
function leastTokens(draft: WorkflowDraft, step: Step): number {
  const earlier = draft.nodes.filter(({ id }) => reachable(draft.edges, id).has(step.id));
  const shown =
    step.inputs ??
    earlier.flatMap(({ id, outputs }) => Object.keys(outputs).map((name) => `${id}.${name}`));
  const carried = shown.reduce(
    (sum, field) => sum + FIELD_TOKENS[typeOf(draft, field) ?? "number"],
    0,
  );
  return FIXED_TOKENS + estimateTokens(step.system_prompt) + carried;
}

/** The budget that lets a step start with a full prompt, which reserves a token a byte, after all that may come before. */
function roomToStart(draft: WorkflowDraft, step: Step, worstTokens: number): number {
  const own = tokensOf(draft, step) ?? 0;
  const isFirst = !draft.nodes.some(({ id }) => reachable(draft.edges, id).has(step.id));
  return (isFirst ? 0 : worstTokens - own) + Math.ceil(BYTES_A_TOKEN * own);
}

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
  const [tightest] = nodes
    .map((step) => ({ step: step.id, needed: worst ? roomToStart(draft, step, worst.tokens) : 0 }))
    .sort((a, b) => b.needed - a.needed);
  if (tightest && budgets.tokens !== undefined && tightest.needed > budgets.tokens)
    yield { rule: "no-room-to-start", ...tightest, limit: budgets.tokens };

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
