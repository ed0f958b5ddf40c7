import { PairScan } from "../../../../src/core/similarity/vectors/pair-scan";
import { pairsByKey, type PairSlices } from "../../../../src/core/similarity/vectors/pair-search";
import { Sketch } from "../../../../src/core/similarity/vectors/sketch";
import type { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";

export function sketchOf(set: VectorSet): Sketch {
  const building = Sketch.of(set);
  let step = building.next();
  while (!step.done) step = building.next();
  return step.value;
}

/** Every pair that the sift lets through at `threshold`, before `closestPairs` keeps each key's best. */
export const allPairs = (set: VectorSet, threshold: number, ready?: Sketch): PairSlices =>
  pairsByKey(set, function* (onPair) {
    const sketch = ready ?? (yield* Sketch.of(set));
    yield* new PairScan(set.table, sketch, threshold, onPair).everyPair();
  });
