import { estimateTokens } from "../../core/notes/token-estimate";
import { groupBy } from "../../core/ports/lists";
import type { Claim } from "./claims";
import { asShown, claimListing } from "./listings";
import { idOf, sourceOf, tokensIn, type ClaimEvidence, type PlacedPassage } from "./lookup";

/** More would cost less, and get less of the model's care each. */
export const BATCH_CLAIMS = 20;
/** A vendor's model does its own searching, and only so much of it in one call. */
export const VENDOR_BATCH_CLAIMS = 7;

/** In tokens. */
export const BATCH_SIZES = {
  prompt: 1_100,
  evidenceForEach: 300,
  /** So that a lone claim can be shown a source of a few pages. */
  leastEvidence: 2_400,
  replyForEach: 90,
} as const;

const LONGEST_CLAIMS = 2_400;

const claimTokens = (claims: readonly Claim[]): number =>
  claims.reduce((sum, { text }) => sum + estimateTokens(text), 0);

/** Neighbouring claims, in as few batches of like size as fit the model's context. */
export function batchesOf(
  claims: readonly Claim[],
  most: number,
  contextTokens: number,
): Claim[][] {
  const { prompt, evidenceForEach, replyForEach } = BATCH_SIZES;
  const each = claimTokens(claims) / claims.length;
  const fitting = Math.min(
    (contextTokens - prompt) / (each + evidenceForEach + replyForEach),
    LONGEST_CLAIMS / each,
  );
  const count = Math.ceil(claims.length / Math.max(1, Math.min(most, Math.floor(fitting))));
  const startOf = (at: number): number => Math.ceil((at * claims.length) / count);
  return Array.from({ length: count || 0 }, (_, at) => claims.slice(startOf(at), startOf(at + 1)));
}

/** The tokens of evidence that a batch may be shown. */
export function evidenceRoom(batch: readonly Claim[], contextTokens: number): number {
  const { prompt, evidenceForEach, leastEvidence, replyForEach } = BATCH_SIZES;
  const left =
    contextTokens -
    prompt -
    estimateTokens(asShown(claimListing(batch))) -
    replyForEach * batch.length;
  return Math.min(left, Math.max(leastEvidence, evidenceForEach * batch.length));
}

/** Takes the first of each list, then the second of each, and so on. */
const inTurns = <Item>(lists: readonly (readonly Item[])[]): Item[] =>
  lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

/** The short sources that are some claim's best, the one that is most often so first. */
function wholeSources(evidence: readonly ClaimEvidence[]): (readonly PlacedPassage[])[] {
  const wholes = evidence.map(({ whole }) => whole);
  const bySource = groupBy(wholes, ([first]) => first && sourceOf(first));
  bySource.delete(undefined);
  return [...bySource.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((same) => same.slice(0, 1));
}

/**
 * What to show a batch, in the order of its sources. Each claim gets its best passage, and then its next
 * two. Short sources follow whole, since the row that settles a claim may share no word with it: first
 * the one that the whole note draws on most. Any room left goes to claims whose source is not whole.
 */
export function passagesFor(
  batch: readonly ClaimEvidence[],
  wholeNote: readonly ClaimEvidence[],
  room: number,
): PlacedPassage[] {
  const shown = new Map<string, PlacedPassage>();
  const headings = new Set<string>();
  let left = room;
  const show = (passages: readonly PlacedPassage[]): void => {
    const added = passages.filter((one) => !shown.has(idOf(one)));
    const above = added.flatMap(({ origin, under = [] }) => [origin.title, ...under]);
    const lines = [...new Set(above)].filter((line) => !headings.has(line));
    const tokens = added.reduce(
      (sum, one) => sum + tokensIn(one),
      estimateTokens(lines.join("\n")),
    );
    if (tokens > left && shown.size > 0) return;
    left -= tokens;
    for (const one of added) shown.set(idOf(one), one);
    for (const line of lines) headings.add(line);
  };
  const [main = []] = wholeSources(wholeNote);
  inTurns(batch.map(({ closest }) => closest.slice(0, 1))).forEach(show);
  // Shown only if some claim of this batch points to it.
  const isUsed = batch.some(({ closest, further }) =>
    [...closest.flat(), ...further].some((one) => main[0] && sourceOf(one) === sourceOf(main[0])),
  );
  if (isUsed && shown.size > 0) show(main);
  inTurns(batch.map(({ closest }) => closest)).forEach(show);
  wholeSources(batch).forEach(show);
  const wanting = batch.filter(
    ({ whole }) => whole.length === 0 || whole.some((one) => !shown.has(idOf(one))),
  );
  for (const one of inTurns(wanting.map(({ further }) => further))) show([one]);
  return [...groupBy([...shown.values()], sourceOf).values()].flatMap((source) =>
    source.sort((a, b) => a.at - b.at),
  );
}
