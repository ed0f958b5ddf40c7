import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";
import { clustered, dot } from "./clustered";
import { ENGINES, setOf } from "./engines";

const cosineOf = (a, b) => dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);

describe.each(ENGINES)("a vector set in %s", (_, engine) => {
  test.each([128, 250, 384, 1537, 3072])("keeps cosines to 0.002 in %i dimensions", (dimension) => {
    const vectors = clustered(40, dimension);
    const set = setOf(vectors, engine);
    for (let index = 1; index < vectors.length; index++) {
      const exact = dot(vectors[index - 1], vectors[index]);
      expect(Math.abs(set.cosine(`${index - 1}`, `${index}`) - exact)).toBeLessThan(0.002);
      expect(set.cosine(`${index}`, `${index}`)).toBe(1);
    }
  });

  test("holds what a map holds, through any adding and replacing", () => {
    const vector = fc.int8Array({ minLength: 19, maxLength: 19 });
    const steps = fc.array(fc.tuple(fc.constantFrom(..."abcdefg"), vector));
    fc.assert(
      fc.property(steps, vector, (changes, query) => {
        const set = new VectorSet(19, engine);
        const map = new Map();
        for (const [key, value] of changes) {
          for (const target of [set, map]) target.set(key, value);
        }
        const found = set.nearest(query, Infinity);
        expect(found.map(({ key }) => key).sort()).toEqual([...map.keys()].sort());
        expect([..."abcdefg"].filter((key) => set.has(key))).toEqual(set.keys().sort());
        for (const { key, cosine } of found) {
          expect(cosine).toBeCloseTo(cosineOf(query, map.get(key)), 6);
        }
      }),
    );
  });

  test.each([2, 256, 511, 1030])("finds the nearest of %i as sorting all does", (size) => {
    const set = setOf(clustered(size, 130), engine);
    const sorted = set
      .keys()
      .slice(1)
      .map((key) => ({ key, cosine: set.cosine("0", key) }))
      .sort((a, b) => b.cosine - a.cosine);
    expect(set.nearest("0", 10)).toEqual(sorted.slice(0, 10));
    expect(set.nearest("0", 0)).toEqual([]);

    const { cosine } = sorted[0];
    expect(set.nearest("0", 10, cosine)).toEqual([sorted[0]]);
    expect(set.nearest("0", 10, cosine + 1e-12)).toEqual([]);
  });

  test("takes a query of any length, and orders equals by key", () => {
    const [vector] = clustered(1, 128);
    const set = new VectorSet(128, engine);
    for (const key of "gfedcba") set.set(key, vector);
    const longer = vector.map((value) => 64 * value);
    expect(set.nearest(longer, 2)).toEqual([
      { key: "a", cosine: 1 },
      { key: "b", cosine: 1 },
    ]);
  });

  test.each([0, NaN, Infinity])("finds that a vector of %d resembles nothing", (value) => {
    const set = setOf([...clustered(1, 128), new Float32Array(128).fill(value)], engine);
    expect([set.cosine("0", "1"), set.cosine("1", "1")]).toEqual([0, 0]);
  });

  test("does not overflow on the longest vectors", () => {
    const set = setOf([new Int8Array(3072).fill(-128), new Int8Array(3072).fill(127)], engine);
    expect(set.cosine("0", "1")).toBeCloseTo(-1, 6);
  });
});

test("a wrong dimension or an unknown key is refused, and changes nothing", () => {
  const set = setOf(clustered(2, 128));
  expect(() => set.set("new", new Float32Array(127))).toThrow("127 dimensions, not 128");
  expect(() => set.nearest(new Float32Array(129), 1)).toThrow("129 dimensions, not 128");
  expect(() => set.cosine("0", "absent")).toThrow("No vector has the key absent");
  expect(() => new VectorSet(0)).toThrow(RangeError);
  expect(set.keys()).toEqual(["0", "1"]);
});
