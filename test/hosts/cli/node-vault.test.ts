import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { problem, tempFolder, textAt } from "../../core/ports/temp-folder";

const edit = (path, before, after) => ({ path, before, after });

test("leaves no temporary file after a write or a conflict", async () => {
  const root = tempFolder();
  const vault = new NodeVault(root);
  await vault.swap(edit("a.md", null, "a"));
  await vault.swap(edit("a.md", "a", "b"));
  expect(await vault.swap(edit("a.md", "a", "c"))).toBe("conflict");
  await expect(vault.swap(edit("x".repeat(300), null, ""))).rejects.toMatchObject(
    problem("file-error"),
  );
  expect(fs.readdirSync(root)).toEqual(["a.md"]);
});

test("refuses to change or remove a read-only note", async () => {
  const root = tempFolder({ "a.md": "a" });
  fs.chmodSync(join(root, "a.md"), 0o444);
  for (const after of ["b", null]) {
    const swap = new NodeVault(root).swap(edit("a.md", "a", after));
    await expect(swap).rejects.toMatchObject(problem("file-error"));
  }
  expect(textAt(root, "a.md")).toBe("a");
});

test("a missing vault is an error, not an empty vault", async () => {
  const vault = new NodeVault(join(tempFolder(), "no"));
  await expect(vault.list()).rejects.toMatchObject(problem("file-error"));
});

describe.skipIf(process.platform === "win32")("modes and links", () => {
  function linked(links) {
    const root = tempFolder({
      "v/f/a.md": "a",
      "v/.hidden/h.md": "h",
      "out/o.md": "o",
      "out/e/": 0,
    });
    for (const [path, target] of Object.entries(links)) fs.symlinkSync(target, join(root, path));
    return { root, vault: new NodeVault(join(root, "v")) };
  }

  test.each([0o600, 0o666])("keeps the mode %d", async (mode) => {
    const { root, vault } = linked({});
    fs.chmodSync(join(root, "v/f/a.md"), mode);
    await vault.swap(edit("f/a.md", "a", "b"));
    expect(fs.statSync(join(root, "v/f/a.md")).mode & 0o777).toBe(mode);
  });

  test("a linked note stays a link", async () => {
    const { root, vault } = linked({ "v/link.md": "f/a.md" });
    await vault.swap(edit("link.md", "a", "b"));
    expect(fs.readlinkSync(join(root, "v/link.md"))).toBe("f/a.md");
    expect(textAt(root, "v/f/a.md")).toBe("b");
  });

  test("no link leads a write outside", async () => {
    const { root, vault } = linked({
      "v/out": "../out",
      "v/o.md": "../out/o.md",
      "v/h.md": ".hidden/h.md",
      "v/broken.md": "../out/new.md",
    });
    for (const write of [
      () => vault.swap(edit("o.md", "o", "x")),
      () => vault.swap(edit("h.md", "h", "x")),
      () => vault.swap(edit("out/o.md", "o", null)),
      () => vault.swap(edit("out/new.md", null, "x")),
      () => vault.createFolder("out/new"),
      () => vault.removeEmptyFolder("out/e"),
    ]) {
      await expect(write()).rejects.toMatchObject(problem("outside-vault"));
    }
    expect(await vault.swap(edit("broken.md", null, "x"))).toBe("conflict");
    expect(fs.readdirSync(join(root, "out"))).toEqual(["e", "o.md"]);
    expect(textAt(root, "out/o.md")).toBe("o");
  });

  test("loops end, and no folder is listed twice", async () => {
    const links = {
      "v/f/up": "..",
      "v/self": "self",
      "v/g": "f",
      "v/out": "../out",
      "out/e/o": "..",
    };
    expect((await linked(links).vault.list()).sort()).toEqual(["f/a.md", "out/o.md"]);
  });
});
