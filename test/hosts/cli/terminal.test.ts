import { expect, test } from "vitest";
import { conceptReply } from "../../support/authoring-replies";
import { domainText } from "../../support/editor";
import { testServer } from "../../support/open-razor";
import { runBuiltCli, runCli, startCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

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
    ["Rock crystal", "9", "x", "２", ""],
  );
  expect(stderr.match(/Which type is it/g)).toHaveLength(3);
  expect(json.notes).toMatchObject([{ path: "Concepts/Issues/Rock crystal.md" }]);
});

test("a job's destination and cost come before the question", async () => {
  const { server, run } = await setUp({ "Heat.md": domainText() });
  await run(["prices", "set", "test-model", "--input", "2", "--output", "8"], []);
  const { stderr } = await run(["deepen", "Heat"], ["", "n"]);
  expect(stderr).toMatch(/test-model[^]*Predicted[^]*Go on\?/);
  expect(server.requests).toEqual([]);
});

test("keep asks below what it would leave out, and an Enter typed ahead is no answer", async () => {
  const vault = tempVault({ "A.md": "Lions hunt.", "B.md": "Zebras graze." });
  const before = vault.picture();
  const { child, ended } = startCli(vault, ["keep", "A", "B"], { answers: ["n"] });
  child.stdin.write("\n");
  expect((await ended).stderr).toMatch(/Zebras graze[^]*Go on\?/);
  expect(vault.picture()).toEqual(before);
});

test.each([runCli, runBuiltCli])(
  "input that ends at a question writes nothing (%#)",
  async (run) => {
    const { vault, server } = await setUp();
    const before = vault.picture();
    expect((await run(vault, ["create", "quartz"], { server, answers: [] })).code).toBe(130);
    expect(vault.picture()).toEqual(before);
  },
);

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
