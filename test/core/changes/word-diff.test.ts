import fc from "fast-check";
import { expect, test } from "vitest";
import { wordDiff } from "../../../src/core/changes/word-diff";

const changed = (spans) => spans.filter((span) => span.isChanged).map((span) => span.text);
const whole = (spans) => spans.map((span) => span.text).join("");

test("each side reads exactly as its text", () => {
  const text = fc.string({
    unit: fc.constantFrom("heat", "flows", " ", " ", "\n", "热", "😀", "."),
  });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { removed, added } = wordDiff(before, after);
      expect([whole(removed), whole(added)]).toEqual([before, after]);
    }),
  );
});

test.each([
  [
    "Heat flows very fast downhill.",
    "Heat flows rather slowly downhill.",
    "very fast",
    "rather slowly",
  ],
  ["热量从高温物体流出。", "热量从低温物体流出。", "高", "低"],
])("only the words that differ are marked: %s", (before, after, gone, come) => {
  const { removed, added } = wordDiff(before, after);
  expect([changed(removed), changed(added)]).toEqual([[gone], [come]]);
});

test("a rewrite gets no marks", () => {
  const { removed, added } = wordDiff("Heat flows downhill.", "Nothing common remains!");
  expect(changed([...removed, ...added])).toEqual([]);
});
