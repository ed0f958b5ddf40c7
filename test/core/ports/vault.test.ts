import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { OverlayVault } from "../../../src/core/changes/overlay-vault";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { ObsidianVault } from "../../../src/hosts/obsidian/obsidian-vault";
import { digestOrNull } from "../../../src/core/ports/digest";
import { LIMITS } from "../../../src/core/ports/limits";
import { isPdf } from "../../../src/core/ports/vault";
import { headlessApp } from "../../obsidian-double/headless-app";
import { problem, tempFolder, textAt } from "./temp-folder";

const obsidian = (options) => async (root) => new ObsidianVault(await headlessApp(root, options));
const ADAPTERS = {
  Node: (root) => new NodeVault(root),
  overlay: (root) => new OverlayVault(new NodeVault(root)),
  Obsidian: obsidian({}),
  "Obsidian, phone": obsidian({ mobile: true }),
  "Obsidian, BOM hidden": obsidian({ processHidesBom: true }),
  "Obsidian, any case": obsidian({ caseInsensitive: true }),
  "Obsidian, BOM hidden, any case": obsidian({ processHidesBom: true, caseInsensitive: true }),
};
const TEXTS = ["", "a\n", "\uFEFFa\n", "\uFEFFa\r\nb\r\n", "a\r\nb\nc\r", "热力学 🔥"];
const edit = (path, before, after) => ({ path, before, after });

