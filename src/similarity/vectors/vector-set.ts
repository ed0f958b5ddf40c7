import { quantize } from "./quantize";

/** Floats of any length are quantized on the way in. */
export type Vector = Float32Array | Int8Array;

export type Neighbour = Readonly<{ key: string; cosine: number }>;

const dot = (a: Int8Array, b: Int8Array): number =>
  a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
const cosineOf = (a: Int8Array, b: Int8Array): number =>
  dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);

/** Vectors of one dimension, by key. A wrong dimension or an unknown key is a `RangeError`. */
export class VectorSet {
  private readonly vectors = new Map<string, Int8Array>();

  constructor(readonly dimension: number) {}

  get size(): number {
    return this.vectors.size;
  }

  keys(): string[] {
    return [...this.vectors.keys()];
  }

  has(key: string): boolean {
    return this.vectors.has(key);
  }

  /** Adds or replaces. */
  set(key: string, vector: Vector): void {
    this.vectors.set(key, this.bytesOf(vector).slice());
  }

  delete(key: string): void {
    this.vectors.delete(key);
  }

  cosine(a: string, b: string): number {
    return cosineOf(this.bytesOf(a), this.bytesOf(b));
  }

  /** The `count` closest at or above `threshold`, best first. A key is not its own neighbour. */
  nearest(query: Vector | string, count: number, threshold = -1): Neighbour[] {
    const bytes = this.bytesOf(query);
    return [...this.vectors]
      .map(([key, vector]) => ({ key, cosine: cosineOf(bytes, vector) }))
      .filter(({ key, cosine }) => key !== query && cosine >= threshold)
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, count);
  }

  private bytesOf(query: Vector | string): Int8Array {
    const vector = typeof query === "string" ? this.vectors.get(query) : query;
    if (vector?.length !== this.dimension) throw new RangeError("Not a vector of this set");
    return vector instanceof Int8Array ? vector : quantize(vector);
  }
}
