import { afterEach, expect, test, vi } from "vitest";
import { wasmBytes } from "../../../../src/core/similarity/vectors/kernels.generated";
import { PairSearch } from "../../../../src/core/similarity/vectors/pair-search";
import { plainEngine } from "../../../../src/core/similarity/vectors/plain-kernels";
import { Sketch } from "../../../../src/core/similarity/vectors/sketch";
import { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";
import { clustered } from "./clustered";
import { ENGINES, setOf } from "./engines";

afterEach(() => vi.unstubAllGlobals());

/** Includes what the filter kept, since a difference there seldom shows in the pairs. */
function everythingFrom(set) {
  const building = Sketch.of(set);
  let step = building.next();
  while (!step.done) step = building.next();
  const sketch = step.value;
  const codes = new Uint16Array(32);
  sketch.projector.code(0, codes);
  return {
    codes,
    kept: [0.3, 0.6, 0.9].map((at) => sketch.kept.slice(0, sketch.sift(0, 1, sketch.size, at))),
    nearest: set.nearest("7", Infinity),
    all: [...new PairSearch(set).allPairs(0.8)],
    byBuckets: [...new PairSearch(set, 0).closestPairs(0.2, 3)],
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
