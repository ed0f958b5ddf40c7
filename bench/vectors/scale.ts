import { closestPairs, type PairSlices } from "../../src/core/similarity/vectors/pair-search";
import type { VectorSet } from "../../src/core/similarity/vectors/vector-set";
import { clustered, RandomVectors } from "../../test/core/similarity/vectors/clustered";
import { pairId } from "./baselines";
import { printRow, showMs, time } from "./measure";
import { drain, setOf } from "./ours";

const THRESHOLD = 0.6;
const PER_KEY = 10;
const SAMPLE = 1000;
const BANDS = [0.6, 0.7, 0.8, 0.9];

const closest = (set: VectorSet): PairSlices => closestPairs(set, THRESHOLD, PER_KEY);

/** Of the true neighbours of a sample of keys, the share found, in each band of cosines. */
function recallByBand(set: VectorSet, found: Set<string>): string {
  const step = Math.ceil(set.size / SAMPLE) | 1;
  const due = set
    .keys()
    .filter((_, index) => index % step === 0)
    .flatMap((own) =>
      set
        .nearest(own, PER_KEY, THRESHOLD)
        .map(({ key, cosine }) => ({ cosine, isFound: found.has(pairId(own, key)) })),
    );
  const shares = BANDS.map((low, band) => {
    const within = due.filter(({ cosine }) => cosine >= low && cosine < (BANDS[band + 1] ?? 2));
    const count = within.filter(({ isFound }) => isFound).length;
    return `${low}+: ${count}/${within.length}`;
  });
  return shares.join(", ");
}

function sliceTimes(slices: PairSlices): string {
  const times: number[] = [];
  for (let done: boolean | undefined; !done;) {
    const start = performance.now();
    done = slices.next().done;
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => showMs(times[Math.floor(share * (times.length - 1))]);
  return `median ${at(0.5)}, 99th percentile ${at(0.99)}, longest ${at(1)}`;
}

/** What bucketing costs in recall, whatever the size of the set. */
export function printBucketRecall(vectors: Float32Array[]): void {
  const set = setOf(vectors);
  const pairs = drain(closestPairs(set, THRESHOLD, PER_KEY, 0));
  const found = new Set(pairs.map(({ a, b }) => pairId(a, b)));
  printRow("Recall of closest pairs, by buckets", recallByBand(set, found));
}

export function printScaling(): void {
  console.log(`\nClosest pairs at ${THRESHOLD}, ${PER_KEY} a key, with the index built each time`);
  const [small, large] = [10_000, 100_000].map((count) => {
    const set = setOf(clustered(count, 384));
    const { ms, result } = time(2, () => drain(closest(set)));
    const found = new Set(result.map(({ a, b }) => pairId(a, b)));
    printRow(`${count} vectors`, `${showMs(ms)}, ${result.length} pairs`);
    printRow("  recall", recallByBand(set, found));
    printRow("  slices, by the clock", sliceTimes(closest(set)));
    printRow("  one changed key", showMs(time(5, () => set.nearest("0", PER_KEY, THRESHOLD)).ms));
    return ms;
  });
  printRow("Ten times the vectors", `${(large / small).toFixed(1)} times as long`);

  const copies = setOf(Array<Float32Array>(100_000).fill(new RandomVectors(384).direction()));
  const { ms, result } = time(1, () => drain(closest(copies)).length);
  printRow("100000 equal vectors", `${showMs(ms)}, ${result} pairs`);
}
