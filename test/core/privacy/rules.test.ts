import { linkSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scopeOfPicked } from "../../../src/core/engine/picked";
import { isMarked } from "../../../src/core/privacy/note-marks";
import { privacyRulesShape } from "../../../src/core/privacy/rules";
import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { runCli } from "../../support/run-cli";
import { nodeText, PLUGIN_DIR } from "../../support/temp-vault";
import { problem, tempFolder } from "../ports/temp-folder";
import { excluding, withRemoteModel } from "./harness";

const MARKS = privacyRulesShape.exclusions.parse({
  tags: ["#private, 🔒", "私密/*", "draft-*"],
  properties: [
    "secret",
    'visibility: "me"',
    "hidden = true, audience:: none",
    "locked true",
    "area: #health",
  ],
});

test.each([
  ["\uFEFF---\r\nTags: Private/health\r\n---\r\n", true],
  ["---\rsecret: true\r---\rText\r", true],
  ["---\ntag: private\n---\n", true],
  ["Text **#private**", true],
  ["==#private==", true],
  ["(#private)", true],
  ["_#private_", true],
  ["|#Private|", true],
  ["%%#private%%", true],
  ["日记，#private。", true],
  ["这是#private的笔记", true],
  ["＃私密", true],
  ["Text #🔒", true],
  ["#privateer, #private-sector, \\#private, [[B#private]], [c](C.md#private)", false],
  ["https://example.org/page#private", false],
  ["---\nsecret: true\n---\n", true],
  ["---\nsecret: false\n---\n", false],
  ["---\nVisibility: [Me]\n---\n", true],
  ["---\nvisibility: all\n---\n", false],
  ["---\nhidden: yes\n---\n", true],
  ["---\naudience: none\n---\n", true],
  ["Text #draft-two", true],
  ["---\nlocked: true\n---\n", true],
  ["---\narea: [health]\n---\n", true],
  ["Text.\n\nsecret:: true", true],
  ["---\ntags: [\n---\n", true],
])("%j is excluded: %s", (text, expected) => {
  expect(isMarked("A.md", text, MARKS)).toBe(expected);
});

const FILES = {
  "Diary/2026/Monday.md": "Zorb.",
  "Diary/Tuesday.md": "Zorb.",
  "Diary notes.md": "Public.",
  "Health/Knee.md": "Zorb.",
  "Law, Ethics/Case.md": "Zorb.",
  "Law/Tort.md": "Public. #draft",
};

test.each([
  ["./Diary", 2],
  ["diary/**", 2],
  ["/Diary/**/*.md", 2],
  ["Diary\\2026\\", 1],
  ['"Diary"', 2],
  ["Diary, Health", 3],
  ["Diary，./Health/", 3],
  ["Law, Ethics", 1],
  ["[[Diary/Tuesday]]", 1],
  ["Diary/Tuesday.md", 1],
  ["/", 6],
])("the rule %s covers %i notes", async (rule, notes) => {
  const { razor } = await withRemoteModel(FILES, excluding(rule));
  expect(await razor.rules.coverage()).toMatchObject([{ notes, missing: [] }]);
});

