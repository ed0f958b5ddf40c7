import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, PARSERS, PIECES } from "./parsers";

const run = fc
  .tuple(fc.constantFrom(...PIECES), fc.constantFrom(1, 1, 1, 2, 40, 300))
  .map(([piece, count]) => piece.repeat(count));
const anyText = fc.array(run, { maxLength: 20 }).map((runs) => runs.join(""));

test.each(Object.keys(PARSERS))("no text crashes the parser of %s", (name) => {
  fc.assert(
    fc.property(anyText, (text) => void expect(() => attempt(PARSERS[name], text)).not.toThrow()),
    { numRuns: 200 },
  );
});
