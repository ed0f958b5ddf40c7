import { plainEngine } from "../../../../src/core/similarity/vectors/plain-kernels";
import { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";
import { wasmEngine } from "../../../../src/core/similarity/vectors/wasm-kernels";

export const ENGINES = [
  ["WebAssembly", wasmEngine()],
  ["plain JavaScript", plainEngine],
];

/** Keyed by index. */
export function setOf(vectors, engine = undefined) {
  const set = new VectorSet(vectors[0].length, engine);
  vectors.forEach((vector, index) => set.set(`${index}`, vector));
  return set;
}
