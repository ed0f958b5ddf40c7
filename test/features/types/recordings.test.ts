import { expect, test } from "vitest";
import recordings from "../../fixtures/recordings/types.json";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { RECIPE } from "../../support/type-notes";

test.each([
  ["Method", "## Equations\n\n$$\n\\delta_t = R_{t+1}"],
  ["Person", "- **Solomon Lefschetz**: "],
  ["Work", "- [[Noisy-channel coding theorem]]: "],
  ["Recipe", "## Ingredients\n\n- 320 g"],
])("a capable model's %s is identified and written whole, in three calls", async (type, part) => {
  const [vault, server] = [tempVault({ "Recipe.md": RECIPE }), await testServer()];
  const cli = (...args) => runCli(vault, [...args, "--yes", "--json"], { server });
  for (const name of ["Method", "Person", "Work"]) await cli("types", "add", name);
  await cli("types", "confirm", "Recipe");
  const replies = recordings[type];
  server.script(...replies.map((value) => ({ value, unclosed: true })));

  const { notes } = (await cli("create", replies[0].name)).json;
  expect(notes).toMatchObject([{ nodeType: type, nodeState: "Draft" }]);
  expect(server.requests).toHaveLength(3);
  expect(vault.read(notes[0].path)).toContain(part);
  expect((await cli("status")).json.outOfSchema).toEqual([]);
});

test.each([
  ["de", "Zeitdifferenzlernen", "## Rechenbeispiel\n\nZustand $A$"],
  ["ja", "方策勾配法", "## 手順\n\n1. **初期化**："],
])("its Method in %s has that language's headings, in three calls", async (tag, phrase, part) => {
  const [vault, server] = [tempVault(), await testServer()];
  const cli = (...args) => runCli(vault, [...args, "--yes", "--json"], { server });
  for (const name of ["Method", "Person", "Recipe"]) await cli("types", "add", name);
  vault.write("Concepts/Types/Recipe (type).md", RECIPE);
  server.script(...recordings[tag].map((value) => ({ value, unclosed: true })));

  const [{ path }] = (await cli("create", phrase)).json.notes;
  expect(server.requests).toHaveLength(3);
  expect(vault.read(path)).toContain(`\nlang: ${tag}\n`);
  expect(vault.read(path)).toContain(part);
  vault.remove(".obsidian");
  expect((await cli("status")).json).toMatchObject({ outOfSchema: [], faults: [] });
});
