import { ProblemError } from "../../ports/problem";
import { withLf } from "../line-ends";
import { applySplices, type Splice } from "../splices";
import { likeness } from "../wording";
import type { LiveSyntax } from "./finding";
import { liveSyntaxIn, type ScanOptions } from "./scan";

/** Defusing one thing can bare another, as when code ceases to be code. */
const MAX_PASSES = 12;
/** Syntax that follows the same text as the user's did, or is this like it, is theirs reworded. */
const LEAD_IN = 24;
const SAME_SYNTAX = 0.5;
const MOST_COMPARED = 50;

type Placed = LiveSyntax & Readonly<{ leadIn: string }>;

const placedIn = (text: string, options: ScanOptions): Placed[] =>
  liveSyntaxIn(text, options).map((live) => ({
    ...live,
    leadIn: withLf(text.slice(Math.max(0, live.start - 2 * LEAD_IN), live.start))
      .slice(-LEAD_IN)
      .trimStart(),
  }));

const keyOf = ({ identity, source }: LiveSyntax): string => `${identity}\n${source}`;

/** What in `found` is neither the user's own, nor stands in for one of theirs that has gone. */
function introduced(found: readonly Placed[], own: readonly Placed[]): Placed[] {
  const [ownKeys, foundKeys] = [new Set(own.map(keyOf)), new Map<string, number>()];
  for (const live of found) foundKeys.set(keyOf(live), (foundKeys.get(keyOf(live)) ?? 0) + 1);
  const gone = new Map<string, Set<Placed>>();
  for (const live of own) {
    const copies = foundKeys.get(keyOf(live)) ?? 0;
    foundKeys.set(keyOf(live), copies - 1);
    if (copies <= 0) gone.set(live.identity, (gone.get(live.identity) ?? new Set()).add(live));
  }

  const takesThePlace =
    (matches: (live: Placed, former: Placed) => boolean) =>
    (live: Placed): boolean => {
      const formers = gone.get(live.identity) ?? new Set();
      let compared = 0;
      for (const former of formers) {
        if (matches(live, former)) return formers.delete(former);
        if (++compared === MOST_COMPARED) break;
      }
      return false;
    };
  const isAlike = (a: Placed, b: Placed): boolean => likeness(a.source, b.source) >= SAME_SYNTAX;
  const isInPlace = (a: Placed, b: Placed): boolean => a.leadIn === b.leadIn;
  return [(a: Placed, b: Placed) => isInPlace(a, b) && isAlike(a, b), isAlike, isInPlace]
    .map(takesThePlace)
    .reduce(
      (left, isTheirs) => left.filter((live) => !isTheirs(live)),
      found.filter((live) => !ownKeys.has(keyOf(live))),
    );
}

function withoutOverlaps(splices: readonly Splice[]): Splice[] {
  let last = { start: -1, end: 0 };
  return [...splices]
    .sort((a, b) => a.start - b.start)
    .filter((splice) => splice.start > last.start && splice.start >= last.end && (last = splice));
}

/**
 * `text` with nothing live in it but what `originals` had, which may have been reworded. Only the marks
 * of what is new change. Throws `text-not-safe` rather than give up and return anything live.
 */
export function defused(
  text: string,
  originals: readonly string[],
  more: ScanOptions["more"],
): string {
  const own = originals.flatMap((original) => placedIn(original, { more }));
  const known = new Set(own.map(({ source }) => source));
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const splices = introduced(placedIn(current, { more, known }), own).flatMap(
      ({ defuse }) => defuse,
    );
    if (splices.length === 0) return current;
    current = applySplices(current, withoutOverlaps(splices));
  }
  throw new ProblemError({ code: "text-not-safe" });
}
