import type { Steps } from "../../ports/pacer";
import { PEAK_SPAN } from "./kernels";
import { CODES } from "./projector";
import type { Sketch } from "./sketch";
import { WorkCounter } from "./work-counter";

const CODE_RANGE = 2 * PEAK_SPAN;

/** A fuller bucket is split, which bounds the work for each vector however alike they all are. */
const LARGEST_BUCKET = 512;

/** A stable counting sort. Group `g` ends where `ends[g]` says, and the next begins there. */
function groupBy(
  slots: Int32Array,
  groupCount: number,
  groupOf: (slot: number) => number,
): { grouped: Int32Array; ends: Int32Array } {
  const ends = new Int32Array(groupCount + 1);
  const groups = slots.map(groupOf);
  for (const group of groups) ends[group + 1] = (ends[group + 1] ?? 0) + 1;
  for (let group = 1; group < groupCount; group++) {
    ends[group] = (ends[group] ?? 0) + (ends[group - 1] ?? 0);
  }
  const grouped = new Int32Array(slots.length);
  groups.forEach((group, index) => {
    const place = ends[group] ?? 0;
    grouped[place] = slots[index] ?? 0;
    ends[group] = place + 1;
  });
  return { grouped, ends: ends.subarray(0, groupCount) };
}

/**
 * Cross-polytope hashing: `CODES` rounds, each of which deals a sketch's slots into buckets, so
 * that close vectors very likely share a bucket in some round and distant ones seldom do.
 */
export class Buckets {
  /** `CODES` entries for each slot: its codes at first, then its buckets. */
  private readonly memberships: Uint16Array;
  private readonly slots: Int32Array;

  private constructor(size: number) {
    this.memberships = new Uint16Array(size * CODES);
    this.slots = new Int32Array(size).map((_, slot) => slot);
  }

  static *of({ size, rows, projector }: Sketch): Steps<Buckets> {
    const buckets = new Buckets(size);
    const work = new WorkCounter();
    for (let slot = 0; slot < size; slot++) {
      projector.code(rows[slot] ?? 0, buckets.memberships.subarray(slot * CODES));
      if (work.spend(16 * projector.rotationWork)) yield slot;
    }
    yield* buckets.splitCrowded();
    return buckets;
  }

  /** The buckets of one round, each in rising order. */
  inRound(round: number): Int32Array[] {
    const mostBuckets = CODE_RANGE + Math.ceil(this.slots.length / LARGEST_BUCKET);
    const { grouped, ends } = groupBy(this.slots, mostBuckets, (slot) => this.entry(slot, round));
    return Array.from(ends, (end, bucket) => grouped.subarray(ends[bucket - 1] ?? 0, end));
  }

  metBefore(a: number, b: number, round: number): boolean {
    const { memberships } = this;
    const toB = (b - a) * CODES;
    for (let at = a * CODES; at < a * CODES + round; at++) {
      if (memberships[at] === memberships[at + toB]) return true;
    }
    return false;
  }

  private entry(slot: number, round: number): number {
    return this.memberships[slot * CODES + round] ?? 0;
  }

  /** Each round sorts the last one's order, so a split parts slots that the last rounds parted too. */
  private *splitCrowded(): Steps<void> {
    let order = this.slots;
    for (let round = 0; round < CODES; round++) {
      const { grouped, ends } = groupBy(order, CODE_RANGE, (slot) => this.entry(slot, round));
      let start = 0;
      let bucket = 0;
      for (const end of ends) {
        const parts = Math.ceil((end - start) / LARGEST_BUCKET);
        for (let at = start; at < end; at++) {
          const part = Math.floor(((at - start) * parts) / (end - start));
          this.memberships[(grouped[at] ?? 0) * CODES + round] = bucket + part;
        }
        bucket += parts;
        start = end;
      }
      order = grouped;
      yield round;
    }
  }
}
