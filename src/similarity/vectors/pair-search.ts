import type { VectorSet } from "./vector-set";

/** Two keys, with `a < b`. */
export type Pair = Readonly<{ a: string; b: string; cosine: number }>;

/**
 * Work in slices of a few milliseconds. Each step gives the pairs that it settled, often none, and
 * the caller may pause between steps or stop. Changing the set ends a search with a `RangeError`.
 */
export type PairSlices = Generator<Pair[], void, void>;

/** Finds the close pairs of a set. For a few changed keys, `VectorSet.nearest` is quicker. */
export class PairSearch {
  constructor(private readonly set: VectorSet) {}

  /** Every pair at or above `threshold`, once. Nothing is kept, however many there are. */
  *allPairs(threshold: number): PairSlices {
    for (const a of this.set.keys()) {
      const near = this.set.nearest(a, this.set.size, threshold);
      yield near.filter(({ key }) => a < key).map(({ key, cosine }) => ({ a, b: key, cosine }));
    }
  }

  /**
   * The pairs at or above `threshold` in which one key is among the other's `perKey` closest, each
   * once: at most `perKey` times the size of the set. For large sets and loose thresholds.
   */
  *closestPairs(threshold: number, perKey: number): PairSlices {
    const seen = new Set<string>();
    for (const own of this.set.keys()) {
      yield this.set.nearest(own, perKey, threshold).flatMap(({ key, cosine }) => {
        const [a, b] = own < key ? [own, key] : [key, own];
        const id = JSON.stringify([a, b]);
        if (seen.has(id)) return [];
        seen.add(id);
        return [{ a, b, cosine }];
      });
    }
  }
}
