import { BYTES_A_TOKEN, estimateTokens } from "../../core/notes/token-estimate";
import { bytesIn } from "../../core/ports/bytes";
import {
  START,
  stepOf,
  tokensOf,
  typeOf,
  writes,
  type FieldType,
  type Step,
  type WorkflowDraft,
} from "./contract";
import { reachable, searchesOf, worstCase } from "./graph";

/** How long a note is. A step's context is filled by `tokens`, and a call reserves a token for each of its `bytes`. */
export type NoteSize = Readonly<{ tokens: number; bytes: number }>;

export const NO_NOTE: NoteSize = { tokens: 0, bytes: 0 };

export const sizeOf = (text: string): NoteSize => ({
  tokens: estimateTokens(text),
  bytes: bytesIn(text),
});

export const largestOf = (sizes: readonly NoteSize[]): NoteSize =>
  sizes.reduce(
    (a, b) => ({ tokens: Math.max(a.tokens, b.tokens), bytes: Math.max(a.bytes, b.bytes) }),
    NO_NOTE,
  );

/** What an output adds to later prompts, at its longest. */
const FIELD_TOKENS: Readonly<Record<FieldType, number>> = {
  string: 450,
  "string[]": 450,
  boolean: 5,
  number: 5,
};
/** Our own instruction, and the least room for a reply. */
const FIXED_TOKENS = 550;
/** What a tool usually adds: a search for each query, and a proposal to the reply. */
const [SEARCH_TOKENS, PROPOSAL_TOKENS] = [400, 600];
/** For the user's lessons and a long reply. */
const SPARE_TOKENS = 1_500;
const ROUND_TO = 500;

const rounded = (tokens: number): number => Math.ceil(tokens / ROUND_TO) * ROUND_TO;

/** The room that a step needs before it has read any note. */
export function leastTokens(draft: WorkflowDraft, step: Step): number {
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

/** What a usual turn takes besides the note. */
const overheadOf = (draft: WorkflowDraft, step: Step): number =>
  leastTokens(draft, step) +
  SEARCH_TOKENS * searchesOf(draft, step) +
  (writes(step) ? PROPOSAL_TOKENS : 0);

const readBy = ({ tools }: Step, note: NoteSize): NoteSize =>
  tools.includes("read_note") ? note : NO_NOTE;

const reservedFor = (overhead: number, { bytes }: NoteSize): number =>
  bytes + Math.ceil(BYTES_A_TOKEN * overhead);

/** What a run with no retry takes: the context of each step, and the budget that lets its call start. */
export function needsOf(
  draft: WorkflowDraft,
): (note: NoteSize) => Readonly<{ step: Step; context: number; budget: number }>[] {
  const steps = [...reachable(draft.edges, START)]
    .flatMap((id) => stepOf(draft, id) ?? [])
    .map((step) => ({ step, overhead: overheadOf(draft, step) }));
  return (note) => {
    let spent = 0;
    return steps.map(({ step, overhead }) => {
      const read = readBy(step, note);
      const [context, budget] = [overhead + read.tokens, spent + reservedFor(overhead, read)];
      spent += context;
      return { step, context, budget };
    });
  };
}

const withSteps = (draft: WorkflowDraft, tokensFor: (step: Step) => number): WorkflowDraft => ({
  ...draft,
  budgets: {
    ...draft.budgets,
    nodes: Object.fromEntries(draft.nodes.map((step) => [step.id, { tokens: tokensFor(step) }])),
  },
});

/**
 * The workflow with token budgets that hold such a note through every retry. With a `limit` a run gets
 * just that, and the steps as much as it has room for. None is lowered unless the limit demands it.
 */
export function sizedFor(draft: WorkflowDraft, note: NoteSize, limit?: number): WorkflowDraft {
  // Twice the usual, since Chinese outputs take more tokens.
  const ampleOverhead = (step: Step): number => 2 * overheadOf(draft, step) + SPARE_TOKENS;
  const ample = (step: Step): number =>
    Math.max(tokensOf(draft, step) ?? 0, rounded(ampleOverhead(step) + readBy(step, note).tokens));
  const worstWith = (tokensFor: (step: Step) => number): number =>
    worstCase(withSteps(draft, tokensFor))?.tokens ?? 0;
  const own = (step: Step): number =>
    Math.max(tokensOf(draft, step) ?? 0, leastTokens(draft, step));
  const least =
    worstWith(own) <= (limit ?? Infinity) ? own : (step: Step) => leastTokens(draft, step);
  const [most, fewest] = [worstWith(ample), worstWith(least)];
  const toStart = draft.nodes.map(
    (step) => reservedFor(ampleOverhead(step), readBy(step, note)) - ample(step),
  );
  const tokens =
    limit ?? Math.max(draft.budgets.tokens ?? 0, rounded(most + Math.max(0, ...toStart)));
  const share = most <= tokens ? 1 : Math.max(0, (tokens - fewest) / (most - fewest));
  const sized = withSteps(draft, (step) =>
    Math.floor(least(step) + share * (ample(step) - least(step))),
  );
  return { ...sized, budgets: { ...sized.budgets, tokens } };
}

/** Tells whether a note fits the workflow's budgets, or is too long for them, or for a step's model. */
export function fitIn(
  draft: WorkflowDraft,
  contextOf: (step: Step) => number,
): (note: NoteSize) => "fits" | "budget" | "model" {
  const needsFor = needsOf(draft);
  return (note) => {
    const needs = needsFor(note);
    if (needs.some(({ step, context }) => context > contextOf(step))) return "model";
    const isShort = needs.some(
      ({ step, context, budget }) =>
        context > (tokensOf(draft, step) ?? 0) || budget > (draft.budgets.tokens ?? 0),
    );
    return isShort ? "budget" : "fits";
  };
}
