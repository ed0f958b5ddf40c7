import { expect, test } from "vitest";
import { BUILT_IN_TYPES } from "../../../src/core/notes/node-types";
import { metadataForm } from "../../../src/core/notes/schema";
import { bodySchema, checkBody, fieldsOf } from "../../support/built-in-types";
import { sampleBody } from "./arbitraries";

test.each(BUILT_IN_TYPES)("%s opens with a definition and closes with a synthesis", (type) => {
  const keys = fieldsOf(type).map((field) => field.key);
  expect([keys[0], keys.at(-1)]).toEqual(["definition", "holistic_understanding"]);
  expect(bodySchema(type)).toMatchObject({ required: keys, additionalProperties: false });
});

test.each(BUILT_IN_TYPES)("the schema of %s that a model gets has no keyword of ours", (type) => {
  expect(JSON.stringify(bodySchema(type))).not.toMatch(
    /"(label|enumLabels|childType|numbered|mayBeBlank|formerHeadings)"/,
  );
});

test("unknown keys are dropped, and size hints are not enforced", () => {
  const body = {
    ...sampleBody("Entity"),
    definition: "long".repeat(1000),
    examples: [],
    composition: { has_parts: [], part_of: "" },
  };
  const reply = { ...body, extra: 1, composition: { ...body.composition, extra: 1 } };
  expect(checkBody("Entity", reply)).toEqual({ ok: true, value: body });
});

test("faults name the field and quote nothing", () => {
  const reply = {
    ...sampleBody("Issue"),
    definition: undefined,
    significance: " \u200B\n",
    boundary_conditions: "secret",
    theories: [{ name: "secret", status: "secret" }],
  };
  expect(checkBody("Issue", reply).errors).toEqual([
    "definition: is missing",
    "significance: is blank",
    "boundary_conditions: must be a JSON array",
    "theories[0].status: must be one of mainstream, marginal, falsified",
    "theories[0].brief: is missing",
  ]);
});

test("metadata is checked the same way", () => {
  expect(metadataForm().check(null).errors).toEqual(["reply: must be a JSON object"]);
  expect(metadataForm().check({ definition: " Heat. ", aliases: [], tags: ["a"] }).value).toEqual({
    definition: "Heat.",
    aliases: [],
    tags: ["a"],
  });
});
