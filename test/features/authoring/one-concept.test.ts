import { expect, test } from "vitest";
import { readFrontmatter } from "../../../src/core/notes/frontmatter";
import { Authoring } from "../../../src/features/authoring/authoring";
import { startFree } from "../../../src/workbench/free-job";
import { setUp } from "../../core/queue/harness";
import { conceptReply, metadataReply } from "../../support/authoring-replies";
import { domainText } from "../../support/editor";
import { defaultValue } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const notesIn = (vault) => Object.keys(vault.picture()).filter((path) => path.endsWith(".md"));
const callsTo = (server, name: string) =>
  server.requests.filter(({ schemaName }) => schemaName === name);

/** Answers the identifications together, so that none finds the note of another. */
function identifying(replies: Record<string, object>) {
  let [waiting, release] = [Object.keys(replies).length, null];
  const together = new Promise((resolve) => (release = resolve));
  return async (request) => {
    const { schemaName, messages } = request;
    // Notes of like names must differ the more in their text.
    if (schemaName === "content") return { value: defaultValue(request, 250) };
    if (schemaName === "metadata") return metadataReply();
    if (schemaName !== "normalization") return undefined;
    if (--waiting === 0) release();
    await together;
    return Object.entries(replies).find(([phrase]) => messages.at(-1).content.includes(phrase))[1];
  };
}

test("a name in another case, spacing or Unicode form is dropped before any call", async () => {
  const children = "- [[calorimetry]]: Again.\n- [[Calorimetry|Heat measuring]]: And again.\n";
  const { razor } = await setUp({ "Heat.md": domainText() + children });
  const names = ["Café  society", "cafe\u0301 society", "ＣＡＦÉ society", "Tea"];
  const jobs = [
    razor.get(Authoring).createFromPhrases(names, {}),
    razor.get(Authoring).create(names.map((name) => ({ name, nodeType: "Entity" }))),
    await razor.get(Authoring).deepen("Heat.md"),
  ];
  expect(jobs.map(({ requests }) => requests.length)).toEqual([2, 2, 2]);
});

test.each([
  ["one name", ["Carbon dioxide"], ["carbon dioxide"], 1],
  ["a name that is an alias", ["Carbon dioxide", "CO2"], ["CO2"], 1],
  ["one alias", ["Carbon dioxide", "CO2"], ["Carbonic anhydride", "CO2"], 1],
  ["the same initials", ["Machine learning", "ML"], ["Maximum likelihood", "ML"], 2],
  ["two senses", ["Mercury (planet)", "Mercury"], ["Mercury (element)", "Mercury"], 2],
])("two phrases identified at once with %s", async (_, [a, ...ofA], [b, ...ofB], count) => {
  const { razor, vault, server, start } = await setUp({}, { concurrency: 4 });
  const replies = { zig: conceptReply(a, "Entity", ofA), zag: conceptReply(b, "Entity", ofB) };
  server.handle(identifying(replies));
  const tasks = await start(razor.get(Authoring).createFromPhrases(["zig", "zag"], {}));
  expect(tasks.filter(({ status }) => status !== "Completed")).toEqual([]);
  expect(notesIn(vault)).toHaveLength(count);
  expect(callsTo(server, "metadata")).toHaveLength(count);
  expect(callsTo(server, "content")).toHaveLength(count);
  const met = await Promise.all(tasks.map(({ taskId }) => razor.log.notesMetBy(taskId)));
  expect(met.flat()).toEqual(count === 1 ? notesIn(vault) : []);
});

test("a job that uses a model cannot be started as a free one", async () => {
  const { razor } = await setUp();
  await expect(startFree(razor, razor.get(Authoring).identify("tide"))).rejects.toThrow("cost");
});

test.each([
  [["--yes"], undefined, /Already in the vault: .*Ebb/],
  [[], ["", "", "", "", "", ""], /written once: zag/],
])("the command line tells of both kinds of repeat: %j", async (flags, answers, told) => {
  const [vault, server] = [tempVault(), await testServer()];
  server.handle(({ schemaName }) =>
    schemaName === "normalization" ? conceptReply("Ebb", "Entity") : undefined,
  );
  const args = ["create", "zig", "ZIG", "zag", "--stub", ...flags];
  const { code, stdout, stderr } = await runCli(vault, args, { server, answers });
  expect(stderr).toContain("written once: ZIG");
  expect(stdout + stderr).toMatch(told);
  expect([code, server.requests.length, notesIn(vault).length]).toEqual([0, 3, 1]);
});

const ELEMENT = ["--name", "Mercury (element)"];

test.each([
  [[...ELEMENT, "--yes"], undefined, ["Quicksilver"]],
  [[...ELEMENT, "--yes", "--force"], undefined, ["Quicksilver"]],
  [[...ELEMENT, "--yes", "--alias", "Hg", "--alias", "hg"], undefined, ["Hg"]],
  [[], ["Mercury (element)", "4", ""], ["Quicksilver"]],
  [[], ["Mercury (element)", "4", "Hg; Hydrargyrum"], ["Hg", "Hydrargyrum"]],
  [[], ["", "", ""], ["Hermes", "Quicksilver"]],
  [[], ["", "", "-"], []],
])("aliases go with their name: %j, answering %j", async (flags, answers, aliases) => {
  const [vault, server] = [tempVault(), await testServer()];
  server.script(
    conceptReply("Mercury (planet)", "Entity", ["Hermes"]),
    metadataReply({ aliases: ["Quicksilver"] }),
  );
  await runCli(vault, ["create", "mercury", "--stub", ...flags], { server, answers });
  const [path] = notesIn(vault);
  expect(readFrontmatter(path, vault.read(path)).properties.aliases).toEqual(aliases);
  expect(server.requests[0].prompt.includes("(element)")).toBe(!answers);
});
