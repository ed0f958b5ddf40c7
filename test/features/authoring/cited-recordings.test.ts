import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as features from "../../../src/app/features";
import recordings from "../../fixtures/recordings/citations.json";
import { testServer } from "../../support/open-razor";
import { pictureOf } from "../../support/picture";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const EXAMPLE = pictureOf(join(import.meta.dirname, "../../../examples/vault"));

async function replay(args: string[], replies, files = {}) {
  const [vault, server] = [tempVault({ ...EXAMPLE, ...files }), await testServer()];
  server.script(...replies.map((value) => ({ value, unclosed: true })));
  const { json } = await runCli(vault, [...args, "--yes", "--json"], { server });
  expect(server.requests).toHaveLength(replies.length);
  return { json, vault };
}

describe("a capable model's replies", () => {
  test("give a note from a source that is linked, and cited throughout", async () => {
    const { card, body } = recordings.convection;
    const create = ["create", "Convection", "--type", "Mechanism", "--from", "How heat travels"];
    const { json, vault } = await replay(create, [card, body]);
    expect(json.notes).toMatchObject([{ nodeState: "Draft", cited: 20, statements: 20 }]);
    const note = vault.read(json.notes[0].path);
    expect(note).toContain("[[Thermal expansion|thermal expansion]]");
    const source = String(EXAMPLE["Sources/How heat travels.md"]).replace(/\s+/g, " ");
    const quotes = Array.from(note.matchAll(/^\[\^\d+\]: “(.*)”/gm), ([, quote]) => quote);
    expect(quotes).toHaveLength(body.quotations.length);
    expect(quotes.filter((quote) => !source.includes(quote))).toEqual([]);
  });

  test("link the notes that were meant, and not their namesakes from other subjects", async () => {
    const { notes, card, body } = recordings.gases;
    const create = ["create", "Kinetic theory of gases", "--type", "Theory"];
    const { json, vault } = await replay(create, [card, body], notes);
    const note = vault.read(json.notes[0].path);
    for (const link of ["Boiling point|boiling point", "Thermal conduction", "Pressure (physics)"])
      expect(note).toContain(`[[${link}]]`);
    expect(note).not.toMatch(/\[\[(?:Pressure|Diffusion)[|\]]/);
  });

  test.runIf("search" in features)("answer the half of a question that the notes do", async () => {
    const { question, reply } = recordings.answer;
    const { json } = await replay(["ask", question], [reply]);
    expect(json).toMatchObject({ answered: true, outcome: "partial", leftOut: 0 });
    expect(json.answer).not.toContain("sound");
  });
});
