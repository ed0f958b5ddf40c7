import { termsIn } from "../similarity/terms";

/** Indexes texts that are not in the vault. The function scores each against a query: 0 if they share nothing. */
export function textRanker(texts: readonly string[]): (query: string) => number[] {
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
        const length = 0.25 + (0.75 * (lengths[position] ?? 0)) / meanLength;
        scores[position] = (scores[position] ?? 0) + (rarity * count) / (count + 1.2 * length);
      }
    }
    return scores;
  };
}
