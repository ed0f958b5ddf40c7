import fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices } from "../../../src/core/notes/splices";
import { splicesBetween } from "../../../src/hosts/obsidian/editor-changes";

test("the splices turn any text into any other, and split no character", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "bc", " ", "\n", "熵", "🔥", "🔦") });
  fc.assert(
    fc.property(text, text, (older, newer) => {
      const splices = splicesBetween(older, newer);
      expect(applySplices(older, splices)).toBe(newer);
      expect(splices.filter((splice) => !splice.text.isWellFormed())).toEqual([]);
    }),
  );
});

test("only the words that differ are replaced", () => {
  expect(splicesBetween("Title\n\nTeh water is wet.\n", "Title\n\nThe water is dry.\n")).toEqual([
    { start: 7, end: 10, text: "The" },
    { start: 20, end: 23, text: "dry" },
  ]);
});