describe("a rule whose folder is not there", () => {
  test.each(["Dairy", "**/Diary", "Diary, Helth"])("%s stops all sending", async (rule) => {
    const { revise, sent } = await withRemoteModel(FILES, { localOnlyFolders: [rule] });
    await expect(revise("Diary notes.md")).rejects.toMatchObject(problem("rule-folder-missing"));
    expect(sent()).toBe("[]");
  });

  test("holds until the user says what became of it", async () => {
    const { vault, server } = await withRemoteModel(FILES, excluding("Diary", "Health"));
    vault.move("Diary", "Old/Journal");
    vault.remove("Health");
    const cli = (...args) => runCli(vault, ["--json", ...args], { server });
    const revise = (path) => cli("revise", path, "Improve", "--yes");

    expect((await revise("Tuesday")).stderr).toContain('A privacy rule names "Diary"');
    expect((await cli("privacy")).code).toBe(1);
    expect((await cli("privacy", "moved", "Diary", "Nowhere")).code).toBe(1);
    await cli("privacy", "moved", "./diary/", "old/journal");
    expect((await revise("Tort")).code).toBe(1);
    expect((await cli("privacy", "forget", "Health")).json.rules).toEqual([
      { key: "exclusions.folders", rule: "Old/Journal", notes: 2, missing: [] },
    ]);
    expect((await revise("Tuesday")).stderr).toContain("is excluded");
    expect(server.requests).toEqual([]);
    await revise("Tort");
    expect(server.requests[0].prompt).toContain("Public.");
  });

  test("is not stood in for by a note of its name, or by a new folder", async () => {
    const files = { ...FILES, "Diary.md": "" };
    const { vault, razor, revise, setRules } = await withRemoteModel(files, excluding("Diary"));
    expect(await razor.rules.fault()).toBeNull();
    await razor.rules.follow("Diary.md", "Index.md");
    vault.move("Diary", "Old/Journal");
    await expect(revise("Law/Tort.md")).rejects.toMatchObject(problem("rule-folder-missing"));

    vault.write("Diary/Today.md", "");
    const replaced = { code: "rule-folder-replaced", folder: "Diary", now: "Old/Journal" };
    expect(await razor.rules.fault()).toEqual(replaced);
    await setRules(excluding("Diary", "Old"));
    expect(await razor.rules.fault()).toBeNull();
  });

  test("follows a rename that the host reports, of the folder or one above it", async () => {
    const rules = { ...excluding("Diary/2026", "Law, Ethics"), localOnlyFolders: ["Health, Law"] };
    const { vault, razor } = await withRemoteModel(FILES, rules);
    for (const [from, to] of [
      ["Diary", "Journal"],
      ["Law", "Acts"],
    ]) {
      vault.move(from, to);
      await razor.rules.follow(from, to);
    }
    expect(razor.settings.current).toMatchObject({
      ...excluding("Journal/2026", "Law, Ethics"),
      localOnlyFolders: ["Health", "Acts"],
    });
  });
});

test("setting a rule says how many notes it covers", async () => {
  const { vault } = await withRemoteModel(FILES);
  const { stderr } = await runCli(vault, ["config", "exclusions.tags", "draft, none"]);
  expect(stderr).toBe("Excluded tags\n  draft: 1 note\n  none: 0 notes\n");
});

describe.skipIf(process.platform === "win32")("privacy follows the text", () => {
  test.each<[string, (at: (path: string) => string, outside: string) => void]>([
    ["a link to it", (at) => symlinkSync(at("Diary/Tuesday.md"), at("A/N.md"))],
    ["a hard link", (at) => linkSync(at("Diary/Tuesday.md"), at("A/N.md"))],
    [
      "a link from the folder to it",
      (at) => (linkSync(at("Law/Tort.md"), at("A/N.md")), symlinkSync(at("A"), at("Diary/A"))),
    ],
    [
      "a second link to a file outside",
      (at, outside) => {
        symlinkSync(join(outside, "N.md"), at("A/N.md"));
        symlinkSync(outside, at("Diary/Outside"));
      },
    ],
  ])("through %s", async (_, link) => {
    const { vault, revise, embedAll, sent } = await withRemoteModel(
      { ...FILES, "Law/Tort.md": "Tort." },
      excluding("Diary", "Health", "Law, Ethics"),
    );
    mkdirSync(join(vault.root, "A"));
    link((path) => join(vault.root, path), tempFolder({ "N.md": "Zorb." }));
    const sources = [{ path: "A/N.md" }];
    await expect(revise("Diary notes.md", { sources })).rejects.toMatchObject(
      problem("note-excluded"),
    );
    await embedAll();
    expect(sent()).toContain("Public.");
    expect(sent()).not.toContain("Zorb");
  });
});

