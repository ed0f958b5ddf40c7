import { expect, test } from "vitest";
import {
  echoedOpenings,
  hasSaidEnough,
  owesItsStop,
} from "../../../../src/hosts/cli/embedded/open-field.mts";

const role = { type: "string", description: "What it does.", maxLength: 40 };
const kind = { type: "string", description: "Up or down.", enum: ["Up", "Down"] };
const schema = {
  type: "object",
  properties: {
    uses: { type: "array", description: "Where it helps.", items: { type: "string" } },
    parts: { type: "array", items: { type: "object", properties: { role, kind } } },
  },
};

test.each([
  ['{"uses": ["', ["Where", "where"]],
  ['{"uses": [], "parts": [{"role": "', ["What", "what"]],
  ['{"uses": ["Engines', []],
  ['{"uses": [], "parts": [{"role": "Fuel", "kind": "', []],
])("after %s the words to avoid are %j", (reply, words) => {
  expect(echoedOpenings(schema, reply)).toEqual(words);
});

test.each([
  ["It feeds the flame with air.", true],
  ["它不断地为火焰供给空气，使燃烧得以持续下去。", true],
  ["It burns.", false],
  ["It feeds the flame with", false],
  ["It feeds the flame at 3.", false],
  ["It feeds the flame, e.g.", false],
  ["It feeds the flame by $a \\\\cdot b.", false],
  ['It feeds the flame with air."', false],
])("a text that has come to %j is made to end: %s", (text, ends) => {
  expect(hasSaidEnough(schema, `{"uses": ["A {b}"], "parts": [{"role": "${text}`)).toBe(ends);
});

test.each([
  ["always", "It feeds", true],
  ["always", "It feeds the flame.", false],
  ["unless-label", "Dry wood", false],
  ["unless-label", "It feeds the flame with", true],
  [undefined, "It feeds the flame with", false],
])("a text that is closed %s, at %j, must go on: %s", (closed, text, goesOn) => {
  const properties = { role: { ...role, closed } };
  expect(owesItsStop({ type: "object", properties }, `{"role": "${text}`)).toBe(goesOn);
});
