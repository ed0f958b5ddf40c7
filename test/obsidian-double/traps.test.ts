import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder, textAt } from "../core/ports/temp-folder";
import { headlessApp } from "./headless-app";
import { machineAt } from "./machine";

async function open(files, options = {}) {
  const root = tempFolder(files);
  const app = await headlessApp(root, options);
  return { root, app, vault: app.vault, file: app.vault.getFileByPath("a.md") };
}

test.each([true, false])("read hides a BOM, and process may: %s", async (processHidesBom) => {
  const { vault, file } = await open({ "a.md": "\uFEFFa" }, { processHidesBom });
  expect(await vault.read(file)).toBe("a");
  expect(await vault.adapter.read("a.md")).toBe("\uFEFFa");
  expect(await vault.process(file, (text) => text)).toBe(processHidesBom ? "a" : "\uFEFFa");
});

test("a name that looks free can be taken on disk", async () => {
  const { vault } = await open({ "a.md": "" }, { caseInsensitive: true });
  expect(vault.getFileByPath("A.md")).toBeNull();
  await expect(vault.create("A.md", "")).rejects.toThrow("already exists");
});

test("rename never replaces, and a plain rmdir fails on an empty folder", async () => {
  const { vault } = await open({ a: "", b: "", "f/": 0 });
  await expect(vault.adapter.rename("a", "b")).rejects.toThrow("already exists");
  await expect(vault.adapter.rmdir("f", false)).rejects.toThrow("directory");
});

test("the file list trails other programs, and omits hidden folders", async () => {
  const { root, vault } = await open({ ".obsidian/x.md": "" });
  writeFileSync(join(root, "a.md"), "");
  expect(vault.getFiles()).toEqual([]);
  await vault.rescan();
  expect(vault.getFiles().map((file) => file.path)).toEqual(["a.md"]);
});

test("the index trails a write", async () => {
  const { app, vault, file } = await open({ "a.md": "---\nn: 1\n---\n" });
  const indexed = () => app.metadataCache.getFileCache(file)?.frontmatter.n;
  await expect.poll(indexed).toBe(1);
  await vault.modify(file, "---\nn: 2\n---\n");
  expect(indexed()).toBe(1);
  await expect.poll(indexed).toBe(2);
});

test("saving an untouched editor loses the BOM and line ends", async () => {
  const { root, app } = await open({ "a.md": "\uFEFFa\r\n" });
  await (await app.openEditor("a.md")).save();
  expect(textAt(root, "a.md")).toBe("a\n");
});

test("requests reach only loopback", async () => {
  await expect(machineAt(tempFolder()).request({ url: "data:,x" })).rejects.toThrow("loopback");
});
