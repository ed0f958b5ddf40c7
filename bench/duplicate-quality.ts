// Precision, recall and F1 of duplicate detection on a labelled set, whose notes are scanned as files.
// With --vault, it lists that vault's likely clusters instead, to be judged by reading. It writes nothing there.
// npm run bench duplicate-quality -- [--data FOLDER | --vault FOLDER] [--built-in] [--url URL --model NAME…]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { clusterPairs } from "../src/core/similarity/clusters";
import { DEFAULT_LIKELY_THRESHOLD, POSSIBLE_THRESHOLD } from "../src/core/similarity/limits";
import type { SimilarPair } from "../src/core/similarity/similarity-index";
import { publicData } from "../test/support/public-data";
import { EMBEDDER_OPTIONS, embeddersFrom } from "./duplicates/embedders";
import { printQuality, readLabelledSet } from "./duplicates/labelled-set";
import { openIndex, scratchFolder, writeVault } from "./duplicates/open-index";

const { values } = parseArgs({
  options: {
    data: { type: "string", default: publicData("duplicates") },
    vault: { type: "string" },
    ...EMBEDDER_OPTIONS,
  },
});

async function scan(root: string, report: (pairs: readonly SimilarPair[]) => void): Promise<void> {
  for (const embedder of [null, ...(await embeddersFrom(values))]) {
    const index = openIndex(root, scratchFolder(), embedder);
    const { notes, skipped, embeddingProblem } = await index.refresh();
    if (embeddingProblem) throw new Error(`Embedding failed: ${JSON.stringify(embeddingProblem)}`);
    console.log(`\n${embedder?.id ?? "No embeddings"}: ${notes} notes, ${skipped.length} skipped`);
    report(index.pairs());
  }
}

function printClusters(pairs: readonly SimilarPair[]): void {
  const clusters = clusterPairs(pairs, DEFAULT_LIKELY_THRESHOLD);
  console.log(`${clusters.length} likely clusters; ${pairs.length} pairs in both tiers`);
  for (const { members, pairs: inside } of clusters) {
    console.log(
      `\n${inside[0].score.toFixed(2)} ${JSON.stringify(inside[0].reasons)}\n  ${members.join("\n  ")}`,
    );
  }
}

if (values.vault !== undefined) {
  await scan(values.vault, printClusters);
} else if (existsSync(values.data)) {
  const set = readLabelledSet(values.data);
  const tiers = { possible: POSSIBLE_THRESHOLD, likely: DEFAULT_LIKELY_THRESHOLD };
  await scan(writeVault(set.notes), (pairs) => printQuality(set, pairs, tiers));
} else {
  console.log("Skipped: there is no labelled set. Name one with --data.");
}
