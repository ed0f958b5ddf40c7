import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../core/ports/temp-folder";
import { pdfOf } from "../../../support/pdf";
import { runCli } from "../../../support/run-cli";
import { tempVault } from "../../../support/temp-vault";
import { webServer } from "../../../support/web-server";
import { ARTICLE, pageWith } from "./pages";

const FILES = {
  ".obsidian/app.json": "{}",
  "Notes/Heat.md": "# Flow\n\nHeat flows.",
  "Papers/paper.pdf": pdfOf(["First page.", "Second page."]),
};

const extract = (vault, sources: string[], options?) =>
  runCli(vault, ["read", ...sources, "--extract", "--json"], options);

test.each([
  ["Papers/paper.pdf", ""],
  ["./Papers/", ""],
  ["PAPER.pdf", ""],
  ["[[paper.pdf#page=2]]", ""],
  ["../Papers/paper.pdf", "Notes"],
  ["Papers/paper.pdf", "Notes"],
  [".", "Papers"],
])("%s, typed in %j, is the paper", async (typed, cwd) => {
  const { json } = await extract(tempVault(FILES), [typed], { cwd });
  expect(json.passages).toEqual([
    { path: "Papers/paper.pdf", page: 1, heading: null, text: "First page." },
    { path: "Papers/paper.pdf", page: 2, heading: null, text: "Second page." },
  ]);
});

test("a name, an address and a folder elsewhere are extracted, a bad file is told, and nothing is written", async () => {
  const vault = tempVault(FILES);
  const before = vault.picture();
  const web = await webServer(() => ({
    headers: { "content-type": "text/html" },
    body: pageWith(ARTICLE),
  }));
  const folder = tempFolder({
    "a.pdf": "",
    "deep/b.txt": "Work.",
    "c.png": "x",
    ".git/d.txt": "Hidden.",
  });
  const { json, code, stderr } = await extract(vault, ["heat", web.origin, folder]);
  expect(json.sources).toEqual([
    { path: "Notes/Heat.md", title: "Heat", saved: true },
    { path: "Sources/Entropy.md", title: "Entropy", saved: false },
    { path: "Sources/b.md", title: "b", saved: false },
  ]);
  expect(json.passages[0]).toMatchObject({ page: null, heading: "Flow", text: "Heat flows." });
  expect([code, json.skipped.length, vault.picture()]).toEqual([1, 1, before]);
  expect(stderr).toContain("a.pdf has no text to read");
});

test("people are shown each passage under its place", async () => {
  const { stdout } = await runCli(tempVault(FILES), ["read", "paper.pdf", "--extract"]);
  expect(stdout).toBe(
    "[Papers/paper.pdf › page 1]\nFirst page.\n\n[Papers/paper.pdf › page 2]\nSecond page.\n",
  );
});

test.each([
  [() => "missing.pdf", "source-not-found"],
  [() => join(tempFolder(), "missing.pdf"), "source-not-found"],
  [() => "../missing.pdf", "source-not-found"],
  [() => tempFolder({ "a.png": "x" }), "folder-without-sources"],
  [() => " ", "empty-input"],
  [() => "[[]]", "source-not-found"],
  [() => "[[#Flow]]", "source-not-found"],
  [() => "paper.pdf", "note-ambiguous"],
])("a source that cannot be told is an error (%#)", async (typed, code) => {
  const vault = tempVault({ ...FILES, "Old/paper.pdf": pdfOf(["Other."]) });
  expect((await extract(vault, [typed()])).json.error).toMatchObject({ code });
});
