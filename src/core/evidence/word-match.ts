import { termsIn } from "../similarity/terms";

/** How fast the repeats of a word stop counting. */
const SATURATION = 1.2;

/**
 * Indexes `texts`, and gives a function that scores each of them against a query, by BM25.
 * `lengthWeight`, from 0 to 1, is how far a text's length counts against it.
 */
export function wordMatcher(
  texts: readonly string[],
  lengthWeight: number,
): (query: string) => number[] {
  const countsByTerm = new Map<string, Map<number, number>>();
  const lengths = texts.map((text, position) => {
    const terms = termsIn(text);
    for (const term of terms) {
      const counts = countsByTerm.get(term) ?? new Map<number, number>();
      countsByTerm.set(term, counts.set(position, (counts.get(position) ?? 0) + 1));
    }
    return terms.length;
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / texts.length;

  return (query) => {
    const scores = texts.map(() => 0);
    for (const term of new Set(termsIn(query))) {
      const counts = countsByTerm.get(term) ?? new Map<number, number>();
      const rarity = Math.log(1 + (texts.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [position, count] of counts) {
        const length = 1 - lengthWeight + (lengthWeight * (lengths[position] ?? 0)) / meanLength;
        scores[position] =
          (scores[position] ?? 0) + (rarity * count) / (count + SATURATION * length);
      }
    }
    return scores;
  };
}

/** The items with the highest scores, best first. Ties keep their order. */
export const best = <T>(items: readonly T[], scores: readonly number[], count: number): T[] =>
  items
    .map((item, position) => ({ item, score: scores[position] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