test("a private note that gives way keeps its text and its name private", async () => {
  const { razor, vault, start, revise, sent } = await withRemoteModel(
    {
      "Diary/Zorb.md": "Zorb.",
      "Heat.md": "Public.",
      "Other.md": "See [[Zorb]].",
      "Diary/B.md": "",
    },
    excluding("Diary"),
  );
  const merge = razor.get(DuplicateResolver).mergeTo("Heat.md", ["Zorb"], "Public. Zorb.");
  expect(await start(merge)).toMatchObject([{ reason: { code: "less-private" } }]);
  await start(razor.get(DuplicateResolver).keep("Heat.md", ["Zorb"]));
  expect(vault.read("Heat.md")).toBe("Public.");
  expect(vault.read("Other.md")).toBe("See [[Zorb (archived)|Zorb]].");

  const path = "Concepts/Archive/Zorb (archived).md";
  await expect(revise(path)).rejects.toMatchObject(problem("archive-withheld"));
  await revise("Other.md");
  expect(sent()).toContain("See [[withheld note 1]]");
  expect(sent()).not.toContain("Zorb");
});

test("what was written from a local-only note is local-only", async () => {
  const { revise, setRules } = await withRemoteModel(
    {
      "Work/Plan.md": "Zorb.",
      "First.md": `${nodeText({ sources: '["[[Plan]]", "[[Second]]"]' })}Zorb.`,
      "Second.md": `${nodeText({ sources: '["[[First]]"]' })}Zorb.`,
    },
    { localOnlyFolders: ["Work"] },
  );
  await expect(revise("Second.md")).rejects.toMatchObject(problem("local-only"));
  await setRules({ localOnlyFolders: [], ...excluding("Work") });
  await expect(revise("Second.md")).rejects.toMatchObject(problem("local-only"));
});

describe("a source that was renamed behind our back", () => {
  const from = (link) => ({
    "Work/New name.md": "",
    "A.md": `---\nsources: "${link}"\n---\nZorb.`,
  });

  test.each([
    ["[[Plan]]", { localOnlyFolders: ["Work"] }, "origin-unknown"],
    ["[[Work/Plan]]", excluding("Work"), "local-only"],
    ["[[Books/Plan]]", { exclusions: { tags: ["private"] } }, "origin-unknown"],
  ])("%s under %j keeps the note from remote models", async (link, rules, code) => {
    const { revise, embedAll, sent } = await withRemoteModel(from(link), rules);
    await expect(revise("A.md")).rejects.toMatchObject(problem(code));
    await embedAll();
    expect(sent()).not.toContain("Zorb");
  });

  test.each([
    ["[[Plan]]", {}],
    ["[[Books/Plan]]", excluding("Work")],
  ])("%s under %j cannot have been withheld", async (link, rules) => {
    const { revise, sent } = await withRemoteModel(from(link), rules);
    await revise("A.md");
    expect(sent()).toContain("Zorb");
  });
});

test.each([
  ["Concepts/Lessons/A.md", "", {}],
  ["Learnt/A.md", "", { lessons: { folder: "Learnt" } }],
  ["Moved/A.md", "---\ncandidate: 0123456789abcdef\n---\n", {}],
])("the lesson %s is as private as the note that it quotes", async (path, properties, settings) => {
  const { revise } = await withRemoteModel(
    { ...FILES, [path]: `${properties}Zorb.\n\n- [[Diary/Tuesday]]` },
    { ...excluding("Diary"), ...settings },
  );
  await expect(revise(path)).rejects.toMatchObject(problem("note-excluded"));
});

test.each([
  ["See Diary/Zorb visit, then go.", "See [[withheld note 1]], then go."],
  ["See ~/vault/diary/zorb VISIT.md.", "See ~/vault/[[withheld note 1]]."],
  ["See C:\\Diary\\Zorb visit.md", "[[withheld note 1]]"],
  ["See /vault/Diary/Zorb%20visit.md", "See /vault/[[withheld note 1]]"],
  ["See Diary/Zorb\\ visit.md", "[[withheld note 1]]"],
  ["See Diary/Cafe\u0301.md", "See [[withheld note 1]]"],
  ["It is in Zorb scan.pdf now.", "It is in [[withheld note 1]] now."],
  ["详见日记/复诊记录一文。", "详见[[withheld note 1]]一文。"],
  [
    "My Diary/Heated words on Heat, in Law/Tort.md.",
    "My Diary/Heated words on Heat, in Law/Tort.md.",
  ],
])("a withheld file's path in plain words is masked: %s", async (text, masked) => {
  const hidden = [
    "Diary/Zorb visit.md",
    "Diary/Zorb scan.pdf",
    "Diary/Heat.md",
    "Diary/Caf\u00e9.md",
    "日记/复诊记录.md",
  ];
  const { revise, server } = await withRemoteModel(
    { ...Object.fromEntries(hidden.map((path) => [path, ""])), "Law/Tort.md": "", "A.md": text },
    excluding("Diary", "日记"),
  );
  await revise("A.md");
  expect(server.requests[0].prompt).toContain(masked);
  expect(server.requests[0].prompt).not.toMatch(/zorb|复诊/i);
});

