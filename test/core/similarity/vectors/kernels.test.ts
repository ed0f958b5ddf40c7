import { afterEach, expect, test, vi } from "vitest";
import { wasmBytes } from "../../../../src/core/similarity/vectors/kernels.generated";
import { closestPairs } from "../../../../src/core/similarity/vectors/pair-search";
import { plainEngine } from "../../../../src/core/similarity/vectors/plain-kernels";
import { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";
import { allPairs, sketchOf } from "./all-pairs";
import { clustered } from "./clustered";
import { ENGINES, setOf } from "./engines";

afterEach(() => vi.unstubAllGlobals());

/** Includes what the filter kept, since a difference there seldom shows in the pairs. */
function everythingFrom(set) {
  const sketch = sketchOf(set);
  const codes = new Uint16Array(32);
  sketch.projector.code(0, codes);
  return {
    codes,
    kept: [0.3, 0.6, 0.9].map((at) => sketch.kept.slice(0, sketch.sift(0, 1, sketch.size, at))),
    nearest: set.nearest("7", Infinity),
    all: [...allPairs(set, 0.8)],
    byBuckets: [...closestPairs(set, 0.2, 3, 0)],
  };
}

test.each([
  [128, 0],
  [250, 0.7],
  [384, 0],
  [1000, 0.7],
  [3072, 0],
])("both engines agree exactly in %i dimensions at mean cosine %d", (dimension, meanCosine) => {
  const vectors = clustered(203, dimension, meanCosine);
  const [fast, plain] = ENGINES.map(([, engine]) => everythingFrom(setOf(vectors, engine)));
  expect(fast.all.flat().length).toBeGreaterThan(0);
  expect(fast).toEqual(plain);
});

test("WebAssembly is used where it runs, and is small enough to compile on a main thread", () => {
  expect(new VectorSet(128).table.engine).not.toBe(plainEngine);
  expect(wasmBytes.length).toBeLessThan(4096);
});

test.each([
  ["absent", undefined],
  [
    "unable to compile the module",
    {
      Module: function () {
        throw new Error("invalid value type 'Simd128'");
      },
    },
  ],
])("plain JavaScript is used where WebAssembly is %s", (_, replacement) => {
  vi.stubGlobal("WebAssembly", replacement);
  expect(new VectorSet(128).table.engine).toBe(plainEngine);
});
