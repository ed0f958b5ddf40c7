import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterPairs } from "../../../src/core/similarity/clusters";

const ruledBy = (isDistinct) => ({ isDistinct, kindOf: String });
const membersOf = (clusters) => clusters.map(({ members }) => members.join(""));
const pairsOf = (...names) => names.map(([a, b]) => ({ a, b, score: 0.95 }));

test("notes that all match form one cluster, and weak pairs none", () => {
  const pairs = [...pairsOf("ab", "ac", "bc", "ad", "bd", "cd"), { a: "d", b: "e", score: 0.89 }];
  expect(membersOf(clusterPairs(pairs, 0.9))).toEqual(["abcd"]);
});

test("a chain is cut into small clusters", () => {
  expect(membersOf(clusterPairs(pairsOf("ab", "bc", "cd", "de", "ef", "fg", "gh"), 0.9))).toEqual([
    "abc",
    "def",
    "gh",
  ]);
});

test("a third note does not rejoin two that were ruled distinct", () => {
  const isDistinct = (a, b) => a === "c" && b === "a";
  expect(membersOf(clusterPairs(pairsOf("ab", "bc", "ac"), 0.9, ruledBy(isDistinct)))).toEqual([
    "ab",
  ]);
});

test("among copies, the rulings are consulted a few times for each", () => {
  const notes = Array.from({ length: 2000 }, (_, at) => `${at < 1000 ? "a" : "b"}${at}`);
  const copies = notes
    .slice(1)
    .map((b, at) => ({ a: notes[at], b, score: 0.98, reasons: [{ kind: "same-text" as const }] }));
  let asked = 0;
  const clusters = clusterPairs(copies, 0.9, {
    isDistinct: (a, b) => (asked++, a[0] !== b[0]),
    kindOf: (note) => note[0],
  });
  expect(clusters.map(({ members }) => members.length)).toEqual([1000, 1000]);
  expect(asked).toBeLessThan(4 * notes.length);
});

test("clusters are disjoint, respect every ruling and ignore the order of pairs", () => {
  const ends = fc.subarray([..."abcdefg"], { minLength: 2, maxLength: 2 });
  const pair = fc
    .tuple(ends, fc.constantFrom(0.5, 0.9, 0.95, 1))
    .map(([[a, b], score]) => ({ a, b, score }));
  const arbitraryPairs = fc.uniqueArray(pair, {
    selector: ({ a, b }) => a + b,
    maxLength: 21,
    size: "max",
  });
  fc.assert(
    fc.property(arbitraryPairs, fc.array(ends, { maxLength: 4 }), (pairs, rulings) => {
      const isDistinct = (a, b) => rulings.some((ruling) => ruling.join("") === a + b);
      const clusters = clusterPairs(pairs, 0.9, ruledBy(isDistinct));
      const all = clusters.flatMap(({ members }) => members);
      expect(new Set(all).size).toBe(all.length);
      for (const { members } of clusters) {
        expect(rulings.filter((ruling) => ruling.every((note) => members.includes(note)))).toEqual(
          [],
        );
      }
      expect(clusterPairs([...pairs].reverse(), 0.9, ruledBy(isDistinct))).toEqual(clusters);
    }),
  );
});
