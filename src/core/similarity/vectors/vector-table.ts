import { LANE_BYTES, type KernelMaker, type Kernels } from "./kernels";

/** The most rows that one call scores. */
export const BATCH = 4096;

/** A row outside the table proper, for a query. */
export const SPARE_ROW = -1;

const LISTED_AT = 0;
const HITS_AT = LISTED_AT + 4 * BATCH;
/** The numbers from 0 up, which list any range of rows from its first. */
const COUNTING_AT = HITS_AT + 8 * BATCH;
const SCRATCH_AT = COUNTING_AT + 4 * BATCH;

/** The kernel reads up to three rows past the end of a range. */
const OVERRUN_ROWS = 3;

/** Int8 vectors by row number, laid out in the kernels' memory. */
export class VectorTable {
  /** Bytes from one row to the next. */
  readonly stride: number;
  /** The rows for `scoreListed`, which the caller fills in. */
  readonly listed: Int32Array;
  private readonly vectorsAt: number;
  private readonly kernels: Kernels;
  private readonly bytes: Int8Array;
  private readonly words: Int32Array;
  private readonly floats: Float32Array;
  private readonly scales: Float64Array;
  private firstScored = 0;

  constructor(
    readonly dimension: number,
    readonly capacity: number,
    readonly engine: KernelMaker,
  ) {
    this.stride = (Math.ceil(dimension / LANE_BYTES) + 1) * LANE_BYTES;
    // Two rows of scratch, and the spare row.
    this.vectorsAt = SCRATCH_AT + 3 * this.stride;
    this.kernels = engine(this.addressOf(capacity + OVERRUN_ROWS));
    const { memory } = this.kernels;
    this.listed = new Int32Array(memory, LISTED_AT, BATCH);
    this.bytes = new Int8Array(memory);
    this.words = new Int32Array(memory);
    this.floats = new Float32Array(memory);
    this.scales = new Float64Array(capacity);
    for (let row = 0; row < BATCH; row++) this.words[COUNTING_AT / 4 + row] = row;
  }

  /** A copy with twice the capacity. */
  doubled(): VectorTable {
    const larger = new VectorTable(this.dimension, 2 * this.capacity, this.engine);
    const rows = this.bytes.subarray(this.vectorsAt, this.addressOf(this.capacity));
    larger.bytes.set(rows, this.vectorsAt);
    larger.scales.set(this.scales);
    return larger;
  }

  /** A view, not a copy. */
  read(row: number): Int8Array {
    return this.bytes.subarray(this.addressOf(row), this.addressOf(row) + this.dimension);
  }

  write(row: number, vector: Int8Array): void {
    let squares = 0;
    for (let at = 0; at < vector.length; at++) squares += (vector[at] ?? 0) * (vector[at] ?? 0);
    this.bytes.set(vector, this.addressOf(row));
    this.floats[(this.addressOf(row + 1) - LANE_BYTES) / 4] = Math.max(1, squares);
    if (row !== SPARE_ROW) this.scales[row] = squares === 0 ? 0 : 1 / Math.sqrt(squares);
  }

  /** What brings a row to length 1. Zero for a vector with no direction. */
  scaleOf(row: number): number {
    return this.scales[row] ?? 0;
  }

  /** Counts the hits: those of the first `count` listed rows whose cosine with `row` reaches `floor`. */
  scoreListed(row: number, count: number, floor: number): number {
    return this.score(row, 0, LISTED_AT, count, floor);
  }

  /** The same for `count` rows in a run from `first`. */
  scoreRange(row: number, first: number, count: number, floor: number): number {
    return this.score(row, first, COUNTING_AT, count, floor);
  }

  /** Hits last until the next scoring. */
  hitRow(hit: number): number {
    return this.firstScored + (this.words[HITS_AT / 4 + 2 * hit] ?? 0);
  }

  hitCosine(hit: number): number {
    return this.floats[HITS_AT / 4 + 2 * hit + 1] ?? 0;
  }

  private score(row: number, first: number, list: number, count: number, floor: number): number {
    this.firstScored = first;
    const query = this.addressOf(row);
    const vectors = this.addressOf(first);
    return this.kernels.score(query, vectors, this.stride, list, count, floor, SCRATCH_AT, HITS_AT);
  }

  private addressOf(row: number): number {
    return this.vectorsAt + row * this.stride;
  }
}
