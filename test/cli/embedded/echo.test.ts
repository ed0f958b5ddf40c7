import { expect, test } from "vitest";
import { echoedOpening } from "../../../src/cli/embedded/echo";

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
  ['{"uses": ["', "Where"],
  ['{"uses": [], "parts": [{"role": "', "What"],
  ['{"uses": ["Engines', undefined],
  ['{"uses": [], "parts": [{"role": "Fuel", "kind": "', undefined],
])("after %s the word to avoid is %s", (reply, word) => {
  expect(echoedOpening(schema, reply)).toBe(word);
});
