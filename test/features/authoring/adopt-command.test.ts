import { expect, test } from "vitest";
import * as features from "../../../src/app/features";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

function setUp(files) {
  const vault = tempVault(files);
  const before = vault.picture();
  return {
    vault,
    before,
    adopt: (args: string[], answers?: string[]) =>
      runCli(vault, ["adopt", ...args, "--type", "Entity", "--json"], { answers }),
    changed: () => Object.keys(before).filter((path) => vault.picture()[path] !== before[path]),
  };
}

const notesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, "Text\n"]));

const NO_CONCEPTS = {
  "Concepts/Archive/Old.md": "archive",
  ...("lessons" in features && { "Concepts/Lessons/INDEX.md": "lesson" }),
  ...("consistency" in features && {
    "Concepts/Map.md": "guide",
    "Concepts/Principles.md": "guide",
  }),
  ...("forge" in features && {
    "Concepts/Proposed/Card.md": "proposed",
    "Concepts/Workflows/Quiz.md": "workflow",
  }),
  "Day.md": "template",
  "Forms/Book.md": "template",
  "Meta/templates/Person.md": "template",
  "Scripts/Meeting.md": "template",
};

test("a folder is adopted without templates and our own notes, and undone at one stroke", async () => {
  const { vault, before, adopt, changed } = setUp({
    ...notesAt("Days.md", "Formsheet/Tin.md", ...Object.keys(NO_CONCEPTS)),
    ".obsidian/templates.json": '{ "folder": "/Forms/" }',
    ".obsidian/daily-notes.json": '{ "template": "Day" }',
    ".obsidian/plugins/templater-obsidian/data.json": '\uFEFF{ "templates_folder": "scripts" }',
  });
  const { code, json, stderr } = await adopt(["."]);
  expect([code, changed()]).toEqual([0, ["Days.md", "Formsheet/Tin.md"]]);
  expect(json.leftOut).toEqual(
    Object.entries(NO_CONCEPTS).map(([path, reason]) => ({ path, reason })),
  );
  if ("consistency" in features)
    expect(stderr).toContain("(Map or principles): Concepts/Map.md, Concepts/Principles.md");

  const adopted = vault.picture();
  await runCli(vault, ["undo", "--last"]);
  expect(vault.picture()).toEqual(before);
  await runCli(vault, ["redo"]);
  expect(vault.picture()).toEqual(adopted);
});

test("what is named on purpose is adopted, and a damaged setting of Obsidian's stops nothing", async () => {
  const { adopt, changed } = setUp({
    ...notesAt("Concepts/Proposed/Card.md", "Templates/A.md", "Templates/B.md"),
    ".obsidian/templates.json": "{ torn",
  });
  const { json } = await adopt(["Templates", "Templates/A.md", "Concepts/Proposed"]);
  expect(changed()).toEqual(["Concepts/Proposed/Card.md", "Templates/A.md"]);
  expect(json.leftOut).toEqual([{ path: "Templates/B.md", reason: "template" }]);
});

test("notes are left out by a flag, or by number at a terminal", async () => {
  const { adopt, changed } = setUp(notesAt("A.md", "B.md", "C.md", "D.md", "Diary/E.md"));
  expect((await adopt([".", "--except", "Typo"])).code).not.toBe(0);
  expect((await adopt(["."], ["6"])).code).toBe(2);
  expect(changed()).toEqual([]);
  const { stderr } = await adopt([".", "--except", "a", "--except", "Diary/"], ["1, 3"]);
  expect(stderr).toMatch(/1\. B\.md\s+2\. C\.md\s+3\. D\.md\s+Leave out which/);
  expect(changed()).toEqual(["C.md"]);
});

test("a note with stray properties is left as it is, and one with CR line ends keeps them", async () => {
  const { vault, adopt, changed } = setUp({
    "Mac.md": "---\rtags: [a]\r---\rText\r",
    "Stray.md": "\n---\ntags: [a]\n---\nText\n",
  });
  const { code, stderr } = await adopt(["."]);
  expect([code, changed()]).toEqual([1, ["Mac.md"]]);
  expect(stderr).toMatch(/Stray\.md.*Remove the blank space/);
  expect(vault.read("Mac.md")).toMatch(/^---\rtags: \[a\]\r(?:node.*\r){3}---\rText\r$/);
});

test("new ids for several notes are one action", async () => {
  const text = nodeText();
  const { vault, before, adopt, changed } = setUp({ "A.md": text, "B.md": text, "C.md": text });
  await adopt(["B", "C", "--new-id"]);
  expect(changed()).toEqual(["B.md", "C.md"]);
  await runCli(vault, ["undo", "--last"]);
  expect(vault.picture()).toEqual(before);
});
