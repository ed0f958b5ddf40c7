import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testServer } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { nodeText, tempVault } from "../support/temp-vault";

test.each([
  ["a BOM and CRLF", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["NFD", (text: string) => text.normalize("NFD")],
  [
    "tabs and blank lines",
    (text: string) => text.replace(": Stub", ":\tStub").replace("\n---\n", "\n\n---\t\n\n"),
  ],
  [
    "another letter case",
    (text: string) =>
      text.replace("nodeState: Stub", "NodeState: stub").replace("Entity", "ENTITY"),
  ],
])("a note saved with %s, under another config folder, gives the same result", async (_, saved) => {
  const text = nodeText({ nodeId: "00000000-0000-4000-8000-000000000001", definition: "A café." });
  const results = [];
  for (const [files, path] of [
    [{ "Café.md": text }, "Café.md"],
    [
      { [`${saved("Café").replace("\uFEFF", "")}.md`]: saved(text), ".config-mine/app.json": "{}" },
      `${saved("Café").replace("\uFEFF", "")}.md`,
    ],
  ]) {
    const [vault, server] = [tempVault(files), await testServer()];
    const { json } = await runCli(vault, ["generate", "café", "--json"], { server });
    const written = vault.read(path);
    results.push([
      json.notes[0].nodeState,
      written.slice(written.indexOf("## ")).replaceAll("\r\n", "\n"),
    ]);
    await runCli(vault, ["undo", "--all"]);
    expect(vault.read(path)).toBe(files[path]);
    expect(fs.existsSync(join(vault.root, ".obsidian"))).toBe(!(".config-mine/app.json" in files));
  }
  expect(results[1]).toEqual(results[0]);
});

test("a name that Windows forbids, or a very long one, gives a file that any system takes", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  for (const name of ['../a<b>:"c"|d?*.', "CON", "长".repeat(400)])
    await runCli(vault, ["create", name, "--type", "Entity", "--name", name, "--stub", "--yes"], {
      server,
    });
  const names = fs.readdirSync(join(vault.root, "Concepts/Entities"));
  expect(
    names.filter(
      (name) => /^(?!CON\.)[^.<>:"|?*][^<>:"|?*]*\.md$/.test(name) && Buffer.byteLength(name) < 255,
    ),
  ).toHaveLength(3);
});
