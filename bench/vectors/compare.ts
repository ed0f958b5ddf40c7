import { allPairs, sketchOf } from "../../test/core/similarity/vectors/all-pairs";
import { dot } from "../../test/core/similarity/vectors/clustered";
import {
  buildHnsw,
  buildOrama,
  hnswPairs,
  loadHnswlib,
  pairId,
  plainNearest,
  plainPairs,
  type Hit,
} from "./baselines";
import { printRatio, printRow, time, timeEach } from "./measure";
import { diskBytesPerVector, drain, setOf } from "./ours";

const THRESHOLD = 0.9;
const TOLERANCE = 0.002;
const TOP = 10;
const QUERIES = 50;
const HNSW_EFFORTS = [10, 16, 24, 32, 48, 64, 96, 128, 256, 512];

type Hnsw = { ms: number; result: ReturnType<typeof buildHnsw> };

export async function compare(title: string, vectors: Float32Array[], pairsTarget: number) {
  const mean = vectors.reduce((sum, vector) => sum.map((value, at) => value + vector[at]));
  const meanCosine = (dot(mean, mean) / vectors.length ** 2).toFixed(2);
  console.log(`\n${title}: ${vectors.length} x ${mean.length}, mean cosine ${meanCosine}`);

  const againstHnsw = [comparePairs(vectors, pairsTarget), await compareNearest(vectors)];
  // Last, because it grows its memory, and that slows every typed array in the process.
  const library = await loadHnswlib();
  const hnsw = time(1, () => buildHnsw(library, vectors));
  for (const finish of againstHnsw) finish(hnsw);

  const bytes = await diskBytesPerVector(vectors);
  const target = mean.length === 384 ? "650" : undefined;
  printRow("Disk", `${bytes.toFixed(0)} bytes a note`, target, bytes <= 650);
}

function comparePairs(vectors: Float32Array[], target: number): (hnsw: Hnsw) => void {
  const set = setOf(vectors);
  const sketch = sketchOf(set);
  drain(allPairs(set, THRESHOLD, sketch));
  const ready = time(5, () => drain(allPairs(set, THRESHOLD, sketch)));
  const built = time(3, () => drain(allPairs(setOf(vectors), THRESHOLD)));
  const plain = time(1, () => plainPairs(vectors, THRESHOLD - TOLERANCE));
  printRatio("All pairs, index ready: plain loop", ready.ms, plain.ms, target);

  const due = [...plain.result].filter(([, cosine]) => cosine >= THRESHOLD + TOLERANCE);
  const recallOf = (found: Set<string>) => due.filter(([id]) => found.has(id)).length / due.length;
  const found = ready.result.map(({ a, b }) => pairId(a, b));
  const recall = recallOf(new Set(found));
  const wrong = found.filter((id) => !plain.result.has(id)).length;
  const figures = `${recall.toFixed(4)} of ${due.length}, ${wrong} wrong`;
  printRow("Recall of pairs", figures, "0.999", recall >= 0.999 && wrong === 0);

  return (hnsw) => {
    const graph = time(1, () => hnswPairs(hnsw.result, vectors, THRESHOLD));
    printRatio("All pairs, with build: hnswlib-wasm", built.ms, hnsw.ms + graph.ms, 30);
    printRow("  its recall", recallOf(graph.result).toFixed(4));
  };
}

async function compareNearest(vectors: Float32Array[]): Promise<(hnsw: Hnsw) => void> {
  const queries = Array.from({ length: QUERIES }, (_, at) => (at * 7919) % vectors.length);
  const set = setOf(vectors);
  const ours = timeEach(queries, (query) => set.nearest(vectors[query], TOP));
  const plain = timeEach(queries, (query) => plainNearest(vectors, vectors[query], TOP));
  printRatio("Top-10: plain loop", ours.ms, plain.ms, 15);

  const tenthBest = new Map(queries.map((query, at) => [query, plain.result[at][TOP - 1].cosine]));
  const orama = await buildOrama(vectors);
  const unbounded = timeEach(queries, (query) => orama(vectors[query], TOP, 0));
  const told = timeEach(queries, (query) =>
    orama(vectors[query], TOP, tenthBest.get(query)! - 1e-6),
  );
  printRatio("Top-10: Orama", ours.ms, unbounded.ms, 30);
  printRatio("  Orama, told the tenth best cosine beforehand", ours.ms, told.ms);

  const recallOf = (answers: Pick<Hit, "index">[][]): number => {
    const right = queries.flatMap((query, at) =>
      answers[at].filter(
        ({ index }) => dot(vectors[query], vectors[index]) >= tenthBest.get(query)!,
      ),
    );
    return right.length / (TOP * QUERIES);
  };
  const ourRecall = recallOf(ours.result.map((hits) => hits.map(({ key }) => ({ index: +key }))));
  printRow("Recall of our top-10", ourRecall.toFixed(3));

  return (hnsw) => {
    const ask = (effort: number) => (query: number) => hnsw.result(vectors[query], TOP, effort);
    const describe = (effort: number) =>
      `ef ${effort}, recall ${recallOf(queries.map(ask(effort))).toFixed(3)}`;
    const matched =
      HNSW_EFFORTS.find((effort) => recallOf(queries.map(ask(effort))) >= ourRecall) ??
      Math.max(...HNSW_EFFORTS);
    const [least] = HNSW_EFFORTS;
    const graphMs = (effort: number) => timeEach(queries, ask(effort)).ms;
    printRatio(`Top-10: hnswlib-wasm (${describe(matched)})`, ours.ms, graphMs(matched), 1);
    printRatio(`  at its least effort (${describe(least)})`, ours.ms, graphMs(least));
  };
}
