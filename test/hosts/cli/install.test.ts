import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runBuiltCli } from "../../support/run-cli";
import { PLUGIN_DIR, tempVault } from "../../support/temp-vault";

test("install copies the plugin, and keeps all of another plugin with the same id", async () => {
  const theirs = {
    "manifest.json": '{"name":"Other","author":"Someone else"}',
    "main.js": "their code",
    "data.json": '{"theirs":true}',
  };
  const vault = tempVault();
  for (const [name, text] of Object.entries(theirs)) vault.write(`${PLUGIN_DIR}/${name}`, text);
  expect((await runBuiltCli(vault, ["install"])).code).toBe(2);
  expect(vault.stored()).toEqual(theirs);

  expect((await runBuiltCli(vault, ["install", "--yes"])).code).toBe(0);
  expect(vault.stored()).toEqual({
    "main.js": readFileSync("main.js", "utf8"),
    "manifest.json": readFileSync("manifest.json", "utf8"),
    "styles.css": readFileSync("styles.css", "utf8"),
    "data.json": theirs["data.json"],
    "data/earlier-plugin/main.js": theirs["main.js"],
    "data/earlier-plugin/manifest.json": theirs["manifest.json"],
  });
  expect(vault.picture()).toEqual({});
});
