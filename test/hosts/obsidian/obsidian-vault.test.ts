import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ObsidianVault } from "../../../src/hosts/obsidian/obsidian-vault";
import { headlessApp } from "../../obsidian-double/headless-app";
import { problem, tempFolder, textAt } from "../../core/ports/temp-folder";

const edit = (path, before, after) => ({ path, before, after });

async function open(files, options?) {
  const root = tempFolder(files);
  const app = await headlessApp(root, options);
  return { root, app, vault: new ObsidianVault(app) };
}

describe("an open canvas", () => {
  const canvas = (text, indent?) => JSON.stringify({ nodes: [{ text }] }, null, indent);

  test("is not saved by a read, and its unsaved work is never overwritten", async () => {
    const { root, app, vault } = await open({ "a.canvas": canvas("old") });
    (await app.openEditor("a.canvas")).setViewData(canvas("mine"));
    expect(await vault.read("a.canvas")).toBe(canvas("old"));
    expect(textAt(root, "a.canvas")).toBe(canvas("old"));
    expect(await vault.swap(edit("a.canvas", canvas("old"), canvas("new")))).toBe("conflict");
    expect(await vault.read("a.canvas")).toBe(canvas("mine"));
  });

  test.each([canvas("new"), null])("that only lays its data out anew becomes %s", async (after) => {
    const { app, vault } = await open({ "a.canvas": canvas("old") });
    (await app.openEditor("a.canvas")).setViewData(canvas("old", "\t"));
    expect(await vault.swap(edit("a.canvas", canvas("old"), after))).toBe("written");
    expect(await vault.read("a.canvas")).toBe(after);
  });
});

test("an open, untouched note keeps its bytes, also before its editor reloads", async () => {
  const { app, vault } = await open({ "a.md": "\uFEFFa\r\n" });
  await app.openEditor("a.md");
  expect(await vault.swap(edit("a.md", "\uFEFFa\r\n", "\uFEFFb\r\n"))).toBe("written");
  expect(await vault.read("a.md")).toBe("\uFEFFb\r\n");
});

test("works on a file that the app has not noticed yet", async () => {
  const { root, vault } = await open({});
  writeFileSync(join(root, "a.md"), "a");
  expect(await vault.swap(edit("a.md", null, "b"))).toBe("conflict");
  expect(await vault.swap(edit("a.md", "a", "b"))).toBe("written");
  expect(textAt(root, "a.md")).toBe("b");
});

test.each([true, false])(
  "a note that arrives in an empty folder stays. Phone: %s",
  async (mobile) => {
    const { root, app, vault } = await open({ "f/": 0 }, { mobile });
    const { adapter } = app.vault;
    const list = adapter.list.bind(adapter);
    adapter.list = (folder) =>
      list(folder).finally(() => writeFileSync(join(root, "f/a.md"), "synced"));
    await vault.removeEmptyFolder("f");
    expect(textAt(root, "f/a.md")).toBe("synced");
  },
);

test("refuses a name that the app would respell", async () => {
  const { vault } = await open({});
  await expect(vault.swap(edit("a\u00A0b.md", null, ""))).rejects.toMatchObject(
    problem("file-error"),
  );
  expect(await vault.list()).toEqual([]);
});

test("offers no properties while the index lags, or for broken YAML", async () => {
  const [one, two] = ["---\nn: 1\n---\n", "---\nn: 2\n---\n"];
  const { vault } = await open({ "a.md": one, "broken.md": "---\nn: [\n---\n", "plain.md": "" });
  await expect.poll(() => vault.indexedProperties("plain.md")).toEqual({});
  expect(vault.indexedProperties("broken.md")).toBeUndefined();
  expect(vault.indexedProperties("a.md")).toEqual({ n: 1 });
  await vault.swap(edit("a.md", one, two));
  expect(vault.indexedProperties("a.md")).toBeUndefined();
  await expect.poll(() => vault.indexedProperties("a.md")).toEqual({ n: 2 });
});

test("reports both paths of each file in a renamed folder, until told to stop", async () => {
  const { app, vault } = await open({ "f/a.txt": "" });
  const seen = [];
  const stop = vault.watch((path) => seen.push(path));
  await app.vault.rename(app.vault.getFolderByPath("f"), "g");
  stop();
  await app.vault.create("b.txt", "");
  expect(seen).toEqual(["f/a.txt", "g/a.txt"]);
});

test("a listener's read saves no editor over another program's change", async () => {
  const { root, app, vault } = await open({ "a.md": "old\r\n" });
  await app.openEditor("a.md");
  const reads = [];
  const unwatch = vault.watch((path) => reads.push(vault.read(path)));
  writeFileSync(join(root, "a.md"), "synced\r\n");
  await app.vault.rescan();
  unwatch();
  expect(await reads[0]).toBe("synced\r\n");
  expect(textAt(root, "a.md")).toBe("synced\r\n");
});
