import { append } from "../ports/lists";
import type { Reason } from "./reasons";

export type ScoredPair = Readonly<{
  a: string;
  b: string;
  score: number;
  reasons?: readonly Reason[];
}>;

export const isCopy = ({ reasons = [] }: ScoredPair): boolean =>
  reasons.some(({ kind }) => kind === "same-text");

export interface PairCluster<Pair extends ScoredPair> {
  /** Sorted. */
  readonly members: readonly string[];
  /** The pairs at or above the threshold among its members, best first. */
  readonly pairs: readonly Pair[];
}

/** The user's rulings. */
export interface Distinctness {
  readonly isDistinct: (a: string, b: string) => boolean;
  /** Equal for notes that every ruling treats alike, so that one can answer for thousands of copies. */
  readonly kindOf: (note: string) => string;
}

const NO_RULINGS: Distinctness = { isDistinct: () => false, kindOf: () => "" };

const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export const bestFirst = (x: ScoredPair, y: ScoredPair): number =>
  y.score - x.score || byText(x.a, y.a) || byText(x.b, y.b);

/**
 * Groups the pairs at or above `threshold`, strongest first. Two groups join only when they are copies
 * or at least half of the pairs between them pass, so a chain cannot grow, and never when any two of
 * their notes were ruled distinct. The order of `pairs` makes no difference.
 */
export function clusterPairs<Pair extends ScoredPair>(
  pairs: readonly Pair[],
  threshold: number,
  { isDistinct, kindOf }: Distinctness = NO_RULINGS,
): PairCluster<Pair>[] {
  const strong = pairs.filter(({ score }) => score >= threshold).sort(bestFirst);
  const partners = new Map<string, Set<string>>();
  for (const { a, b } of strong) {
    partners.set(a, (partners.get(a) ?? new Set<string>()).add(b));
    partners.set(b, (partners.get(b) ?? new Set<string>()).add(a));
  }

  const areHalfLinked = (few: readonly string[], many: readonly string[]): boolean => {
    let linked = 0;
    for (const a of few)
      for (const b of partners.get(a) ?? []) linked += Number(groups.get(b) === many);
    return 2 * linked >= few.length * many.length;
  };
  const groups = new Map([...partners.keys()].map((note) => [note, [note]]));
  /** For each group, one note of each kind. */
  const samples = new Map(
    [...groups].map(([note, group]) => [group, new Map([[kindOf(note), note]])]),
  );
  const sampleOf = (group: string[]): string[] => [...(samples.get(group)?.values() ?? [])];
  const areRuledApart = (few: string[], many: string[]): boolean => {
    const others = sampleOf(many);
    return sampleOf(few).some((a) => others.some((b) => isDistinct(a, b) || isDistinct(b, a)));
  };
  // Copies go first, so that a group which they join holds nothing else yet.
  for (const pair of [...strong.filter(isCopy), ...strong.filter((pair) => !isCopy(pair))]) {
    const [one = [], other = []] = [groups.get(pair.a), groups.get(pair.b)];
    const [few, many] = one.length < other.length ? [one, other] : [other, one];
    if (few === many || !(isCopy(pair) || areHalfLinked(few, many)) || areRuledApart(few, many))
      continue;
    for (const [kind, note] of samples.get(few) ?? []) samples.get(many)?.set(kind, note);
    for (const member of few) {
      many.push(member);
      groups.set(member, many);
    }
  }

  const pairsByGroup = new Map<string[], Pair[]>();
  for (const pair of strong) {
    const group = groups.get(pair.a);
    if (group && group === groups.get(pair.b)) append(pairsByGroup, group, pair);
  }
  return [...pairsByGroup].map(([members, inside]) => ({ members: members.sort(), pairs: inside }));
}
