import { expect, test } from "vitest";
import { conceptReply } from "../support/authoring-replies";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { tempVault } from "../support/temp-vault";

async function setUp(files = {}) {
  const [vault, server] = [tempVault(files), await testServer()];
  const run = (args: string[], answers: string[]) => runCli(vault, args, { server, answers });
  return { vault, server, run };
}

test("a choice is asked again until it is one of the numbers, at either width", async () => {
  const { server, run } = await setUp();
  server.script(conceptReply("Quartz", "Entity"));
  const { json, stderr } = await run(
    ["create", "quartz", "--stub", "--json"],
    ["9", "x", "２", "Rock crystal"],
  );
  expect(stderr.match(/Which type is it/g)).toHaveLength(3);
  expect(json.notes).toMatchObject([{ path: "Concepts/Domains/Rock crystal.md" }]);
});

test("input that ends at a question writes nothing", async () => {
  const { vault, run } = await setUp();
  const before = vault.picture();
  expect((await run(["create", "quartz"], [])).code).toBe(130);
  expect(vault.picture()).toEqual(before);
});

test.each([
  ["", false],
  ["ｙ", true],
])("a merge that drops text, answered %j, is written: %s", async (answer, isWritten) => {
  const text = "Entropy counts the arrangements that match one state of a system.\n";
  const { vault, run } = await setUp({ "A.md": text, "B.md": "Zebras graze." });
  const { stderr } = await run(["merge", "A", "B", "--text", "A.md"], [answer]);
  expect(stderr).toMatch(/Left out of the result[^]*\[y\/N\]/);
  expect(vault.read("A.md") !== text).toBe(isWritten);
});

test("a check offers to list the note in the map, and says that it did", async () => {
  const { vault, run } = await setUp({ "Tin.md": "Tin is a metal.\n", "Map.md": "# Map\n" });
  const { stdout } = await run(["check", "Tin", "--map", "Map"], ["y", "A soft metal"]);
  expect(vault.read("Map.md")).toMatch(/\[\[Tin\]\].*A soft metal/);
  expect(stdout).toMatch(/Verdict: Warn[^]*Done +Add to map: Tin[^]*cognitive-razor undo/);
});
