import type { Steps } from "../../ports/pacer";
import { Buckets } from "./buckets";
import { PairScan, type OnPair } from "./pair-scan";
import { Shortlists } from "./shortlists";
import { Sketch } from "./sketch";
import type { VectorSet } from "./vector-set";
import { WorkCounter } from "./work-counter";

/** Two keys, with `a < b`. */
export type VectorPair = Readonly<{ a: string; b: string; cosine: number }>;

/**
 * Work in slices of a few milliseconds. Each step gives the pairs that it settled, often none, and
 * the caller may pause between steps or stop. Changing the set ends a search with a `RangeError`.
 */
export type PairSlices = Generator<VectorPair[], void, void>;

/** Up to about this size, comparing every pair is as quick as dealing the vectors into buckets. */
const BUCKETS_ABOVE = 16_384;

/**
 * The pairs at or above `threshold` in which one key is among the other's `perKey` closest, each
 * once: at most `perKey` times the size of the set. A large set is searched by buckets, which miss a
 * few of the weakest pairs. A vector with no direction is in no pair. For a few changed keys,
 * `VectorSet.nearest` is quicker.
 */
export function closestPairs(
  set: VectorSet,
  threshold: number,
  perKey: number,
  bucketsAbove = BUCKETS_ABOVE,
): PairSlices {
  return pairsByKey(set, function* (onPair) {
    const { size, table } = set;
    const length = Math.min(perKey, size - 1);
    if (length < 1) return;
    const sketch = yield* Sketch.of(set);
    const lists = new Shortlists(size, length);
    const scan = new PairScan(table, sketch, threshold, (a, b, cosine) => {
      lists.offer(a, b, cosine);
      lists.offer(b, a, cosine);
    });
    yield* size > bucketsAbove ? scan.pairsIn(yield* Buckets.of(sketch)) : scan.everyPair();

    const work = new WorkCounter();
    for (let row = 0; row < size; row++) {
      lists.forEachPair(row, (other, cosine) => onPair(row, other, cosine));
      if (work.spend(length * (100 + length))) yield row;
    }
  });
}

/** Runs a search of the set's rows, and gives what each slice of it finds. */
export function* pairsByKey(set: VectorSet, find: (onPair: OnPair) => Steps<void>): PairSlices {
  const { revision } = set;
  const keys = set.keys();
  let pairs: VectorPair[] = [];
  const slices = find((row, otherRow, cosine) => {
    const a = keys[row] ?? "";
    const b = keys[otherRow] ?? "";
    pairs.push(a < b ? { a, b, cosine } : { a: b, b: a, cosine });
  });
  while (!slices.next().done) {
    yield pairs;
    pairs = [];
    if (set.revision !== revision) throw new RangeError("The set changed during a search");
  }
  yield pairs;
}
