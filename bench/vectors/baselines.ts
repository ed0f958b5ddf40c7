// What other plugins use, each given normalized floats and its quickest honest settings.
import { create, insertMultiple, search } from "@orama/orama";
import type { HnswlibModule } from "hnswlib-wasm";
// The package's own entry waits for IndexedDB, which only saving needs.
import startHnswlib from "hnswlib-wasm/dist/hnswlib-317962d7.js";
import { dot } from "../../test/core/similarity/vectors/clustered";

export type Hit = { index: number; cosine: number };

export const pairId = (a: number | string, b: number | string): string =>
  `${Math.min(Number(a), Number(b))} ${Math.max(Number(a), Number(b))}`;

/** Cosines by `pairId`. */
export function plainPairs(vectors: Float32Array[], threshold: number): Map<string, number> {
  const pairs = new Map<string, number>();
  for (let a = 0; a < vectors.length; a++) {
    for (let b = a + 1; b < vectors.length; b++) {
      const cosine = dot(vectors[a], vectors[b]);
      if (cosine >= threshold) pairs.set(pairId(a, b), cosine);
    }
  }
  return pairs;
}

/** Keeps only the best so far, rather than sort every score. */
export function plainNearest(vectors: Float32Array[], query: Float32Array, count: number): Hit[] {
  const best: Hit[] = [];
  for (let index = 0; index < vectors.length; index++) {
    const cosine = dot(query, vectors[index]);
    if (best.length === count && cosine <= best[count - 1].cosine) continue;
    best[Math.min(best.length, count - 1)] = { index, cosine };
    best.sort((a, b) => b.cosine - a.cosine);
  }
  return best;
}

/** Orama sorts every vector above `similarity`, so that setting decides its speed. */
export async function buildOrama(vectors: Float32Array[]) {
  const database = create({ schema: { embedding: `vector[${vectors[0].length}]` } });
  const documents = vectors.map((vector, index) => ({ id: `${index}`, embedding: [...vector] }));
  await insertMultiple(database, documents);
  return (value: Float32Array, limit: number, similarity: number) =>
    search(database, {
      mode: "vector",
      vector: { value, property: "embedding" },
      similarity,
      limit,
    });
}

/** It is built for browsers alone, and tells them by `window`. */
export async function loadHnswlib(): Promise<HnswlibModule> {
  Object.assign(globalThis, { window: {} });
  return startHnswlib();
}

/** With the parameters of the package's own example. */
export function buildHnsw(library: HnswlibModule, vectors: Float32Array[]) {
  const graph = new library.HierarchicalNSW("ip", vectors[0].length, "");
  graph.initIndex(vectors.length, 16, 200, 100);
  vectors.forEach((vector, index) => graph.addPoint(vector, index, false));
  return (query: Float32Array, count: number, effort: number): Hit[] => {
    graph.setEfSearch(effort);
    const { neighbors, distances } = graph.searchKnn(query, count, undefined);
    return neighbors.map((index, rank) => ({ index, cosine: 1 - distances[rank] }));
  };
}

/** One query a vector at the least effort, widened while its last answer still reaches. */
export function hnswPairs(
  nearest: ReturnType<typeof buildHnsw>,
  vectors: Float32Array[],
  threshold: number,
): Set<string> {
  const pairs = new Set<string>();
  vectors.forEach((vector, own) => {
    for (let count = 10; ; count = Math.min(2 * count, vectors.length)) {
      const hits = nearest(vector, count, count).filter(({ cosine }) => cosine >= threshold);
      for (const { index } of hits) if (index !== own) pairs.add(pairId(own, index));
      if (hits.length < count || count === vectors.length) return;
    }
  });
  return pairs;
}
