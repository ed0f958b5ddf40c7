import type { Steps } from "../../ports/pacer";
import { HEAD_BYTES, TAIL_BYTES, type Kernels } from "./kernels";
import { Projector } from "./projector";
import type { VectorSet } from "./vector-set";
import { BATCH } from "./vector-table";
import { WorkCounter } from "./work-counter";

const HEAD_WORDS = HEAD_BYTES / 4;
const TAIL_WORDS = TAIL_BYTES / 4;
const SIGNATURE_WORDS = HEAD_WORDS + TAIL_WORDS;
const HEADS_AT = 4 * BATCH;

/** Standard deviations of slack: a pair exactly at the threshold is lost about once in 5,000. */
const HEAD_SLACK = 3.5;
const FULL_SLACK = 4;

/** Radii are sorted as whole numbers of this step, packed above an index below 2^30. */
const RADIUS_STEP = 2 ** -20;
const INDEX_RANGE = 2 ** 30;

/** The most of `bits` that differ by luck, when each does with probability `chance`. */
function bitLimit(bits: number, chance: number, slack: number): number {
  const forSkew = 1;
  return Math.floor(bits * chance + slack * Math.sqrt(bits * chance * (1 - chance)) + forSkew);
}

/** At these lengths a loop is quicker than `copyWithin`. */
function copyEntry(words: Int32Array, length: number, from: number, to: number): void {
  for (let at = 0; at < length; at++) words[to * length + at] = words[from * length + at] ?? 0;
}

/**
 * A 512-bit signature of each vector that has a direction. Signatures differ in a share of their
 * bits that is close to the angle between the centred vectors over π. They stand in slots, by
 * rising distance from the centre.
 */
export class Sketch {
  /** The table row in each slot. */
  readonly rows: Int32Array;
  /** The slots that the latest `sift` kept. */
  readonly kept: Int32Array;
  private readonly radii: Float32Array;
  private readonly kernels: Kernels;
  private readonly tailsAt: number;
  private readonly heads: Int32Array;
  private readonly tails: Int32Array;

  private constructor(
    set: VectorSet,
    readonly size: number,
    readonly projector: Projector,
  ) {
    const slots = size + BATCH;
    this.rows = new Int32Array(slots);
    this.radii = new Float32Array(slots);
    this.tailsAt = HEADS_AT + slots * HEAD_BYTES;
    this.kernels = set.table.engine(this.tailsAt + slots * TAIL_BYTES);
    const { memory } = this.kernels;
    this.kept = new Int32Array(memory, 0, BATCH);
    this.heads = new Int32Array(memory, HEADS_AT, slots * HEAD_WORDS);
    this.tails = new Int32Array(memory, this.tailsAt, slots * TAIL_WORDS);
  }

  static *of(set: VectorSet): Steps<Sketch> {
    // In the order of the keys, so that no result depends on the order of arrival.
    const keys = set.keys();
    const rows = Int32Array.from(
      [...keys.keys()]
        .filter((row) => set.table.scaleOf(row) > 0)
        .sort((a, b) => ((keys[a] ?? "") < (keys[b] ?? "") ? -1 : 1)),
    );
    yield 0;
    const sketch = new Sketch(set, rows.length, new Projector(set.table, rows));
    yield* sketch.fill(rows);
    return sketch;
  }

  /** Copies up to `BATCH` slots side by side, to the spare slots that begin at `size`. */
  gather(slots: Int32Array): void {
    const { heads, tails, rows, radii } = this;
    for (let index = 0; index < slots.length; index++) {
      const from = slots[index] ?? 0;
      const to = this.size + index;
      rows[to] = rows[from] ?? 0;
      radii[to] = radii[from] ?? 0;
      copyEntry(heads, HEAD_WORDS, from, to);
      copyEntry(tails, TAIL_WORDS, from, to);
    }
  }

  /**
   * Keeps, and counts, the slots from `from` up to `to` whose cosine with `own` may reach
   * `threshold`. They are at most `BATCH`, and no nearer the centre than `own`.
   */
  sift(own: number, from: number, to: number, threshold: number): number {
    // Centring keeps distances. Of the vectors within reach and no nearer the centre, one at the
    // same radius makes the widest angle.
    const radius = this.radii[own] ?? 0;
    const leastCosine = 1 - Math.max(0, 1 - threshold) / (radius * radius);
    const chance = leastCosine > -1 ? Math.acos(leastCosine) / Math.PI : 1;
    const headLimit = bitLimit(32 * HEAD_WORDS, chance, HEAD_SLACK);
    const fullLimit = bitLimit(32 * SIGNATURE_WORDS, chance, FULL_SLACK);
    return this.kernels.sift(HEADS_AT, this.tailsAt, own, from, to, headLimit, fullLimit, 0);
  }

  private *fill(rows: Int32Array): Steps<void> {
    const work = new WorkCounter();
    const signatures = new Int32Array(this.size * SIGNATURE_WORDS);
    const signatureOf = (index: number): Int32Array =>
      signatures.subarray(index * SIGNATURE_WORDS, (index + 1) * SIGNATURE_WORDS);
    const order = new Float64Array(this.size);
    for (let index = 0; index < this.size; index++) {
      const radius = this.projector.sign(rows[index] ?? 0, signatureOf(index));
      order[index] = Math.floor(radius / RADIUS_STEP) * INDEX_RANGE + index;
      if (work.spend(4 * this.projector.rotationWork)) yield index;
    }
    order.sort();
    for (let slot = 0; slot < this.size; slot++) {
      const packed = order[slot] ?? 0;
      const index = packed % INDEX_RANGE;
      const signature = signatureOf(index);
      this.rows[slot] = rows[index] ?? 0;
      this.radii[slot] = Math.floor(packed / INDEX_RANGE) * RADIUS_STEP;
      this.heads.set(signature.subarray(0, HEAD_WORDS), slot * HEAD_WORDS);
      this.tails.set(signature.subarray(HEAD_WORDS), slot * TAIL_WORDS);
      if (work.spend(200)) yield slot;
    }
  }
}
