import type { KernelMaker } from "./kernels";
import { plainEngine } from "./plain-kernels";
import { quantize } from "./quantize";
import { SPARE_ROW, VectorTable } from "./vector-table";
import { wasmEngine } from "./wasm-kernels";

/** Floats are quantized on the way in, and need not be normalized. */
export type Vector = Float32Array | Int8Array;

export type Neighbour = Readonly<{ key: string; cosine: number }>;

const FIRST_CAPACITY = 256;
/** Short runs let the floor of a search rise early, after which few rows leave the kernel. */
const ROWS_A_RUN = 128;

const bestFirst = (a: Neighbour, b: Neighbour): number =>
  b.cosine - a.cosine || (a.key < b.key ? -1 : 1);

/** Vectors of one dimension, by key. A wrong dimension or an unknown key is a `RangeError`. */
export class VectorSet {
  private rows: VectorTable;
  private readonly keyByRow: string[] = [];
  private readonly rowByKey = new Map<string, number>();
  private changes = 0;

  constructor(
    readonly dimension: number,
    engine: KernelMaker = wasmEngine() ?? plainEngine,
  ) {
    if (!Number.isInteger(dimension) || dimension < 1) {
      throw new RangeError(`A vector cannot have ${dimension} dimensions`);
    }
    this.rows = new VectorTable(dimension, FIRST_CAPACITY, engine);
  }

  /** For searches to read, until the next change. Its rows are in the order of `keys()`. */
  get table(): VectorTable {
    return this.rows;
  }

  get size(): number {
    return this.keyByRow.length;
  }

  /** Rises with every change. */
  get revision(): number {
    return this.changes;
  }

  keys(): string[] {
    return [...this.keyByRow];
  }

  has(key: string): boolean {
    return this.rowByKey.has(key);
  }

  /** Adds or replaces. */
  set(key: string, vector: Vector): void {
    const row = this.rowByKey.get(key) ?? this.size;
    if (row === this.rows.capacity) this.rows = this.rows.doubled();
    this.rows.write(row, this.bytesOf(vector));
    this.keyByRow[row] = key;
    this.rowByKey.set(key, row);
    this.changes++;
  }

  cosine(a: string, b: string): number {
    this.rows.scoreRange(this.rowOf(a), this.rowOf(b), 1, -Infinity);
    return this.rows.hitCosine(0);
  }

  /**
   * The `count` closest at or above `threshold`, best first and equals by key. Every vector is
   * compared. A key is not its own neighbour.
   */
  nearest(query: Vector | string, count: number, threshold = -Infinity): Neighbour[] {
    const { rows, size } = this;
    const own = typeof query === "string" ? this.rowOf(query) : SPARE_ROW;
    if (typeof query !== "string") rows.write(SPARE_ROW, this.bytesOf(query));
    let found: Neighbour[] = [];
    let floor = threshold;
    for (let first = 0; first < size; first += ROWS_A_RUN) {
      const hits = rows.scoreRange(own, first, Math.min(ROWS_A_RUN, size - first), floor);
      for (let hit = 0; hit < hits; hit++) {
        const row = rows.hitRow(hit);
        const cosine = rows.hitCosine(hit);
        if (cosine < floor || row === own) continue;
        found.push({ key: this.keyByRow[row] ?? "", cosine });
        if (found.length <= 2 * count) continue;
        found = found.sort(bestFirst).slice(0, count);
        floor = found.at(-1)?.cosine ?? Infinity;
      }
    }
    return found.sort(bestFirst).slice(0, count);
  }

  private rowOf(key: string): number {
    const row = this.rowByKey.get(key);
    if (row === undefined) throw new RangeError(`No vector has the key ${key}`);
    return row;
  }

  private bytesOf(vector: Vector): Int8Array {
    if (vector.length !== this.dimension) {
      throw new RangeError(`A vector has ${vector.length} dimensions, not ${this.dimension}`);
    }
    return vector instanceof Int8Array ? vector : quantize(vector);
  }
}
