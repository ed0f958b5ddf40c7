/** A signature is 512 sign bits: a head that rules out most pairs, and a tail for the rest. */
export const HEAD_BYTES = 16;
export const TAIL_BYTES = 48;

/** How many floats `peak` looks at. */
export const PEAK_SPAN = 256;

/** A row is its int8 components, padded with zeros to a multiple of this, then a trailer as long. */
export const LANE_BYTES = 16;

/** The hot loops. Arrays are passed as byte offsets into the kernels' own memory. */
export interface Loops {
  /**
   * Scores the row at `query` against `count` rows of `vectors`, listed at `rows` (int32). Lists at
   * `hits` (int32 row, float32 cosine), and counts, those at or above `floor`. A row's trailer begins
   * with its squared length (float32, not zero). `rows` goes on to a multiple of four entries, with
   * any rows that lie in memory, and `scratch` is two rows long.
   */
  score(
    query: number,
    vectors: number,
    stride: number,
    rows: number,
    count: number,
    floor: number,
    scratch: number,
    hits: number,
  ): number;
  /**
   * Multiplies `count` floats by `factors`, then applies the Walsh–Hadamard transform, in place.
   * `count` is a power of two, at least 16.
   */
  rotate(values: number, factors: number, count: number): void;
  /** Twice the place of the float of largest magnitude (to 14 bits), plus 1 if it is negative. */
  peak(values: number): number;
  /**
   * Lists at `out` (int32), and counts, the signatures from `from` up to `to` (at least one) that
   * differ from `own` in at most `headLimit` bits of the head and `fullLimit` bits in all.
   */
  sift(
    heads: number,
    tails: number,
    own: number,
    from: number,
    to: number,
    headLimit: number,
    fullLimit: number,
    out: number,
  ): number;
}

export interface Kernels extends Loops {
  readonly memory: ArrayBuffer;
}

/**
 * Gives kernels with a zeroed memory of their own, of at least `bytes`. It never grows: that would
 * detach a buffer, after which V8 checks every typed array in the whole program for detachment.
 */
export type KernelMaker = (bytes: number) => Kernels;
