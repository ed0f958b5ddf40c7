import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeText } from "../../../src/core/changes/merge-text";
import { arbitraryText } from "./arbitraries";

const linesOf = (text) => text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

/** `base` with some lines dropped and new ones put in, each of which starts with `mark`. */
const editOf = (base: string, mark: string) =>
  fc.array(fc.tuple(fc.nat(10), fc.nat(2), fc.boolean()), { maxLength: 3 }).map((splices) => {
    const lines = base.split("\n");
    for (const [index, [at, dropped, adds]] of splices.entries()) {
      lines.splice(at, dropped, ...(adds ? [`${mark} ${index}`] : []));
    }
    return lines.join("\n");
  });

const threeTexts = arbitraryText.chain((base) =>
  fc.record({ base: fc.constant(base), user: editOf(base, "user"), task: editOf(base, "task") }),
);

const added = (text, mark) => linesOf(text).filter((line) => line.startsWith(mark));

test("a line that the user added is lost only to an overlap settled for the task", () => {
  fc.assert(
    fc.property(threeTexts, fc.constantFrom("user", "task"), (texts, prefer) => {
      const { text, overlaps } = mergeText(texts, prefer);
      for (const side of overlaps.length > 0 ? [prefer] : ["user", "task"]) {
        expect(added(text, side)).toEqual(added(texts[side], side));
      }
    }),
    { numRuns: 1_500 },
  );
});

test("a task that changes nothing leaves the user's exact bytes", () => {
  fc.assert(
    fc.property(arbitraryText, arbitraryText, (base, user) => {
      expect(mergeText({ base, task: base, user }, "task")).toEqual({
        text: user,
        overlaps: [],
      });
    }),
    { numRuns: 500 },
  );
});

test("new lines take the line ends and BOM that the user's editor saved", () => {
  const texts = { base: "a\nb\n", task: "a\nb\nc\n", user: "\uFEFFmine\r\na\r\nb\r\n" };
  expect(mergeText(texts, "user")).toEqual({
    text: "\uFEFFmine\r\na\r\nb\r\nc\r\n",
    overlaps: [],
  });
});

test("an overlap is settled by the preference, and the rest is merged either way", () => {
  const texts = { base: "a\nb\nc\nd\ne", task: "A\nb\ntask\nd\ne", user: "a\nb\nuser\nd\nE" };
  const overlaps = [{ user: "user", task: "task" }];
  expect(mergeText(texts, "user")).toEqual({ text: "A\nb\nuser\nd\nE", overlaps });
  expect(mergeText(texts, "task")).toEqual({ text: "A\nb\ntask\nd\nE", overlaps });
});
