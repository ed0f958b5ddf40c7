import { expect, test } from "vitest";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { nodeText } from "../../support/temp-vault";
import { ARCHIVE, keepIn, open, run } from "./harness";

test("old names become aliases, and every other byte of the kept note stays", async () => {
  const kept = (aliases) =>
    `\uFEFF---\r\n# mine\r\naliases:\r\n  - K\r\n${aliases}tags: [a,  b]\r\n---\r\nNo line end`;
  const { after } = await keepIn({ "Kept.md": kept(""), "Old.md": "---\naliases: k, Aged\n---\n" });
  expect(after["Kept.md"]).toBe(kept("  - Old\r\n  - Aged\r\n"));
  expect(after["Old.md"]).toBeUndefined();
  expect(after[`${ARCHIVE}/Old (archived).md`]).toBe("---\naliases: k, Aged\n---\n");
});

test("names that broken properties cannot take are listed", async () => {
  const { after, losses } = await keepIn({ "Kept.md": "---\na: [\n---\n", "S.md": "![[Old]]" });
  expect(after).toMatchObject({ "Kept.md": "---\na: [\n---\n", "S.md": "![[Kept]]" });
  expect(losses).toEqual([{ kind: "property", path: "Kept.md", text: "aliases: Old" }]);
});

test("an archive name is one that no file has and no link asks for", async () => {
  const files = {
    "b/Old.md": "Second.",
    "x/old (Archived).md": "",
    "S.md": "[[Old (archived 2)]] [x](Old%20%28archived%203%29.md)",
  };
  const { after } = await keepIn(files, "Kept.md", ["a/Old.md", "b/Old.md"]);
  expect(after[`${ARCHIVE}/Old (archived 4).md`]).toBe("Old.\n");
  expect(after[`${ARCHIVE}/Old (archived 5).md`]).toBe("Second.");
});

test("the archived note's own links still reach what they did", async () => {
  const files = {
    "a/Old.md": "[x](./P.md) ![[P]] [[#Top]]",
    "a/P.md": "",
    "b/P.md": "",
    "A/Z.md": "",
  };
  const { after } = await keepIn({ ...files, "0/P.md": "" }, "Kept.md", ["a/Old.md"]);
  expect(after[`${ARCHIVE}/Old (archived).md`]).toBe("[x](../../a/P.md) ![[a/P]] [[#Top]]");
});

test("a kept note that embeds the other goes on showing its text", async () => {
  const { after } = await keepIn({ "Kept.md": "![[Old]] [[Old]]" });
  expect(after["Kept.md"]).toMatch(/\n!\[\[Old \(archived\)\]\] \[\[Kept\|Old\]\]$/);
});

test("files that cannot be read are listed, and stop nothing", async () => {
  const { after, losses } = await keepIn({
    "Latin.md": Buffer.from("caf\xe9 [[Old]]", "latin1"),
    "Torn.canvas": '{"nodes":[{"text":"[[Old]]\n"}',
    "S.md": "![[Old]]",
  });
  expect(after["S.md"]).toBe("![[Kept]]");
  expect(losses.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    "unchecked Latin.md",
    "unchecked Torn.canvas",
  ]);
});

test("a link repair leaves an Evergreen an Evergreen", async () => {
  const node = nodeText({ nodeState: "Evergreen" });
  const { after } = await keepIn({
    "Kept.md": nodeText({ nodeState: "Evergreen" }),
    "S.md": `${node}![[Old]]`,
  });
  expect(after["S.md"]).toBe(`${node}![[Kept]]`);
  expect(after["Kept.md"]).toContain("nodeState: Evergreen");
});

test("an excluded folder has its links repaired, and nothing is sent", async () => {
  const { razor, vault, server } = await open({
    "K.md": "",
    "Old.md": "",
    "Diary/1.md": "![[Old]]",
  });
  await razor.settings.update((all) => ({ ...all, exclusions: { folders: ["Diary"] } }));
  await run(razor, razor.get(DuplicateResolver).keep("K.md", ["Old.md"]));
  expect(vault.read("Diary/1.md")).toBe("![[K]]");
  expect([...server.requests, ...server.embeddingRequests]).toEqual([]);
});

test("notes are compared by their backlinks, and the best linked is suggested", async () => {
  const { razor } = await open({
    "A.md": "A much longer text. [[A]]",
    "B.md": "Short.",
    "S.md": "[[A]] [[B]] [[B]]",
    "Code.md": "`[[A]]`",
    "M.canvas": '{"nodes":[{"file":"B.md"}]}',
    [`${ARCHIVE}/X.md`]: "[[A]]",
  });
  const { notes, survivor } = await razor.get(DuplicateResolver).compare(["A.md", "B.md"]);
  expect(notes.map(({ backlinks }) => backlinks)).toEqual([1, 2]);
  expect(survivor).toBe("B.md");
});
