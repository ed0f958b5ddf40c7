import fc from "fast-check";
import { bodySchema } from "../../support/built-in-types";

const FRAGMENTS = [
  ...["\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "\t", "    ", "a", "word", "热", "\0", "\u2028"],
  ...[
    "# ",
    "## Verification",
    "## Definition",
    "---",
    "===",
    "***",
    "> ",
    "- ",
    "1. ",
    "|",
    "|-|-|",
  ],
  ...["`", "``", "```", "~~~", "```dataviewjs", "dataview", "$", "$$", "$=", "=", "%%", "%", "\\"],
  ...[
    "<script>",
    "</div>",
    "<!--",
    "-->",
    "<",
    "<%",
    "%>",
    "<img src=x>",
    "<obsidian://x>",
    "<1@a.b>",
  ],
  ...[
    "!",
    "[",
    "]",
    "[[",
    "]]",
    "(",
    ")",
    "![",
    "](",
    "]: ",
    ":",
    "**",
    "*",
    '"',
    "`<b>`",
    "$a<b$",
  ],
  ...["https://e.org/a", "javascript:x", "![a](https://e.org/a)", "[a](obsidian://x)", "![[a]]"],
];

/** Text assembled from the pieces of Markdown that do something. */
export const hostileText = fc
  .array(fc.constantFrom(...FRAGMENTS), { maxLength: 16, size: "max" })
  .map((pieces) => pieces.join(""));

export const plainText = fc
  .array(
    fc.constantFrom("heat", "C#", "a < b", "热力学", "(in part)", "$x^2$", "key: value", "end."),
    {
      minLength: 1,
      maxLength: 5,
    },
  )
  .map((words) => words.join(" "));

export function valueOf(schema, text) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.items) return fc.array(valueOf(schema.items, text), { maxLength: 3 });
  if (!schema.properties) return text;
  const members = Object.entries(schema.properties).map(([key, s]) => [key, valueOf(s, text)]);
  return fc.record(Object.fromEntries(members), { noNullPrototype: true });
}

export const bodyOf = (type, text) => valueOf(bodySchema(type), text);

export const sampleBody = (type) => fc.sample(bodyOf(type, plainText), 1)[0];
