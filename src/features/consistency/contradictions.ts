import { noteNameOf } from "../../core/notes/names";
import { ProblemError } from "../../core/ports/problem";
import type { Job } from "../../core/queue/job";
import { groupOf } from "../../core/queue/task";
import {
  addressOf,
  CONTRADICTION_SEARCH,
  fingerprintOf,
  judgedPairSchema,
  readPair,
  type JudgedPair,
} from "./contradiction-task";
import { sourceTokens, subjectTokens } from "./judge";
import type { ConsistencyParts, Pair } from "./parts";

export const DEFAULT_PAIR_LIMIT = 50;

/** How the search for contradictions stands, and what its next run would judge. */
export interface ContradictionPlan {
  /** Pairs that were judged and have not changed since. They are not paid for again. */
  readonly judged: readonly JudgedPair[];
  /** How many pairs the job judges, closest first. */
  readonly pairs: number;
  /** Pairs past the limit, left for a later run. */
  readonly later: number;
  /** Pairs that cannot be read, may not go to this model, or do not fit its context. */
  readonly skipped: number;
  readonly job: Job;
}

/** Pairs notes through the similarity index, as of its last scan. Calls no model. */
export async function planContradictions(
  parts: ConsistencyParts,
  limit: number,
): Promise<ContradictionPlan> {
  const { contextTokens } = parts.profileFor(CONTRADICTION_SEARCH);
  const pairs = parts.similarPairs().map(({ a, b }) => (a < b ? { a, b } : { a: b, b: a }));
  const stored = await parts.records.getMany(pairs.map(addressOf));
  const maySend = (path: string): Promise<boolean> => parts.maySend(CONTRADICTION_SEARCH, path);

  const judged: JudgedPair[] = [];
  const open: Pair[] = [];
  for (const [position, pair] of pairs.entries()) {
    const notes = await readPair(parts, pair).catch((error: unknown) => {
      if (error instanceof ProblemError) return null;
      throw error;
    });
    if (!notes) continue;
    const earlier = judgedPairSchema.safeParse(stored[position]).data;
    const tokens = subjectTokens({ ...notes[0], changed: null }) + sourceTokens(notes[1]);
    if (earlier?.fingerprint === fingerprintOf(notes)) judged.push(earlier);
    else if (tokens <= contextTokens && (await maySend(pair.a)) && (await maySend(pair.b)))
      open.push(pair);
  }

  const next = open.slice(0, limit);
  const requests = next.map((pair) => ({
    taskType: CONTRADICTION_SEARCH,
    label: `${noteNameOf(pair.a)} · ${noteNameOf(pair.b)}`,
    targetId: addressOf(pair).key,
    payload: pair,
  }));
  return {
    judged,
    pairs: next.length,
    later: open.length - next.length,
    skipped: pairs.length - judged.length - open.length,
    job: { requests, priority: "low", group: groupOf(requests) },
  };
}
