import { describe, expect, test } from "vitest";
import { closestPairs } from "../../../../src/core/similarity/vectors/pair-search";
import { VectorSet } from "../../../../src/core/similarity/vectors/vector-set";
import { allPairs } from "./all-pairs";
import { clustered, RandomVectors } from "./clustered";
import { setOf } from "./engines";

const ALWAYS_BUCKETS = 0;

const describePair = ({ a, b, cosine }) => `${a} ${b} ${cosine}`;
const listed = (slices) => [...slices].flat().map(describePair).sort();

/** By scoring every pair. */
function exactPairs(set, threshold, perKey = Infinity) {
  const pairs = set.keys().flatMap((own) =>
    set.nearest(own, perKey, threshold).map(({ key, cosine }) => {
      const [a, b] = [own, key].sort();
      return describePair({ a, b, cosine });
    }),
  );
  return [...new Set(pairs)].sort();
}

/** Also checks that nothing is found twice, or wrongly. */
function recallOf(found, exact) {
  const due = new Set(exact);
  expect(found.filter((pair) => !due.has(pair))).toEqual([]);
  expect(new Set(found).size).toBe(found.length);
  return found.length / exact.length;
}

/** Pairs of vectors at one cosine, otherwise unrelated but for a pull of varying strength. */
function twins(count, cosine, pull = 0) {
  const random = new RandomVectors(384);
  const common = random.direction();
  return Array.from({ length: count }, () => {
    const first = random.near(common, random.uniform(0, pull));
    return [first, random.near(first, cosine)];
  }).flat();
}

describe("all pairs", () => {
  test.each([
    [0.9, 0, 4500],
    [0.6, 0, 1000],
    [0.9, 0.7, 1000],
    [0.8, 0.7, 500],
    [-1, 0, 50],
  ])("at %d, with mean cosine %d, are those of an exact search", (threshold, mean, size) => {
    const set = setOf(clustered(size, 200, mean));
    const found = listed(allPairs(set, threshold));
    expect(recallOf(found, exactPairs(set, threshold))).toBeGreaterThanOrEqual(0.999);
  });

  test.each([0, 0.9])("include those that barely reach, under a pull of %d", (pull) => {
    const set = setOf(twins(2000, 0.902, pull));
    expect(listed(allPairs(set, 0.9)).length).toBeGreaterThanOrEqual(1998);
  });

  test("of many equal vectors come a few at a time", () => {
    const set = setOf(Array(1500).fill(clustered(1, 128)[0]));
    const counts = Array.from(allPairs(set, 1), (pairs) => pairs.length);
    expect(counts.reduce((sum, count) => sum + count)).toBe((1500 * 1499) / 2);
    expect(Math.max(...counts)).toBeLessThan(50_000);
  });
});

describe("closest pairs", () => {
  test.each([1, 5, Infinity])("are each key's best %d, once", (perKey) => {
    const set = setOf(clustered(150, 128));
    const found = listed(closestPairs(set, -1, perKey));
    expect(found).toEqual(exactPairs(set, -1, perKey));
  });

  test.each([
    [0.6, 0.9],
    [0.7, 0.98],
    [0.8, 0.999],
  ])("at a cosine of %d are found by buckets with a recall of %d", (cosine, recall) => {
    const set = setOf(twins(500, cosine));
    const found = listed(closestPairs(set, 0.55, 5, ALWAYS_BUCKETS));
    expect(recallOf(found, exactPairs(set, 0.55))).toBeGreaterThanOrEqual(recall);
  });

  test("stay few among many equal vectors, leave none out, and still hold the others", () => {
    const others = twins(100, 0.9);
    const set = setOf([...others, ...Array(1100).fill(new Float32Array(384).fill(1))]);
    const pairs = [...closestPairs(set, 0.8, 3, ALWAYS_BUCKETS)].flat();
    expect(pairs.length).toBeLessThanOrEqual(3 * set.size);
    expect(new Set(pairs.map(describePair)).size).toBe(pairs.length);
    expect(new Set(pairs.flatMap(({ a, b }) => [a, b])).size).toBe(set.size);
  });

  test("do not depend on the order in which vectors arrived", () => {
    const vectors = clustered(500, 128, 0.7);
    const reversed = new VectorSet(128);
    for (const [index, vector] of [...vectors.entries()].reverse())
      reversed.set(`${index}`, vector);
    const search = (set) => listed(closestPairs(set, 0.7, 4, ALWAYS_BUCKETS));
    expect(search(reversed)).toEqual(search(setOf(vectors)));
  });
});

test.each([0, 1, 2])("%i vectors and two with no direction make no wrong pair", (size) => {
  const set = new VectorSet(128);
  for (const key of ["x", "y"]) set.set(key, new Float32Array(128));
  for (const key of ["a", "b"].slice(0, size)) set.set(key, new Float32Array(128).fill(1));
  const expected = size === 2 ? ["a b 1"] : [];
  expect(listed(allPairs(set, 0))).toEqual(expected);
  expect(listed(closestPairs(set, 0, 5, ALWAYS_BUCKETS))).toEqual(expected);
});

test("other searches may run between slices", () => {
  const set = setOf(clustered(500, 128));
  const search = () => closestPairs(set, 0.5, 5, ALWAYS_BUCKETS);
  const other = allPairs(set, 0.5);
  const slices = Array.from(search(), (pairs) => {
    other.next();
    set.nearest("3", 5);
    return pairs;
  });
  expect(slices.length).toBeGreaterThan(5);
  expect(listed(slices)).toEqual(listed(search()));
});

test("a change ends a running search, and the next one sees it", () => {
  const vectors = clustered(5, 128);
  const set = setOf(vectors);
  const search = () => closestPairs(set, 1, 5);
  const running = search();
  running.next();
  expect(listed(search())).toEqual([]);

  set.set("copy", vectors[2]);
  expect(() => running.next()).toThrow("The set changed");
  expect(listed(search())).toEqual(["2 copy 1"]);
});
