import { expect, test } from "vitest";
import { OPENING, proseSectionAt } from "../../../src/core/notes/prose-sections";

const NOTE = "# Title\n\nFirst words\n\n## One\n\nInside one\n\n## Two\n\nInside two\n\n";

test.each([
  ["First", OPENING],
  ["## One", "One"],
  ["Inside one", "One"],
  ["## Two", "Two"],
])("the cursor at %s is in %s", (text, name) => {
  expect(proseSectionAt(NOTE, NOTE.indexOf(text))?.name).toBe(name);
});

test("the cursor past the text is in the last passage, and an empty note has none", () => {
  expect(proseSectionAt(NOTE, NOTE.length)?.name).toBe("Two");
  expect(proseSectionAt("", 0)).toBeUndefined();
});
