import { expect, test } from "vitest";
import { mapStrings } from "../../../src/core/ports/json";
import { metadataReply } from "../../support/authoring-replies";
import { sampleOf, type Handler } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const PATH = "Concepts/Mechanisms/Learning.md";
const STEP = "Each reward moves the estimate a little toward the target.";

async function create(...replies) {
  const [vault, server] = [tempVault(), await testServer()];
  server.script(...replies);
  const args = ["create", "Learning", "--type", "Mechanism", "--yes"];
  const { code } = await runCli(vault, args, { server });
  return { code, server, note: vault.read(PATH) };
}

const bodyWith =
  (fields): Handler =>
  ({ schema }) => ({ value: { ...(sampleOf(schema) as object), ...fields } });

/** A body with a stop after every text but those of `fields`. */
const leaving =
  (fields): Handler =>
  ({ schema }) => {
    const sample = mapStrings(sampleOf(schema), (text) => text.replace(/^Sample.*/, "$&."));
    return { value: { ...(sample as object), ...fields }, unclosed: true };
  };

test.each([
  ["aliases[0]: stops", { aliases: ["Learning is the process by which an agent uses the"] }],
  ["definition: stops", { definition: "The process by which an agent uses rewards" }],
])("a card is asked for again when %s", async (complaint, fields) => {
  const { code, server, note } = await create({ ...metadataReply(fields), unclosed: true });
  expect(code).toBe(0);
  expect(server.requests[1].prompt).toContain(complaint);
  expect(note).not.toContain("an agent");
});

const CUT = "The agent comes to prefer those actions whose estimated";
const outputsWith = (last: string) =>
  bodyWith({ outputs: ["A table of values is made.", "A policy follows from it.", last] });

test.each([
  ["is finished", [outputsWith(`${CUT} worth is highest.`)], "worth is highest."],
  ["comes again as it was", [outputsWith(CUT)], CUT],
  ["is followed by a failure", [{ status: 403, body: {} }], CUT],
  ["is followed by worse", [{ value: {} }, { value: {} }], CUT],
])("the one item without a stop is doubted once, and %s", async (_, later, written) => {
  const { code, server, note } = await create({}, outputsWith(CUT), ...later);
  expect([code, server.requests.length]).toEqual([0, 2 + later.length]);
  expect(server.requests[2].prompt).toContain("outputs: one of its texts lacks the end");
  expect(note).toContain(written);
});

test("items that all go without a stop are not doubted", async () => {
  const outputs = ["A table of values", "A policy", `${CUT} worth is highest`];
  expect((await create({}, bodyWith({ outputs }))).server.requests).toHaveLength(2);
});

test.each([
  ["holistic_understanding: stops", { holistic_understanding: CUT }],
  ["side_effects: an item stops", { side_effects: [CUT] }],
  ["causal_chain[0].description: stops", { causal_chain: [{ step: "Try", description: CUT }] }],
])("a text without its closing mark is never written: %s", async (complaint, fields) => {
  const { code, server, note } = await create({}, ...Array(3).fill(leaving(fields)));
  expect(code).toBe(1);
  expect(server.requests[1].prompt).toContain('End each "closed" text with its full stop');
  expect(server.requests[2].prompt).toContain(complaint);
  expect(note).not.toContain(CUT);
});

test("a list of labels needs no stops", async () => {
  const { server } = await create({}, leaving({ side_effects: ["Habit", "Lost time"] }));
  expect(server.requests).toHaveLength(2);
});

const THAI = "การเรียนรู้เปลี่ยนพฤติกรรม";

test.each([
  ["loses the stop that it was lent", [`${THAI}.`], THAI],
  ["keeps an abbreviation's", [`${THAI} พ.ศ.`], `${THAI} พ.ศ.`],
  ["is doubted once without one", [THAI, THAI], THAI],
])("Thai %s", async (_, texts, written) => {
  const replies = texts.map((text) => leaving({ holistic_understanding: text }));
  const { server, note } = await create({}, ...replies);
  expect(server.requests).toHaveLength(1 + texts.length);
  expect(note.split("\n")).toContain(written);
});

test("a list that loops in every try is never written", async () => {
  const causal_chain = ["Try", "Update", "Repeat"].map((step) => ({ step, description: STEP }));
  const looping = bodyWith({ causal_chain });
  const { code, server, note } = await create({}, looping, looping, looping);
  expect(code).toBe(1);
  expect(server.requests.at(-1).prompt).toContain("causal_chain: repeats itself");
  expect(note).toContain("nodeState: Stub");
  expect(note).not.toContain(STEP);
});

test("a model is told each length, and its decoder does not cut a formula that passes one", async () => {
  const terms = Array.from({ length: 12 }, (_, n) => `\\gamma^{${n}} r_{t+${n}}`);
  const output = `The return $${terms.join(" + ")}$`;
  const { server, note } = await create({}, (request) =>
    bodyWith({ outputs: [output.slice(0, request.schema.properties.outputs.items.maxLength)] })(
      request,
    ),
  );
  expect(server.requests).toHaveLength(2);
  expect(server.requests[1].prompt).toMatch(/outputs \(.*at most 4, each up to 20 words\)/);
  expect(note).toContain(output);
});

test("a text that runs into the decoder's backstop is asked for again", async () => {
  const runaway = Array.from({ length: 400 }, (_, n) => `Point ${n}.`).join(" ");
  const { server, note } = await create(({ schema }) => ({
    value: mapStrings(sampleOf(schema), (text) =>
      text.includes("definition") ? runaway.slice(0, schema.properties.definition.maxLength) : text,
    ),
  }));
  expect(server.requests[1].prompt).toContain("definition: ran on until it was cut off");
  expect(note).not.toContain("Point 1.");
});
