import fc from "fast-check";
import { expect, test } from "vitest";
import { passagesOf } from "../../../src/core/search/passages";

const textsOf = (note: string) => passagesOf("a.md", note).map(({ text }) => text);
const prose = (sentences: number, word = "Heat") =>
  Array.from(
    { length: sentences },
    (_, n) => `${word} flows from body number ${n} to the next.`,
  ).join(" ");

const NOTE = `---
title: T
---
Opening %%secret%% words.<!-- secret

## secret -->

## The rule %%secret%% ##

It is:

$$
x
$$

[^1]: A secret source.

Underlined
----------

| a | b |
|---|---|
| 1 | 2 |

## Verification

<!-- checked text: ab12 -->
- **Supported** · 2026-01-01T00:00Z · A secret claim.
`;

test("a passage has its heading and line, and nothing that is hidden", () => {
  expect(passagesOf("a.md", NOTE).map(({ heading, line, text }) => [heading, line, text])).toEqual([
    [null, 4, "Opening  words."],
    ["The rule", 10, "It is:\n\n$$\nx\n$$"],
    ["Underlined", 21, "| a | b |\n|---|---|\n| 1 | 2 |"],
  ]);
});

test("line ends and a byte order mark move only the offsets", () => {
  const withoutOffsets = (note: string) =>
    passagesOf("a.md", note).map((passage) => ({ ...passage, start: 0, end: 0 }));
  expect(withoutOffsets(`\uFEFF${NOTE.replaceAll("\n", "\r\n")}`)).toEqual(withoutOffsets(NOTE));
});

test("short blocks are joined, and whole paragraphs are not", () => {
  expect(textsOf(`One.\n\nTwo.\n\n${prose(10)}\n\n${prose(10, "Work")}`)).toEqual([
    `One.\n\nTwo.\n\n${prose(10)}`,
    prose(10, "Work"),
  ]);
});

test("a very long paragraph is split at sentences", () => {
  const texts = textsOf(prose(100));
  expect(texts.length).toBeGreaterThan(2);
  expect(texts.join(" ")).toBe(prose(100));
  for (const text of texts) expect(text).toMatch(/^Heat .{500,1500}\.$/);
});

test.each([
  ["code", `\`\`\`js\n${"const x = 1;\n\n".repeat(150)}\`\`\``],
  ["a formula", `$$\n${"x + y \\\\\n".repeat(200)}$$`],
  ["a table", `| a | b |\n|---|---|${"\n| one | two |".repeat(150)}`],
])("%s stays whole, with its lead-in", (_, block) => {
  expect(textsOf(`${prose(10)}\n\n${block}`)).toEqual([`${prose(10)}\n\n${block}`]);
});

test("passages lie in order where they say, are never huge, and lose no word", () => {
  const block = fc.oneof(
    fc.integer({ min: 1, max: 90 }).map((count) => prose(count)),
    fc.integer({ min: 1, max: 300 }).map((count) => "- an item\n  - within\n".repeat(count).trim()),
    fc.integer({ min: 1, max: 900 }).map((count) => `~~~\n${"a line\n".repeat(count)}~~~`),
    fc.constantFrom("> [!note] Title\n> Quoted.", "字".repeat(5000), "***"),
  );
  const letters = (text: string) => text.replace(/\P{L}/gu, "");
  fc.assert(
    fc.property(fc.array(block, { maxLength: 6 }), (blocks) => {
      const note = blocks.join("\n\n");
      const passages = passagesOf("a.md", note);
      expect(letters(passages.map(({ text }) => text).join(""))).toBe(letters(note));
      for (const { start, end, line, text } of passages) {
        expect(note.slice(start, end)).toBe(text);
        expect(line).toBe(note.slice(0, start).split("\n").length);
        expect(text.length).toBeLessThanOrEqual(4000);
      }
    }),
    { numRuns: 40 },
  );
});
