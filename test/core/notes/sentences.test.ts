import fc from "fast-check";
import { expect, test } from "vitest";
import { noteSentences, plainText, sentencesOf } from "../../../src/core/notes/sentences";

const texts = (sentences) => sentences.map(({ text }) => text);

test.each([
  [["Dr. J. R. Smith paid $3.50 in the U.S. Senate, e.g. twice.", "He left!", "“Why?”", "So."]],
  [["See [[St. Louis. A city]] and `a. B` today.", "It is **big.**", "It grew.[^1]", "It fell."]],
  [["热量是能量。", "它会传递！", "对吗？"]],
])("%j are told apart", (sentences) => {
  expect(texts(sentencesOf(sentences.join(" ")))).toEqual(sentences);
});

test("sentences stand where they say, lose no word and are never too long", () => {
  const piece = fc.constantFrom("Word ", "x".repeat(700), ". ", "。", "[[", "]]", "$", "`", "\n");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const paragraph = pieces.join("");
      const sentences = sentencesOf(paragraph);
      for (const { text, start } of sentences) {
        expect(paragraph.startsWith(text, start) && text.length <= 1000).toBe(true);
      }
      expect(texts(sentences).join("").replace(/\s/g, "")).toBe(paragraph.replace(/\s/g, ""));
    }),
  );
});

test("a note's sentences are its prose: no properties, headings, code or comments", () => {
  const note = [
    "---\ntitle: Not this.\n---\n# Nor this",
    "One %%private. Words%% here. <!-- Hidden too. -->",
    "%%\n\nA private paragraph.\n\n%%",
    "```\nCode is not prose.\n```",
    "> [!note] Title\n> Two is\n> quoted.",
    "- [x] **Three** has a [[Folder/Link]], an [[a|alias]] and [a site](https://a.example/(b)). ^id",
    "| Head |\n|---|\n| Four is 100%% sure |",
  ].join("\n\n");
  expect(texts(noteSentences(note)).map(plainText).filter(Boolean)).toEqual([
    "One here.",
    "Two is quoted.",
    "Three has a Link, an alias and a site.",
    "Four is 100%% sure",
  ]);
});
