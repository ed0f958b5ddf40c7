import { describe, expect, test } from "vitest";
import { statusOf } from "../../../src/core/engine/note-status";
import { noteNameOf } from "../../../src/core/notes/names";
import { Authoring } from "../../../src/features/authoring/authoring";
import { deepen } from "../../../src/features/authoring/commands/notes";
import { conceptTree } from "../../../src/features/authoring/concept-tree";
import { isClose, suggestionsFor } from "../../../src/features/authoring/suggestions";
import { setUp as openQueue } from "../../core/queue/harness";
import { conceptReply, metadataReply } from "../../support/authoring-replies";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

const OWN = "notes/reinforcement-learning.md";
const FILES = {
  [OWN]: "Agents learn from rewards.\n",
  "notes/2021.md": "---\ntitle: Q-Learning\n---\nOff policy.\n",
  "Sutton's book.md": "Policies map states to actions.\n",
};

async function setUp(files = {}) {
  const [vault, server] = [tempVault({ ...FILES, ...files }), await testServer()];
  return {
    ...{ vault, server },
    cli: (...args) => runCli(vault, [...args, "--json"], { server }),
    asked: (args, answers) => runCli(vault, args, { server, answers }),
  };
}

test.each([
  ["Reinforcement learning", OWN],
  ["q_learning", "notes/2021.md"],
])("%s has a note, and the commands that are named for it work", async (concept, path) => {
  const { vault, server, cli } = await setUp();
  const { code, json } = await cli(
    "create",
    concept,
    "--type",
    "Theory",
    "--from",
    "Sutton's book",
  );
  expect([code, json.existing, server.requests]).toEqual([0, path, []]);
  const [{ commands }] = json.offers;
  expect((await cli(...commands.adopt)).code).toBe(0);
  expect(vault.read(path)).toContain("nodeType: Theory");
  await cli(...commands.extend);
  expect(server.requests[0].prompt).toContain("Policies map states to actions.");
});

describe.each([
  ["with a type", ["--type", "Entity"]],
  ["once identified", []],
])("%s, another thing's note is not the concept's", (_how, flags) => {
  test.each([
    ["Co", "CO.md", "", "Co (Entity)"],
    ["Co", "Concepts/Entities/CO.md", "", "Co (Entity)"],
    ["Meeting", "Templates/Meeting.md", "", "Meeting (Entity)"],
    ["Heat", "Heat.md", "---\nanswerId: task-1\n---\n", "Heat (Entity)"],
    ["Millilitre", "Maximum likelihood.md", "---\naliases: [ML]\n---\n", "Millilitre"],
  ])("%s is created once beside %s", async (name, other, text, fileName) => {
    const link = noteNameOf(other);
    const { vault, server, cli } = await setUp({
      [other]: text,
      "Concepts/Entities/Index.md": `See [[${link}]].`,
    });
    if (flags.length === 0) server.script(conceptReply(name, "Entity"));
    const create = () => cli("create", name, ...flags, "--alias", "ML", "--yes");
    const path = `Concepts/Entities/${fileName}.md`;
    expect(await create()).toMatchObject({ code: 0, json: { notes: [{ path }] } });
    expect(vault.read(path)).toContain(`\n# ${name}\n`);
    const { links } = await (await openRazor(vault)).catalog.index();
    expect(links.resolve(link, "Concepts/Entities/Index.md")).toBe(other);
    expect((await create()).json.existing).toBe(path);
  });
});

describe("a concept whose other name first comes up on its card", () => {
  const FILES = { "merkle-tree.md": "Each node hashes its children." };
  const card = metadataReply({ aliases: ["Merkle tree"] });

  test("is not written again, unless forced", async () => {
    const { vault, server, cli } = await setUp(FILES);
    const before = vault.picture();
    const create = (...flags) => cli("create", "Hash tree", "--type", "Entity", "--yes", ...flags);
    server.script(card);
    expect((await create()).json.notes).toMatchObject([{ path: "merkle-tree.md" }]);
    expect(vault.picture()).toEqual(before);
    server.script(card);
    expect((await create("--force")).json.notes).toHaveLength(1);
  });

  test("names that note to a user who confirmed it", async () => {
    const { razor, server, start } = await openQueue(FILES);
    server.script(card);
    const tasks = await start(
      razor.get(Authoring).create([{ name: "Hash tree", nodeType: "Entity" }]),
    );
    expect(tasks).toMatchObject([{ reason: { code: "known-by-alias", path: "merkle-tree.md" } }]);
  });
});

test("a template is no child's note in the tree, and does not hide the deepen button", async () => {
  const { vault } = await setUp({
    "Work.md": `${nodeText({ nodeType: "Domain", nodeState: "Draft" })}\n## Subfields\n\n- [[Meeting (Domain)|Meeting]]: Talk.\n`,
    "Templates/Meeting.md": '---\nparents: ["[[Work]]"]\n---\n',
  });
  const razor = await openRazor(vault);
  expect((await conceptTree(razor, "Work")).children).toMatchObject([{ path: null }]);
  expect(deepen.actions[0].when(await statusOf(razor, "Work.md"))).toBe(true);
});

