import { linkSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { THE_WEB } from "../../../../src/core/privacy/way-out";
import { sourceInputsOf, sourceMaterial } from "../../../../src/features/reading/intake";
import { shellPathsAt } from "../../../../src/hosts/cli/shell-paths.mts";
import { tempFolder } from "../../../core/ports/temp-folder";
import { pdfOf } from "../../../support/pdf";
import { intake, outside } from "./harness";

const SCAN = pdfOf(["My diagnosis is private."]);
const FILES = {
  "Diary/scan.pdf": SCAN,
  "Diary/day.txt": "Dear diary.",
  "Diary/talk.md": "Dear me.",
  "Work/plan.txt": "The plan.",
  "Open/a.md": "Heat.",
  "Tagged.md": "Mine. #private",
};
const RULES = {
  exclusions: { folders: ["Diary"], tags: ["private"], properties: [] },
  localOnlyFolders: ["Work"],
};

const sending = async (razor, ref) =>
  razor.wayOut
    .send(THE_WEB, { ...(await sourceMaterial(razor, ref)), data: "" }, async () => "sent")
    .catch((error) => error.problem.code);

test("an excluded file is refused by its path, as a copy, and by its tag", async () => {
  const { take, vault } = await intake({ ...FILES, "A copy.pdf": SCAN }, RULES);
  const copies = [
    outside("x.pdf", SCAN),
    outside("x.md", "Dear diary."),
    outside("x.md", "Other. #private"),
  ];
  const { sources, skipped } = await take({ path: "Diary" }, { path: "Tagged.md" }, ...copies);
  expect([sources, vault.stored("data/files")]).toEqual([[], {}]);
  expect(skipped.map(({ problem }) => problem.code)).toEqual(Array(7).fill("note-excluded"));
});

test("a .markdown file of the vault is refused by a tag that its source note would lack", async () => {
  const { problemOf } = await intake(
    { ...FILES, "a.markdown": "---\ntags: private\n---\nMine." },
    RULES,
  );
  expect(await problemOf({ path: "a.markdown" })).toEqual({
    code: "note-excluded",
    path: "a.markdown",
  });
});

test("no path or link from the shell gets round a rule", async () => {
  const { razor, take, vault } = await intake(FILES, RULES);
  const elsewhere = tempFolder({ "links/": "" });
  symlinkSync(vault.root, join(elsewhere, "vault"));
  symlinkSync(join(vault.root, "Diary/scan.pdf"), join(elsewhere, "links/soft.pdf"));
  linkSync(join(vault.root, "Diary/day.txt"), join(elsewhere, "links/hard.txt"));
  symlinkSync(join(vault.root, "Diary/day.txt"), join(vault.root, "Open/inner.txt"));
  const shell = shellPathsAt({ ...vault, workingDir: vault.root }, elsewhere);
  const typed = [
    join(vault.root, "Diary/scan.pdf"),
    "vault/Diary/day.txt",
    "links",
    "links/soft.pdf",
    "Open/inner.txt",
  ];
  const { sources, skipped } = await take(...(await sourceInputsOf({ razor, shell }, typed)));
  expect(sources).toEqual([]);
  expect(skipped.map(({ problem }) => problem.code)).toEqual(Array(6).fill("note-excluded"));
});

test("a PDF that a private note links to is read when it is named, and not with its folder", async () => {
  const files = { ...FILES, "Open/b.pdf": pdfOf(["A result."]), "Diary/b.md": "[[b.pdf]]" };
  const { take, one } = await intake(files, RULES);
  expect(await take({ path: "Open" })).toMatchObject({
    sources: [{ path: "Open/a.md" }],
    skipped: [{ problem: { code: "source-needs-naming" } }],
  });
  expect(await one({ path: "Open/b.pdf" })).toEqual({ path: "Open/b.pdf" });
});

test("a text or HTML file follows the private note that embeds it or links to it", async () => {
  const { take } = await intake(
    {
      ...FILES,
      "Open/letter.html": "<p>Your result.",
      "Open/chat.txt": "What we said.",
      "Diary/b.md": "![[letter.html]] and [[chat.txt]]",
    },
    RULES,
  );
  expect(await take({ path: "Open" })).toMatchObject({
    sources: [{ path: "Open/a.md" }],
    skipped: ["source-needs-naming", "attachment-withheld"].map((code) => ({ problem: { code } })),
  });
});

test("a folder elsewhere brings no more of the vault than one within it does", async () => {
  const { razor, take, vault } = await intake(
    {
      ...FILES,
      ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["Hidden/"] }),
      "Hidden/c.md": "Left out by Obsidian.",
      "Open/b.pdf": pdfOf(["A result."]),
      "Diary/b.md": "[[b.pdf]]",
    },
    RULES,
  );
  const elsewhere = tempFolder();
  for (const path of ["Hidden/c.md", "Open/a.md", "Open/b.pdf"])
    symlinkSync(join(vault.root, path), join(elsewhere, basename(path)));
  const shell = shellPathsAt({ ...vault, workingDir: vault.root }, elsewhere);
  const { sources } = await take(...(await sourceInputsOf({ razor, shell }, [elsewhere])));
  expect(sources).toEqual([{ path: "Open/a.md" }]);
});

test("a file of another vault keeps that vault's rules", async () => {
  const { razor, take, vault } = await intake();
  const other = tempFolder({
    ".obsidian/plugins/cognitive-razor/data.json": JSON.stringify(RULES),
    ...FILES,
  });
  const shell = shellPathsAt({ ...vault, workingDir: vault.root }, other);
  const { sources, skipped } = await take(
    ...(await sourceInputsOf({ razor, shell }, ["Diary/scan.pdf", "Open"])),
  );
  expect([sources.length, skipped[0].problem.code]).toEqual([1, "other-vault"]);
});

test("a source note is as private as the file that it was made from, before and after it is saved", async () => {
  const { razor, one, save } = await intake(FILES, RULES);
  const ref = await one(outside("copy.txt", "The plan."));
  expect(ref).toMatchObject({ path: "Sources/plan.md", madeFrom: "Work/plan.txt" });
  expect(await sending(razor, ref)).toBe("local-only");
  await save(ref);
  expect(await sending(razor, { path: ref.path })).toBe("local-only");
  await razor.settings.update((now) => ({
    ...now,
    exclusions: { ...now.exclusions, folders: ["Work"] },
  }));
  expect(await sending(razor, { path: ref.path })).toBe("note-excluded");
});

test("a staged source may be sent, whatever its namesakes, until a rule covers its future place", async () => {
  const { razor, one, problemOf } = await intake({ ...FILES, "Sources/old.md": "Old." }, RULES);
  const refs = [
    await one(outside("talk.txt", "A talk.")),
    await one(outside("scan.pdf", pdfOf(["Public."]))),
  ];
  for (const ref of refs) expect(await sending(razor, ref)).toBe("sent");
  await razor.settings.update((now) => ({ ...now, localOnlyFolders: ["Sources"] }));
  for (const ref of refs) expect(await sending(razor, ref)).toBe("local-only");
  await razor.settings.update((now) => ({
    ...now,
    exclusions: { ...now.exclusions, folders: ["Sources"] },
  }));
  expect(await problemOf(outside("b.txt", "More."))).toMatchObject({ code: "note-excluded" });
});