describe("Obsidian's excluded files", () => {
  const files = {
    ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["old/", "/zorb \\d/", "/(/"] }),
    "Old/Heat Zorb.md": "Zorb one.",
    "Heat Zorb 2.md": "Zorb two.",
    "Heat pump.md": "Public.",
    "Heat.md": `${nodeText()}[[Heat Zorb]]`,
  };

  test("are left out of context, links, embeddings and a folder's adoption", async () => {
    const { razor, start, embedAll, sent } = await withRemoteModel(files);
    await start(razor.get(Editing).generate("Heat.md"));
    await embedAll();
    expect(sent()).toContain("- Heat pump");
    expect(sent()).not.toContain("Zorb");
    const scope = (folder) => scopeOfPicked(razor, { folders: [folder] });
    expect((await scope("")).paths).toEqual(["Heat pump.md", "Heat.md"]);
    expect((await scope("Old")).paths).toEqual(["Old/Heat Zorb.md"]);
  });

  test("are sent when the user names them", async () => {
    const { revise, sent } = await withRemoteModel(files);
    await revise("Old/Heat Zorb.md", { sources: [{ path: "Heat Zorb 2.md" }] });
    expect(sent()).toMatch(/Zorb two.*Zorb one/);
  });

  test.each([false, true])(
    "stop all sending once their folder is renamed (replaced: %s)",
    async (isReplaced) => {
      const filtering = (...filters) => JSON.stringify({ userIgnoreFilters: filters });
      const { razor, vault, revise, embedAll, sent } = await withRemoteModel({
        ...files,
        ".obsidian/app.json": filtering("old/", "Never there/", "/zorb \\d/"),
      });
      expect(await razor.rules.fault()).toBeNull();
      vault.move("Old", "Older");
      if (isReplaced) vault.write("Old/New.md", "");
      await expect(revise("Heat pump.md")).rejects.toMatchObject(problem("excluded-folder-gone"));
      await embedAll().catch(() => null);
      expect(sent()).toBe("[]");

      vault.write(".obsidian/app.json", filtering("Older/", "/zorb \\d/"));
      await embedAll();
      expect(sent()).toContain("Public.");
      expect(sent()).not.toContain("Zorb");
    },
  );

  test("stop all sending while their list cannot be read", async () => {
    const { revise } = await withRemoteModel({ ...files, ".obsidian/app.json": "<<<<<<< HEAD" });
    await expect(revise("Heat pump.md")).rejects.toMatchObject(
      problem("excluded-files-unreadable"),
    );
  });
});

test("a vault within this one keeps its rules", async () => {
  const { revise, embedAll, sent } = await withRemoteModel({
    [`Inner/${PLUGIN_DIR}/data.json`]: JSON.stringify(excluding("Diary")),
    "Inner/Diary/A.md": "Zorb.",
    "Inner/B.md": "Public.",
  });
  await expect(revise("Inner/Diary/A.md")).rejects.toMatchObject(problem("other-vault"));
  await embedAll();
  expect(sent()).toContain("Public.");
  expect(sent()).not.toContain("Zorb");
});

test("a misspelt key does not take the rules along unnoticed", async () => {
  const { vault, revise } = await withRemoteModel(FILES, excluding("Diary"));
  vault.edit(`${PLUGIN_DIR}/data.json`, (text) => text.replace('"exclusions"', '"exclusion"'));
  await expect(revise("Diary/Tuesday.md")).rejects.toMatchObject(problem("needs-repair"));
});
