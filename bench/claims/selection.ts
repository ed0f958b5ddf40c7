import { selectPassages } from "../../src/core/evidence/passage-selection";
import type { Embedder } from "../../src/core/ports/embedder";
import { readClaims, share } from "./labelled-claims";

/** How often the product's selection puts a gold passage in the top two of Fool Me Twice's six. */
export async function scoreSelection(embedders: readonly Embedder[]): Promise<void> {
  const claims = readClaims("fm2");
  console.log("Passage selection on Fool Me Twice: a gold passage in the top two");
  for (const embedder of [null, ...embedders]) {
    let hits = 0;
    for (const { claim, evidence, gold = [] } of claims) {
      const passages = evidence.map(({ title, text }) => ({
        origin: { title, path: title },
        text,
      }));
      const options = { count: 2, embedder, signal: new AbortController().signal };
      const chosen = await selectPassages({ subject: "", claim }, passages, options);
      if (gold.some((at) => chosen.some(({ text }) => text === evidence[at]?.text))) hits++;
    }
    console.log(`  ${embedder?.id ?? "words alone"}: ${share(hits, claims.length)}`);
  }
}
