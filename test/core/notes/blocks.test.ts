import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksOf } from "../../../src/core/notes/blocks";
import { withDistinctLabels } from "../../../src/core/notes/labels";
import { hostileText } from "./arbitraries";

const NOTE = `---
a: b
---
# Title

Text %%a comment

that goes on%% here.

- One
  - Nested
- Two

| A |
| - |
| 1 |

^table

> [!note] Hot
> Careful.
>
> $$
> x
> $$

[^1]: A note.

    It goes on.
[site]: https://example.com
`;

test.each(["\n", "\r\n", "\r"])("a note with %j line ends is read as its blocks", (lineEnd) => {
  const blocks = blocksOf(`\uFEFF${NOTE.replaceAll("\n", lineEnd)}`);
  expect(blocks.map(({ kind, line, parent, text }) => [kind, line, parent?.line, text])).toEqual([
    ["properties", 1, undefined, "---\na: b\n---"],
    ["heading", 4, undefined, "# Title"],
    ["paragraph", 6, undefined, "Text %%a comment\n\nthat goes on%% here."],
    ["item", 10, undefined, "- One"],
    ["item", 11, 10, "  - Nested"],
    ["item", 12, undefined, "- Two"],
    ["table-head", 14, undefined, "| A |\n| - |"],
    ["row", 16, 14, "| 1 |"],
    ["block-id", 18, 14, "^table"],
    ["callout-title", 20, undefined, "> [!note] Hot"],
    ["paragraph", 21, 20, "> Careful."],
    ["math", 23, 20, "> $$\n> x\n> $$"],
    ["footnote", 27, undefined, "[^1]: A note.\n\n    It goes on."],
    ["definition", 30, undefined, "[site]: https://example.com"],
  ]);
});

test("the blocks are in order, and no word of any text lies outside them", () => {
  fc.assert(
    fc.property(fc.array(hostileText, { maxLength: 4 }), (parts) => {
      const text = parts.join("\n");
      const blocks = blocksOf(text);
      const gaps = [...blocks, { start: text.length }].map(({ start }, index) => {
        expect(start).toBeGreaterThanOrEqual(blocks[index - 1]?.end ?? 0);
        return text.slice(blocks[index - 1]?.end ?? 0, start);
      });
      expect(gaps.join("")).toMatch(/^[\s>]*$/);
    }),
    { numRuns: 1_000 },
  );
});

test("labels that two texts use for different things are told apart", () => {
  const first = "A[^1] [x][r]. ^id\n\n[^1]: One.\n[r]: https://a.example";
  const second =
    "B[^1][^2] [y][r], [r] and `[^1]`, [[#^id]]. ^id\n\n[^1]: Two.\n[r]: https://b.example";
  expect(withDistinctLabels([first, second, first])).toEqual([
    first,
    "B[^1-2][^2] [y][r-2], [r][r-2] and `[^1]`, [[#^id-2]]. ^id-2\n\n[^1-2]: Two.\n[r-2]: https://b.example",
    first,
  ]);
});
