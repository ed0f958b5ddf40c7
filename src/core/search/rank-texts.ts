import { Ranker } from "./ranker";
import { WordTableBuilder } from "./word-table";

/** Indexes texts that are not in the vault. The function scores each against a query: 0 if they share no word. */
export function textRanker(texts: readonly string[]): (query: string) => number[] {
  const table = new WordTableBuilder();
  for (const text of texts) table.add({ names: [], about: "", passages: [text] });
  const ranker = new Ranker([table.finish()]);
  return (query) => {
    const steps = ranker.score(query);
    for (;;) {
      const step = steps.next();
      if (step.done) return Array.from(step.value.notes);
    }
  };
}
