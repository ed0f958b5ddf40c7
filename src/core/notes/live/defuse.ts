import { groupBy } from "../../ports/lists";
import { ProblemError } from "../../ports/problem";
import { applySplices, type Splice } from "../splices";
import { fragmentsOf, likenessOf } from "../wording";
import type { LiveSyntax } from "./finding";
import { liveSyntaxIn, type ScanOptions } from "./scan";

/** Defusing one thing can bare another, as when code ceases to be code. */
const MAX_PASSES = 12;
const MOST_COMPARED = 50;

const keyOf = ({ identity, source }: LiveSyntax): string => `${identity}\n${source}`;
const kindOf = ({ effect, identity }: LiveSyntax): string => `${effect} ${identity}`;

/**
 * What in `found` is not the user's `own`. For each of theirs that has gone, the most like it of its kind
 * is that one reworded. If it is not, the review shows a loss or a change to code.
 */
function introduced(found: readonly LiveSyntax[], own: readonly LiveSyntax[]): LiveSyntax[] {
  const [owned, copies] = [groupBy(own, keyOf), groupBy(found, keyOf)];
  const gone = [...owned].flatMap(([key, all]) => all.slice(copies.get(key)?.length ?? 0));
  const formers = groupBy(gone, kindOf);
  const unknown = found.filter((live) => !owned.has(keyOf(live)));
  return [...groupBy(unknown, kindOf)].flatMap(([kind, candidates]) => {
    const theirs = formers.get(kind) ?? [];
    if (candidates.length <= theirs.length) return [];
    const models = theirs.slice(0, MOST_COMPARED).map(({ source }) => fragmentsOf(source, 2));
    const likenessTo = ({ source }: LiveSyntax): number => {
      const fragments = fragmentsOf(models.length > 0 ? source : "", 2);
      return Math.max(0, ...models.map((model) => likenessOf(model, fragments)));
    };
    return candidates
      .map((live) => ({ live, likeness: likenessTo(live) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(theirs.length)
      .map(({ live }) => live);
  });
}

function withoutOverlaps(splices: readonly Splice[]): Splice[] {
  let last = { start: -1, end: 0 };
  return [...splices]
    .sort((a, b) => a.start - b.start)
    .filter((splice) => splice.start > last.start && splice.start >= last.end && (last = splice));
}

/**
 * `text` with nothing live in it but what `originals` had, which may have been reworded, and what
 * the user `typed`, exactly. Only the marks of what is new change. Throws `text-not-safe` rather
 * than give up and return anything live.
 */
export function defused(
  text: string,
  originals: readonly string[],
  more: ScanOptions["more"],
  typed = "",
): string {
  const own = originals.flatMap((original) => liveSyntaxIn(original, { more }));
  const known = new Set(own.map(({ source }) => source));
  const spelt = new Set(liveSyntaxIn(typed).map(keyOf));
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const splices = introduced(liveSyntaxIn(current, { more, known }), own)
      .filter((live) => !spelt.has(keyOf(live)))
      .flatMap(({ defuse }) => defuse);
    if (splices.length === 0) return current;
    current = applySplices(current, withoutOverlaps(splices));
  }
  throw new ProblemError({ code: "text-not-safe" });
}
