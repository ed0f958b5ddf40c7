import { append } from "../ports/lists";

export type ScoredPair = Readonly<{ a: string; b: string; score: number }>;

export interface PairCluster<Pair extends ScoredPair> {
  /** Sorted. */
  readonly members: readonly string[];
  /** The pairs at or above the threshold among its members, best first. */
  readonly pairs: readonly Pair[];
}

const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export const bestFirst = (x: ScoredPair, y: ScoredPair): number =>
  y.score - x.score || byText(x.a, y.a) || byText(x.b, y.b);

/**
 * Groups the pairs at or above `threshold`, strongest first. Two groups join only when at least half
 * of the pairs between them pass, so a chain cannot grow, and never when any two of their notes were
 * ruled distinct. The order of `pairs` makes no difference.
 */
export function clusterPairs<Pair extends ScoredPair>(
  pairs: readonly Pair[],
  threshold: number,
  isDistinct: (a: string, b: string) => boolean,
): PairCluster<Pair>[] {
  const strong = pairs.filter(({ score }) => score >= threshold).sort(bestFirst);
  const partners = new Map<string, Set<string>>();
  for (const { a, b } of strong) {
    partners.set(a, (partners.get(a) ?? new Set<string>()).add(b));
    partners.set(b, (partners.get(b) ?? new Set<string>()).add(a));
  }

  const mayJoin = (one: readonly string[], other: readonly string[]): boolean => {
    const across = one.flatMap((a) => other.map((b) => [a, b] as const));
    const linked = across.filter(([a, b]) => partners.get(a)?.has(b)).length;
    return (
      2 * linked >= across.length && !across.some(([a, b]) => isDistinct(a, b) || isDistinct(b, a))
    );
  };
  const groups = new Map<string, readonly string[]>();
  for (const { a, b } of strong) {
    const [one, other] = [groups.get(a) ?? [a], groups.get(b) ?? [b]];
    if (one === other || !mayJoin(one, other)) continue;
    const joined = [...one, ...other].sort();
    for (const member of joined) groups.set(member, joined);
  }

  const pairsByGroup = new Map<readonly string[], Pair[]>();
  for (const pair of strong) {
    const group = groups.get(pair.a);
    if (group && group === groups.get(pair.b)) append(pairsByGroup, group, pair);
  }
  return [...pairsByGroup].map(([members, inside]) => ({ members, pairs: inside }));
}
