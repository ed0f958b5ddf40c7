import { HEAD_BYTES, PEAK_SPAN, TAIL_BYTES, type Kernels } from "./kernels";
import type { VectorTable } from "./vector-table";

const SIGNATURE_BITS = 8 * (HEAD_BYTES + TAIL_BYTES);
/** Three rounds of random signs and a Hadamard transform mix about as well as a random rotation. */
const MIXING_ROUNDS = 3;
/** Any centre gives right answers; one near the mean gives them sooner. */
const CENTRE_SAMPLE = 1024;

/** How many independent bucket codes a vector has. */
export const CODES = 32;

function meanOf(table: VectorTable, rows: Int32Array): Float32Array {
  const mean = new Float32Array(table.dimension);
  const samples = Math.min(rows.length, CENTRE_SAMPLE);
  for (let sample = 0; sample < samples; sample++) {
    const row = rows[Math.floor((sample * rows.length) / samples)] ?? 0;
    const vector = table.read(row);
    const weight = table.scaleOf(row) / samples;
    for (let at = 0; at < mean.length; at++)
      mean[at] = (mean[at] ?? 0) + weight * (vector[at] ?? 0);
  }
  return mean;
}

/** The same signs on every run, from a xorshift generator. */
function fillWithSigns(factors: Float32Array, magnitude: number): void {
  let state = 0x2545f491;
  for (let at = 0; at < factors.length; at++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    factors[at] = state < 0 ? -magnitude : magnitude;
  }
}

/**
 * Centres a vector and rotates it at random. Embeddings crowd around one direction, and only after
 * both steps does each coordinate tell vectors apart.
 */
export class Projector {
  /** The cost of one rotation, for a `Pacer`. */
  readonly rotationWork: number;
  private readonly width: number;
  private readonly kernels: Kernels;
  private readonly centre: Float32Array;
  private readonly values: Float32Array;
  private readonly valueBits: Int32Array;

  constructor(
    private readonly table: VectorTable,
    rows: Int32Array,
  ) {
    this.width = Math.max(SIGNATURE_BITS, 2 ** Math.ceil(Math.log2(table.dimension)));
    this.rotationWork = 2 * this.width;
    this.centre = meanOf(table, rows);
    const factorCount = this.width * (MIXING_ROUNDS + CODES);
    this.kernels = table.engine(4 * (this.width + factorCount));
    const { memory } = this.kernels;
    this.values = new Float32Array(memory, 0, this.width);
    this.valueBits = new Int32Array(memory, 0, this.width);
    fillWithSigns(new Float32Array(memory, 4 * this.width, factorCount), 1 / Math.sqrt(this.width));
  }

  /** Fills `signature` with a row's sign bits, and returns the row's distance from the centre. */
  sign(row: number, signature: Int32Array): number {
    const radius = this.project(row);
    const { valueBits } = this;
    for (let word = 0; word < signature.length; word++) {
      let bits = 0;
      for (let at = 32 * word; at < 32 * (word + 1); at++) {
        bits = (bits << 1) | ((valueBits[at] ?? 0) >>> 31);
      }
      signature[word] = bits;
    }
    return radius;
  }

  /** Fills `codes` with the signed axis that a row lies closest to, in each of `CODES` random frames. */
  code(row: number, codes: Uint16Array): void {
    this.project(row);
    for (let index = 0; index < CODES; index++) {
      const start = (index * PEAK_SPAN) % this.width;
      if (start === 0) this.rotate(MIXING_ROUNDS + index);
      codes[index] = this.kernels.peak(4 * start);
    }
  }

  private project(row: number): number {
    const { centre, values } = this;
    const vector = this.table.read(row);
    const scale = this.table.scaleOf(row);
    let squares = 0;
    for (let at = 0; at < centre.length; at++) {
      const value = scale * (vector[at] ?? 0) - (centre[at] ?? 0);
      values[at] = value;
      squares += value * value;
    }
    values.fill(0, centre.length);
    for (let round = 0; round < MIXING_ROUNDS; round++) this.rotate(round);
    return Math.sqrt(squares);
  }

  private rotate(round: number): void {
    this.kernels.rotate(0, 4 * this.width * (1 + round), this.width);
  }
}
