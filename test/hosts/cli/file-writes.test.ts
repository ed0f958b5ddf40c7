import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { NodeDataFiles } from "../../../src/hosts/cli/node-data-files.mts";
import { NodeVault } from "../../../src/hosts/cli/node-vault.mts";
import { tempFolder, textAt } from "../../core/ports/temp-folder";

/** Stands before each call that changes the real disk, and may throw in its place. */
const disk = vi.hoisted(() => ({ before: null }));

vi.mock("node:fs", async (original) => {
  const real = await original();
  const writes = ["writeFile", "truncate", "link", "rename", "rm", "unlink", "chmod"];
  const watched = writes.map((verb) => {
    const name = `${verb}Sync`;
    return [name, (...args) => (disk.before?.(verb, args, real), real[name](...args))];
  });
  return { ...real, ...Object.fromEntries(watched) };
});

/** Call number `failing` fails, half done if it writes. After a death, so does every later one. */
function failAt(failing, dies) {
  let calls = 0;
  disk.before = (verb, [file, data, options], real) => {
    const call = calls++;
    if (call < failing || (call > failing && !dies)) return;
    const half = (bytes) => bytes.subarray(0, (bytes.length >> 1) | 1);
    if (call === failing && verb === "writeFile")
      real.writeFileSync(file, half(Buffer.from(data)), options);
    if (dies || verb !== "link") throw new Error("No space left");
  };
  onTestFinished(() => void (disk.before = null));
  return () => ((disk.before = null), calls > failing);
}

function linkedNote(text) {
  const root = tempFolder({ "a.md": text });
  fs.linkSync(join(root, "a.md"), join(root, "link.md"));
  fs.chmodSync(join(root, "a.md"), 0o640);
  const identity = () => {
    const { ino, birthtimeMs, mode, nlink } = fs.statSync(join(root, "a.md"));
    return { ino, birthtimeMs, mode, nlink };
  };
  return { root, identity, vault: new NodeVault(root) };
}

describe.skipIf(process.platform === "win32").each([
  ["热力学\n", "熵是状态函数，不是过程量。\n"],
  ["熵是状态函数，不是过程量。\n", "热力学\n"],
])("from %j to %j", (before, after) => {
  const edit = { path: "a.md", before, after };

  test("a note keeps its creation date, mode and hard links", async () => {
    const { root, vault, identity } = linkedNote(before);
    const was = identity();
    await vault.swap(edit);
    expect([identity(), textAt(root, "link.md")]).toEqual([was, after]);
  });

  test.each([
    ["death", true],
    ["refusal", false],
  ])("a %s at any step leaves a whole note, and then the same file", async (_, dies) => {
    for (let step = 0; ; step++) {
      const { root, vault, identity } = linkedNote(before);
      const was = identity();
      const hasFailed = failAt(step, dies);
      await Promise.allSettled([vault.swap(edit)]);
      if (!hasFailed()) return expect(step).toBeGreaterThan(7);
      const text = textAt(root, "a.md");
      expect([before, after], `step ${step}`).toContain(text);
      if (!dies) expect(textAt(root, "link.md"), `step ${step}`).toBe(text);

      await vault.sweep([edit]);
      expect([identity(), textAt(root, "link.md")], `step ${step}`).toEqual([was, text]);
      expect(fs.readdirSync(root)).toEqual(["a.md", "link.md"]);
    }
  });

  test("what the user writes under either name after a death stays", async () => {
    for (const path of ["a.md", "link.md"]) {
      for (let step = 0; ; step++) {
        const { root, vault } = linkedNote(before);
        const hasFailed = failAt(step, true);
        await Promise.allSettled([vault.swap(edit)]);
        if (!hasFailed()) break;
        fs.writeFileSync(join(root, path), "Mine.\n");
        await vault.sweep([edit]);
        expect(textAt(root, path), `step ${step}`).toBe("Mine.\n");
      }
    }
  });

  test("a disk without hard links still takes the change", async () => {
    const { root, vault } = linkedNote(before);
    disk.before = (verb) => {
      if (verb === "link") throw new Error("Not supported");
    };
    onTestFinished(() => void (disk.before = null));
    expect([await vault.swap(edit), textAt(root, "a.md")]).toEqual(["written", after]);
  });
});

test.skipIf(process.platform === "win32")("only stored data is the owner's alone", async () => {
  const root = tempFolder({ usual: "" });
  const files = new NodeDataFiles(root);
  const modeOf = (path) => fs.statSync(join(root, path)).mode & 0o777;
  for (const path of ["data/journals/a.json", "main.js"]) await files.write(path, "");
  expect([modeOf("data/journals/a.json"), modeOf("main.js")]).toEqual([0o600, modeOf("usual")]);
});
