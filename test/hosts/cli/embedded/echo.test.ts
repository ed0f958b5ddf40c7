import { expect, test } from "vitest";
import { echoedOpenings } from "../../../../src/hosts/cli/embedded/echo.mts";

const role = { type: "string", description: "What it does." };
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
