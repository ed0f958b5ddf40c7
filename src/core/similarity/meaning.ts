import { closestPairs } from "./vectors/pair-search";
import { VectorSet } from "./vectors/vector-set";

/** The vectors of some notes, in a form that is cheap to hand to a worker. */
export interface PackedVectors {
  readonly notes: Uint32Array;
  /** One vector after another, in the order of `notes`. */
  readonly bytes: Int8Array;
}

/** Null when no note has a vector. */
export function packVectors(byNote: readonly (Int8Array | undefined)[]): PackedVectors | null {
  const notes = Uint32Array.from(byNote.keys()).filter((note) => byNote[note] !== undefined);
  const dimension = byNote[notes[0] ?? 0]?.length;
  if (dimension === undefined) return null;
  const bytes = new Int8Array(notes.length * dimension);
  notes.forEach((note, row) => bytes.set(byNote[note] ?? [], row * dimension));
  return { notes, bytes };
}

const SAMPLED_PAIRS = 2000;
/** With fewer notes, most pairs may be duplicates, and so no guide to what is usual. */
const FEW_NOTES = 5;
const USUAL_COSINE_AMONG_FEW = 0.5;
/** Less close than this, meaning alone makes no candidate. */
const MIN_CLOSENESS = 0.45;

/**
 * Closeness in meaning, on a scale that holds for any model: 0 is the vault's usual pair, which some
 * models put at a cosine of 0.1 and others at 0.8, and 1 is the same meaning.
 */
export class Meaning {
  private readonly set: VectorSet;
  private readonly usualCosine: number;

  constructor({ notes, bytes }: PackedVectors) {
    const dimension = bytes.length / notes.length;
    this.set = new VectorSet(dimension);
    notes.forEach((note, row) => {
      this.set.set(String(note), bytes.subarray(row * dimension, (row + 1) * dimension));
    });
    const median = this.medianCosine(notes);
    this.usualCosine = Math.min(median, notes.length < FEW_NOTES ? USUAL_COSINE_AMONG_FEW : 0.99);
  }

  /** Null unless both notes have a vector. */
  closeness(a: number, b: number): number | null {
    if (!this.set.has(String(a)) || !this.set.has(String(b))) return null;
    return Math.max(
      0,
      (this.set.cosine(String(a), String(b)) - this.usualCosine) / (1 - this.usualCosine),
    );
  }

  nearest(note: number, count: number, minCloseness = MIN_CLOSENESS): number[] {
    if (!this.set.has(String(note))) return [];
    return this.set
      .nearest(String(note), count, this.cosineAt(minCloseness))
      .map(({ key }) => Number(key));
  }

  /** What `nearest` gives for every note, but much sooner, in slices of a few milliseconds. */
  *allNearest(count: number): Generator<(readonly [number, number])[], void, void> {
    for (const pairs of closestPairs(this.set, this.cosineAt(MIN_CLOSENESS), count)) {
      yield pairs.map(({ a, b }) => [Number(a), Number(b)]);
    }
  }

  private cosineAt(closeness: number): number {
    return this.usualCosine + closeness * (1 - this.usualCosine);
  }

  /** Irrational steps spread the sample evenly, and alike in every run. */
  private medianCosine(notes: Uint32Array): number {
    const pick = (step: number, turn: number): number =>
      notes[Math.floor(((step * turn) % 1) * notes.length)] ?? 0;
    const cosines: number[] = [];
    for (let turn = 0; turn < SAMPLED_PAIRS; turn++) {
      const [a, b] = [pick(Math.SQRT2, turn), pick(Math.PI, turn)];
      if (a !== b) cosines.push(this.set.cosine(String(a), String(b)));
    }
    return cosines.sort((x, y) => x - y)[cosines.length >> 1] ?? 0;
  }
}
