import { expect, test } from "vitest";
import { OPENING, passageAt } from "../../../src/core/notes/passages";

const NOTE = "# Title\n\nFirst words\n\n## One\n\nInside one\n\n## Two\n\nInside two\n\n";

test.each([
  ["First", OPENING],
  ["## One", "One"],
  ["Inside one", "One"],
  ["## Two", "Two"],
])("the cursor at %s is in %s", (text, name) => {
  expect(passageAt(NOTE, NOTE.indexOf(text))?.name).toBe(name);
});

test("the cursor past the text is in the last passage, and an empty note has none", () => {
  expect(passageAt(NOTE, NOTE.length)?.name).toBe("Two");
  expect(passageAt("", 0)).toBeUndefined();
});
