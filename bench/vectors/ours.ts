import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeClock } from "../../src/hosts/cli/node-clock.mts";
import { NodeDataFiles } from "../../src/hosts/cli/node-data-files.mts";
import type { VectorPair, PairSlices } from "../../src/core/similarity/vectors/pair-search";
import { VectorSet } from "../../src/core/similarity/vectors/vector-set";
import { contentKey } from "../../src/core/similarity/hashes";
import { VectorStore } from "../../src/core/similarity/vectors/vector-store";
import { JsonStore } from "../../src/core/storage/json-store";

/** Keyed by index. */
export function setOf(vectors: Float32Array[]): VectorSet {
  const set = new VectorSet(vectors[0].length);
  vectors.forEach((vector, index) => set.set(`${index}`, vector));
  return set;
}

export const drain = (slices: PairSlices): VectorPair[] => [...slices].flat();

export async function diskBytesPerVector(vectors: Float32Array[]): Promise<number> {
  const root = mkdtempSync(join(tmpdir(), "razor-vectors-"));
  try {
    const json = new JsonStore(new NodeDataFiles(root), nodeClock);
    const store = await VectorStore.open(json, "benchmark");
    vectors.forEach((vector, index) => store.put(contentKey(`${index}`), vector));
    await store.save();
    const folder = join(root, "data/vectors");
    const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
    return sizes.reduce((sum, size) => sum + size) / vectors.length;
  } finally {
    rmSync(root, { recursive: true });
  }
}
