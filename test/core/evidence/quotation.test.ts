import fc from "fast-check";
import { expect, test } from "vitest";
import { findQuotation } from "../../../src/core/evidence/quotation";

const TEXT =
  "It is impossible to reach **absolute zero**.\r\nKelvin’s “scale” starts\tthere , at 2*3 degrees. " +
  "热量是因温差而传递的能量。The cafe\u0301 is now here today.";

test.each([
  ["reach absolute zero. kelvin's", "reach **absolute zero**.\r\nKelvin’s"],
  ['"Kelvin\'s "scale" starts there, at"', "Kelvin’s “scale” starts\tthere , at"],
  ["因温差而 传递的能量", "因温差而传递的能量"],
  ["the café is now here", "The cafe\u0301 is now here"],
])("%s is found in the source's own wording", (quote, found) => {
  expect(findQuotation(quote, TEXT)).toBe(found);
});

test.each([
  ["another word", "impossible to attain absolute zero"],
  ["a word left out", "It is impossible ... absolute zero"],
  ["the end of a word", "possible to reach absolute zero"],
  ["the start of a word", "It is impossible to reach abs"],
  ["two words run together", "The café is nowhere today"],
  ["two numbers run together", "starts there, at 23 degrees"],
  ["too short", "to reach"],
  ["too short in Chinese", "能量"],
  ["marks alone", '** "" __ ** "" __ ** "" __'],
])("%s is no quotation", (_, quote) => {
  expect(findQuotation(quote, TEXT)).toBeNull();
});

test("any long run of whole words is found, and what comes back is part of the text", () => {
  const word = fc.stringMatching(/^[a-zA-Zİß0-9]{4,9}$/);
  const words = fc.array(word, { minLength: 3 });
  fc.assert(
    fc.property(words, words, (before, quoted) => {
      const text = [...before, ...quoted].join("\n ");
      expect(text).toContain(findQuotation(quoted.join(" "), text) ?? "\0");
    }),
  );
});
