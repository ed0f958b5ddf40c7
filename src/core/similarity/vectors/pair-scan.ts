import type { Steps } from "../../ports/pacer";
import type { Buckets } from "./buckets";
import { LANE_BYTES } from "./kernels";
import { CODES } from "./projector";
import type { Sketch } from "./sketch";
import { BATCH, type VectorTable } from "./vector-table";
import { WorkCounter } from "./work-counter";

/** Takes two table rows and their cosine. */
export type OnPair = (a: number, b: number, cosine: number) => void;

/** What a caller may spend on a pair that it is given, for the `Pacer`. */
const PAIR_WORK = 40;

/** One pass over pairs: sifts them by signature, scores those kept, and reports those that reach. */
export class PairScan {
  private readonly work = new WorkCounter();

  constructor(
    private readonly table: VectorTable,
    private readonly sketch: Sketch,
    private readonly threshold: number,
    private readonly onPair: OnPair,
  ) {}

  /** Block by block, so that the signatures and vectors being compared stay in the cache. */
  *everyPair(): Steps<void> {
    const { size } = this.sketch;
    for (let start = 0; start < size; start += BATCH) {
      const end = Math.min(size, start + BATCH);
      for (let own = 0; own < end - 1; own++) {
        if (this.work.spend(this.compare(own, Math.max(start, own + 1), end))) yield start;
      }
    }
  }

  /** The pairs that share a bucket, each in the first round in which it does. */
  *pairsIn(buckets: Buckets): Steps<void> {
    for (let round = 0; round < CODES; round++) {
      for (const slots of buckets.inRound(round)) {
        if (this.work.spend(this.compareWithin(slots, buckets, round))) yield round;
      }
    }
  }

  /** Returns the work done, as do the next two. */
  private compare(own: number, from: number, to: number): number {
    const { sketch } = this;
    const { listed } = this.table;
    const { kept, rows } = sketch;
    const count = sketch.sift(own, from, to, this.threshold);
    for (let at = 0; at < count; at++) listed[at] = rows[kept[at] ?? 0] ?? 0;
    return to - from + this.score(rows[own] ?? 0, count);
  }

  private compareWithin(slots: Int32Array, buckets: Buckets, round: number): number {
    const { sketch } = this;
    const { listed } = this.table;
    const { kept, rows, size } = sketch;
    sketch.gather(slots);
    let work = 0;
    for (let index = 0; index < slots.length - 1; index++) {
      const own = size + index;
      const sifted = sketch.sift(own, own + 1, size + slots.length, this.threshold);
      let count = 0;
      for (let at = 0; at < sifted; at++) {
        const other = kept[at] ?? 0;
        if (buckets.metBefore(slots[index] ?? 0, slots[other - size] ?? 0, round)) continue;
        listed[count++] = rows[other] ?? 0;
      }
      work += slots.length + sifted * round + this.score(rows[own] ?? 0, count);
    }
    return work;
  }

  private score(row: number, count: number): number {
    if (count === 0) return 0;
    const { table } = this;
    const hits = table.scoreListed(row, count, this.threshold);
    for (let hit = 0; hit < hits; hit++) this.onPair(row, table.hitRow(hit), table.hitCosine(hit));
    return (count * table.stride) / LANE_BYTES + hits * PAIR_WORK;
  }
}