test("symbols that are created together get a file each", async () => {
  const { cli } = await setUp();
  const { code, json } = await cli("create", "CO", "Co", "--type", "Entity", "--stub", "--yes");
  expect([code, json.notes.map(({ path }) => noteNameOf(path))]).toEqual([
    0,
    ["CO", "Co (Entity)"],
  ]);
});

test("a note that is named for a link keeps the name as people spell it", async () => {
  const { vault, server } = await setUp();
  const razor = await openRazor(vault, { server });
  const note = { name: "Flow state", fileName: "flow-state", stubOnly: true };
  await razor.log.settle(
    await razor.jobs.start(razor.get(Authoring).create([{ ...note, nodeType: "Entity" }])),
  );
  expect(vault.read("Concepts/Entities/flow-state.md")).toContain("- Flow state");
});

test("without JSON, the commands are quoted for a shell", async () => {
  const { vault, server } = await setUp();
  const args = ["create", "reinforcement learning", "--from", "Sutton's book", "--yes"];
  const { stdout } = await runCli(vault, args, { server });
  expect(stdout).toContain(`cognitive-razor adopt ${OWN}`);
  expect(stdout).toContain(`--from "Sutton's book.md"`);
});

test.each([
  ["used", [""], [], "Agents learn from rewards."],
  ["adopted", ["2"], [], "nodeType: Theory"],
  ["extended", ["3", "", "", "y"], ["revision", "consistency"], "Sample revision"],
  ["passed over", ["4"], ["metadata", "content"], "Agents learn from rewards."],
])("at a terminal, the note can be %s", async (_use, answers, calls, text) => {
  const { vault, server, asked } = await setUp();
  const run = await asked(["create", "Reinforcement learning", "--type", "Theory"], answers);
  expect(run.code, run.stderr).toBe(0);
  expect(server.requests.map(({ schemaName }) => schemaName)).toEqual(calls);
  expect(vault.read(OWN)).toContain(text);
});

test("--yes lists the suggestions for the phrase and for the model's names, and takes none", async () => {
  const { server, cli } = await setUp();
  server.script(conceptReply("Q-learning algorithm", "Mechanism"));
  const { code, json, stderr } = await cli("create", "RL", "--stub", "--yes");
  expect([code, json.notes]).toMatchObject([0, [{ nodeState: "Stub" }]]);
  expect(json.suggestions).toMatchObject([
    { concept: "RL", path: OWN, kind: "acronym" },
    { path: "notes/2021.md", kind: "words" },
  ]);
  expect(stderr).toContain(OWN);
});

test.each([
  ["the phrase", ["2", ""], 0],
  ["the model's name", ["", "", "", "", "2", ""], 1],
])("a person can take a suggestion for %s before more is paid", async (_for, answers, calls) => {
  const { vault, server, asked } = await setUp();
  const before = vault.picture();
  server.script(conceptReply("Q-learning algorithm", "Mechanism"));
  expect((await asked(["create", "RL"], answers)).code).toBe(0);
  expect(server.requests).toHaveLength(calls);
  expect(vault.picture()).toEqual(before);
});

test.each([
  ["neural networks", "Neural Network.md", "same-name", true],
  ["Gaussian processes", "gaussian-process.md", "same-name", true],
  ["  ANN ", "Neural Network.md", "alias", true],
  ["Nueral network", "Neural Network.md", "spelling", true],
  ["neural net", "Neural Network.md", "prefix", true],
  ["neu", "Neural Network.md", "prefix", false],
  ["network", "Neural Network.md", "words", true],
  ["SVM", "Support Vector Machine.md", "acronym", true],
  ["Long short-term memory", "lstm.md", "acronym", true],
  ["CO", "Co.md", "same-stem", true],
  ["光合", "光合作用 (Photosynthesis).md", "prefix", true],
  ["photosynthesis", "光合作用 (Photosynthesis).md", "same-name", true],
  ["c++", "C++.md", "same-name", true],
  ["Meeting", undefined, undefined, false],
  ["ne", undefined, undefined, false],
  ["(.*", undefined, undefined, false],
])("in a vault that was never scanned, %j suggests %s", async (text, path, kind, close) => {
  const names = ["Support Vector Machine", "光合作用 (Photosynthesis)", "C++", "C#", "Co", "lstm"];
  const vault = tempVault({
    "Neural Network.md": "---\naliases: [ANN]\n---\n",
    "gaussian-process.md": "",
    "Templates/Meetings.md": "",
    ...Object.fromEntries(names.map((name) => [`${name}.md`, ""])),
  });
  const found = await suggestionsFor(await openRazor(vault), [text]);
  expect(found).toMatchObject(path ? [{ path, kind }] : []);
  expect(found.some(isClose)).toBe(close);
});
