import { expect, test } from "vitest";
import { fileChanges } from "../../../src/core/changes/change-set";
import { PAPER, setUp } from "../../features/reading/harness";
import { pdfOf } from "../../support/pdf";
import { tempVault } from "../../support/temp-vault";
import { move, writerOn } from "./harness";

/** As Obsidian does it: the file moves, and then each link's target is rewritten. */
function rename(vault, from: string, to: string) {
  vault.move(from, to);
  for (const path of Object.keys(vault.picture()).filter((one) => one.endsWith(".md")))
    vault.edit(path, (text) => text.replace(/(\[\[|\]\((?:\.\.\/)*)Paper(?=[\]#.])/g, "$1Origins"));
}

const MARKDOWN_LINKS = { ".obsidian/app.json": '{"useMarkdownLinks":true}' };
const OWN = "# Geyser\r\n\r\nI saw Old Faithful in 2019.\r\n";

test.each([
  ["a note", "Paper.md", {}],
  ["a PDF", "Paper.pdf", {}],
  ["a note in Markdown links", "Paper.md", MARKDOWN_LINKS],
])("an undo leaves nothing after %s was renamed", async (_, from, more) => {
  const to = from.replace("Paper", "Origins");
  const source = from.endsWith(".pdf") ? pdfOf(PAPER.split(/\n*# \w+\n\n/).slice(1)) : PAPER;
  const { vault, read, cli } = await setUp({ [from]: source, "Geyser.md": OWN, ...more });
  const { [from]: moved, ...others } = vault.picture();
  await read(from, "--yes");
  rename(vault, from, to);
  expect(vault.read("Geyser.md")).toContain("Origins");

  expect((await cli("undo", "--last")).code).toBe(0);
  expect(vault.picture()).toEqual({ ...others, [to]: moved });
});

test("a link that the user pointed at another note is their edit, and stays", async () => {
  const { vault, read, cli } = await setUp({ "Paper.md": PAPER, "Geyser.md": OWN, "Mine.md": "x" });
  await read("Paper", "--yes");
  vault.edit("Geyser.md", (text) => text.replace("[[Paper#", "[[Mine#"));
  await cli("undo", "--last");
  expect(vault.read("Geyser.md")).toContain("[[Mine#");
});

const HELD = "A geyser erupts, says [[Paper]].\n";

test("a held revision takes a link that Obsidian updated for no edit", async () => {
  const vault = tempVault({ "Paper.md": PAPER, "Geyser.md": HELD });
  const after = "A geyser erupts in turns, says [[Paper]].\n\nMore is in [[Paper]].\n";
  rename(vault, "Paper.md", "Origins.md");
  await writerOn(vault).commit(fileChanges({ path: "Geyser.md", before: HELD, after }));
  expect(vault.read("Geyser.md")).toBe(after.replaceAll("Paper", "Origins"));
});

test("a held move does not leave the updated link behind", async () => {
  const vault = tempVault({ "Paper.md": PAPER, "Geyser.md": HELD });
  rename(vault, "Paper.md", "Origins.md");
  const result = await writerOn(vault).commit(move("Geyser.md", "Archive/Geyser.md", HELD));
  expect(result).toEqual({ kind: "overlap", paths: ["Geyser.md"] });
});

test.each([
  ["none", {}],
  ["one", { "Zinc.md": "x" }],
])("links that changed places were not renamed, where %s has a note", async (_, notes) => {
  const before = "Metals to study.\n\n- [[Tin]]\n- [[Zinc]]\n";
  const swapped = "Metals to study.\n\n- [[Zinc]]\n- [[Tin]]\n";
  const opening = "Sn is [[Tin]].\n\n";
  const vault = tempVault({ ...notes, "Metals.md": swapped });
  await writerOn(vault).commit(fileChanges({ path: "Metals.md", before, after: opening + before }));
  expect(vault.read("Metals.md")).toBe(opening + swapped);
});

test("a link that was changed to a note that does not exist was not renamed", async () => {
  const before = "Next I will study [[Tin]].\n";
  const [opening, edited] = ["Sn is [[Tin]].\n\n", before.replace("Tin", "Zinc")];
  const vault = tempVault({ "Metals.md": edited });
  await writerOn(vault).commit(fileChanges({ path: "Metals.md", before, after: opening + before }));
  expect(vault.read("Metals.md")).toBe(opening + edited);
});