describe.each(Object.entries(ADAPTERS))("%s", (name, open) => {
  const vaultOf = (files = {}) => open(tempFolder(files));

  test("lists every file outside hidden folders", async () => {
    const vault = await vaultOf({ "a.md": "", "b/c/d.png": "", ".git/x": "", "b/.e": "", "f/": 0 });
    expect((await vault.list()).sort()).toEqual(["a.md", "b/c/d.png"]);
  });

  test("turns any text into any other, byte for byte", async () => {
    for (const before of TEXTS) {
      for (const after of TEXTS) {
        const root = tempFolder({ "a.md": before });
        const vault = await open(root);
        expect(await vault.read("a.md")).toBe(before);
        expect(await vault.swap(edit("a.md", before, after))).toBe("written");
        expect(await vault.read("a.md")).toBe(after);
        expect(textAt(root, "a.md")).toBe(name === "overlay" ? before : after);
      }
    }
  });

  test("creates, replaces and removes bytes, only while the file is as expected", async () => {
    const vault = await vaultOf();
    const [one, other] = [Uint8Array.of(0xff, 0, 1), Uint8Array.of(0xff, 0, 2)];
    const swap = async (before, bytes) =>
      vault.swapBytes({ path: "a.pdf", before: await digestOrNull(before), bytes });
    expect(await swap(one, null)).toBe("conflict");
    expect(await swap(null, one)).toBe("written");
    expect([await swap(null, other), await swap(other, null)]).toEqual(["conflict", "conflict"]);
    expect([...(await vault.readBytes("a.pdf"))]).toEqual([...one]);
    expect(await swap(one, other)).toBe("written");
    expect([...(await vault.readBytes("a.pdf"))]).toEqual([...other]);
    expect(await swap(other, null)).toBe("written");
    expect(await vault.readBytes("a.pdf")).toBeNull();
  });

  test("stamps each note, and no stamp outlasts a write", async () => {
    const root = tempFolder({ "a.md": "热", "b.png": "" });
    const vault = await open(root);
    const [before, ...others] = await vault.stamps();
    expect(others).toEqual([]);
    expect(before).toMatchObject({ path: "a.md", size: 3 });
    expect(before.modifiedAt).toBe(Math.round(statSync(join(root, "a.md")).mtimeMs));

    await vi.waitUntil(() => Date.now() > before.modifiedAt + 50);
    await vault.swap(edit("a.md", "热", "冷"));
    await vault.swap(edit("c.md", null, "new"));
    const after = new Map((await vault.stamps()).map((stamp) => [stamp.path, stamp]));
    expect(after.get("a.md").modifiedAt).not.toBe(before.modifiedAt);
    expect(after.get("c.md")).toMatchObject({ size: 3 });
  });

  test("stamps and reads any file as bytes", async () => {
    const bytes = [0x25, 0xff, 0, 0xe9];
    const vault = await vaultOf({ "a.PDF": Buffer.from(bytes), "b.md": "", "c.pdf/": 0 });
    expect([...(await vault.readBytes("a.PDF"))]).toEqual(bytes);
    expect(await vault.stamp("a.PDF")).toMatchObject({ path: "a.PDF", size: 4 });
    expect(await vault.stamps(isPdf)).toEqual([await vault.stamp("a.PDF")]);
    for (const method of ["stamp", "readBytes"]) {
      expect(await vault[method]("no/a.pdf")).toBeNull();
      await expect(vault[method]("c.pdf")).rejects.toMatchObject(problem("file-error"));
      await expect(vault[method]("../a.pdf")).rejects.toMatchObject(problem("outside-vault"));
    }
    await vault.swap(edit("b.md", "", "é"));
    expect([...(await vault.readBytes("b.md"))]).toEqual([0xc3, 0xa9]);
    expect(await vault.stamp("b.md")).toMatchObject({ size: 2 });
  });

  test("creates and removes", async () => {
    const vault = await vaultOf();
    expect(await vault.swap(edit("a.md", null, "\uFEFFa\r\n"))).toBe("written");
    expect(await vault.list()).toEqual(["a.md"]);
    expect(await vault.swap(edit("a.md", "\uFEFFa\r\n", null))).toBe("written");
    expect(await vault.list()).toEqual([]);
    expect(await vault.read("a.md")).toBeNull();
    expect(await vault.read("no/a.md")).toBeNull();
  });

  test.each([null, "\uFEFFb\r\n", "a\r\n", "\uFEFFa\n"])("%j is not the file", async (before) => {
    const vault = await vaultOf({ "a.md": "\uFEFFa\r\n" });
    expect(await vault.swap(edit("a.md", before, "new"))).toBe("conflict");
    expect(await vault.swap(edit("a.md", before, null))).toBe("conflict");
    expect(await vault.read("a.md")).toBe("\uFEFFa\r\n");
  });

  test("does not bring back a removed file", async () => {
    expect(await (await vaultOf()).swap(edit("a.md", "", "new"))).toBe("conflict");
  });

  test("lets one of two simultaneous edits win", async () => {
    const vault = await vaultOf({ "a.md": "\uFEFFa" });
    const results = await Promise.all(
      ["\uFEFFb", "\uFEFFc"].map((after) => vault.swap(edit("a.md", "\uFEFFa", after))),
    );
    expect(results).toEqual(["written", "conflict"]);
    expect(await vault.read("a.md")).toBe("\uFEFFb");
  });

  test.each([
    ["f/Heat.md", "f/heat.md"],
    ["Caf\u00E9.md", "Cafe\u0301.md"],
    ["Cafe\u0301.md", "CAF\u00C9.md"],
  ])("%s takes the name %s", async (existing, wanted) => {
    const vault = await vaultOf({ [existing]: "mine" });
    expect(await vault.spelling(wanted)).toBe(existing);
    expect(await vault.swap(edit(wanted, null, "new"))).toBe("conflict");
    expect(await vault.list()).toEqual([existing]);
    expect(await vault.read(existing)).toBe("mine");
  });

  test("spells folders, and nothing absent", async () => {
    const vault = await vaultOf({ "Notes/": 0, "a.md": "" });
    expect(await vault.spelling("notes")).toBe("Notes");
    for (const path of ["b.md", "no/b.md", "a.md/b"]) expect(await vault.spelling(path)).toBeNull();
  });

  test("refuses what it cannot read exactly, and never overwrites it", async () => {
    const vault = await vaultOf({
      "latin.md": Buffer.from([0xe9]),
      "full.md": "x".repeat(LIMITS.noteBytes),
      "over.md": "x".repeat(LIMITS.noteBytes + 1),
    });
    expect(await vault.read("full.md")).toHaveLength(LIMITS.noteBytes);
    await expect(vault.read("over.md")).rejects.toMatchObject(problem("note-too-large"));
    await expect(vault.read("latin.md")).rejects.toMatchObject(problem("not-utf8"));
    expect(await vault.swap(edit("latin.md", "\uFFFD", "new"))).toBe("conflict");
    expect(await vault.swap(edit("over.md", "x", "new"))).toBe("conflict");
  });

  test("tells a folder from a file", async () => {
    const vault = await vaultOf({ "a.md/": 0, b: "" });
    await expect(vault.read("a.md")).rejects.toMatchObject({
      problem: { code: "file-error", path: "a.md", detail: "it is a folder, not a file" },
    });
    expect(await vault.swap(edit("a.md", null, ""))).toBe("conflict");
    await expect(vault.createFolder("b")).rejects.toMatchObject(problem("file-error"));
    await vault.removeEmptyFolder("b");
    expect(await vault.read("b")).toBe("");
  });

  test("creates no parent folder", async () => {
    const vault = await vaultOf();
    await expect(vault.swap(edit("no/a.md", null, ""))).rejects.toMatchObject(
      problem("file-error"),
    );
    await expect(vault.createFolder("no/a")).rejects.toMatchObject(problem("file-error"));
    expect(await vault.spelling("no")).toBeNull();
  });

  test("removes a folder only when it holds nothing", async () => {
    const vault = await vaultOf({ "hidden/.keep": "" });
    await vault.createFolder("new");
    await vault.createFolder("new");
    await vault.swap(edit("new/a.md", null, ""));
    for (const folder of ["new", "hidden", "absent"]) await vault.removeEmptyFolder(folder);
    expect(await vault.read("new/a.md")).toBe("");
    expect(await vault.spelling("hidden")).toBe("hidden");
    await vault.swap(edit("new/a.md", "", null));
    await vault.removeEmptyFolder("new");
    expect(await vault.spelling("new")).toBeNull();
  });

  test.each(["../a", "/a", "a/../b", ".obsidian/a", "a\\b", "C:/a", ""])(
    "refuses the path %j",
    async (path) => {
      const vault = await vaultOf();
      for (const method of ["read", "spelling", "createFolder", "removeEmptyFolder"]) {
        await expect(vault[method](path)).rejects.toMatchObject(problem("outside-vault"));
      }
      await expect(vault.swap(edit(path, null, ""))).rejects.toMatchObject(
        problem("outside-vault"),
      );
    },
  );
});
