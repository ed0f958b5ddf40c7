import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MODEL_NAME } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { runBuiltCli, runCli } from "../../support/run-cli";
import { PLUGIN_DIR, tempVault } from "../../support/temp-vault";

const CREATE = ["create", "heat", "--type", "Entity", "--name", "Heat", "--stub", "--json"];

test("config stores a setting as typed on any system, and refuses a bad one", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const cli = (...args) => runCli(vault, args, { server });
  await cli("config", "folders.Entity", "\\2026\\Things\\");
  const stored = vault.stored();
  const refusals = await Promise.all([
    cli("config", "folders.Entity", "../outside"),
    cli("config", "snapshotRetentionDays", "soon"),
    cli("config", "colour", "red"),
  ]);
  expect(refusals.map(({ code }) => code)).toEqual([1, 1, 2]);
  expect(vault.stored()).toEqual(stored);
  expect((await cli(...CREATE)).json.notes[0].path).toBe("2026/Things/Heat.md");
});

test("a prompt is overridden in part from a file, and reset", async () => {
  const vault = tempVault({ "mine.json": '\uFEFF{\r\n"instruction": "Be terse."\r\n}' });
  const server = await testServer();
  const cli = (...args) => runCli(vault, [...args, "--json"], { server });
  const { json: mine } = await cli("prompt", "metadata", "--file", "mine.json");
  await cli(...CREATE);
  expect(server.requests[0].messages[0].content).toMatch(/^Be terse\./);
  const { json: bundled } = await cli("prompt", "metadata", "--reset");
  expect(bundled.instruction).not.toBe(mine.instruction);
  expect(mine).toEqual({ ...bundled, instruction: "Be terse." });
});

test("providers are saved, and a task type can have its own", async () => {
  const [vault, usual, strong] = [tempVault(), await testServer(), await testServer()];
  const cli = (...args) => runCli(vault, args);
  await runCli(vault, ["provider", "add", "custom"], { server: usual });
  await runCli(vault, ["provider", "add", "gemini", "--id", "strong"], { server: strong });
  await cli("provider", "use", "strong", "--task", "contentsynthesis");
  expect((await cli("provider", "models")).stdout).toBe(`${MODEL_NAME}\n`);

  const env = { RAZOR_KEY_STRONG: "key" };
  const create = CREATE.filter((argument) => argument !== "--stub");
  expect((await runCli(vault, create, { env })).code).toBe(0);
  expect(usual.requests).toMatchObject([{ api: "openai", schemaName: "metadata" }]);
  expect(strong.requests).toMatchObject([{ api: "gemini" }]);
});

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
