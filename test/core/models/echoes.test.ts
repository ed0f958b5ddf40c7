import { expect, test } from "vitest";
import { echoesIn } from "../../../src/core/models/echoes";

const text = (description?: string) => ({ type: "string", description });
const role = text("What it does.");
const schema = {
  type: "object",
  properties: {
    name: text(),
    kind: { ...text("Other"), enum: ["Plant", "Other"] },
    uses: { type: "array", description: "Where it is used.", items: text() },
    parts: { type: "array", items: { type: "object", properties: { role } } },
    用途: text("它的用途。"),
  },
};

const echoed = (reply, material: string[] = []) =>
  echoesIn(schema, reply, material).map((fault) => fault.split(":")[0]);

test.each([
  [{ uses: ["Engines", "Where it is used."] }, ["uses"]],
  [{ parts: [{ role: "Burns" }, { role: " what it DOES" }] }, ["parts.role"]],
  [{ 用途: "它的用途", uses: ["where it is used!"] }, ["uses", "用途"]],
])("%j echoes %j", (reply, fields) => {
  expect(echoed(reply)).toEqual(fields);
});

test.each([
  [{ parts: [{ role: "What it does is burn." }] }],
  [{ uses: ["What it does."] }],
  [{ kind: "Other" }],
  [{ name: "", uses: [""], parts: null }],
])("%j is the model's own", (reply) => {
  expect(echoed(reply)).toEqual([]);
});

test("words that the user wrote may be copied", () => {
  expect(echoed({ parts: [{ role: "What it does." }] }, ["## What it does\n"])).toEqual([]);
});
