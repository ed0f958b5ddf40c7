import { GFM, parser } from "@lezer/markdown";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inertLine, inertText } from "../../../src/core/notes/inert-text";
import { splitSections } from "../../../src/core/notes/sections";
import { hostileText } from "./arbitraries";

const LIVE_NODE = /Heading[12]|HTML|Comment|Processing|Image|LinkReference/;

const isDestination = (url) => url.parent.getChildren("LinkMark").length === 4;

/** Judged by a parser that knows none of our extensions. */
function liveSyntaxIn(markdown) {
  const found = [];
  parser
    .configure(GFM)
    .parse(markdown)
    .iterate({
      enter({ name, from, to, node }) {
        const source = markdown.slice(from, to);
        if (
          LIVE_NODE.test(name) ||
          (name === "URL" && isDestination(node) && /^<?(?!https?:)[a-z]+:/.test(source)) ||
          (name === "CodeInfo" && source.includes("dataview")) ||
          (name === "InlineCode" && /^`+\s*\$?=/.test(source))
        ) {
          found.push(name);
        }
      },
    });
  return markdown.includes("<%") ? [...found, "Templater"] : found;
}

test("nothing live is left, and the next section survives", () => {
  fc.assert(
    fc.property(hostileText, hostileText, (a, b) => {
      const note = `${inertText(a)}\n\nEnd.\n\n- x ${inertLine(a)}: ${inertLine(b)}\n\n`;
      expect(liveSyntaxIn(note)).toEqual([]);
      expect(splitSections(`${note}## Next\n\n%%\n$$`).map((s) => s.heading)).toEqual(["Next"]);
      expect(inertText(inertText(a))).toBe(inertText(a));
    }),
    { numRuns: 2000 },
  );
});
