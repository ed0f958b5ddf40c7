import { expect, test } from "vitest";
import { passagesOf } from "../../../src/core/search/passages";

test("a passage has its heading and place, and nothing hidden", () => {
  const note =
    "---\ntitle: T\n---\nOpening %%secret%% words.\n\n## Rule\n\nIt is:\n\n$$\nx\n$$\n\n[^1]: A source.\n";
  expect(passagesOf("a.md", note).map(({ heading, line, text }) => [heading, line, text])).toEqual([
    [null, 4, "Opening  words."],
    ["Rule", 8, "It is:\n\n$$\nx\n$$"],
  ]);
});
