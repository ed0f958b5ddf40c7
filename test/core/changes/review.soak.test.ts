import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksOf, withHunks } from "../../../src/core/changes/review";
import { hostileText } from "../notes/arbitraries";

const edit = (before: string, after: string) => ({ path: "A.md", before, after });
const taking = (before: string, after: string, ...positions: number[]) =>
  withHunks(edit(before, after), new Set(positions)).after;

test("between any two texts, no choice gives the first and every choice gives the second's lines", () => {
  const note = fc.array(hostileText, { maxLength: 4 }).map((parts) => parts.join("\n\n"));
  const linesOf = (text) => text.split(/[\r\n]/).filter((line) => /[^\s>]/.test(line));
  fc.assert(
    fc.property(note, note, note, (shared, one, other) => {
      const [before, after] = [`${one}\n\n${shared}`, `${shared}\n\n${other}`];
      expect(taking(before, after)).toBe(before);
      expect(linesOf(taking(before, after, ...hunksOf(edit(before, after)).keys()))).toEqual(
        linesOf(after),
      );
    }),
    { numRuns: 500 },
  );
});
