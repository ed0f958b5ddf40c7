import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NodeDataFiles } from "../../../src/hosts/cli/node-data-files.mts";
import { ObsidianDataFiles } from "../../../src/hosts/obsidian/obsidian-data-files";
import { OverlayDataFiles } from "../../../src/core/storage/overlay-data-files";
import { headlessApp } from "../../obsidian-double/headless-app";
import { problem, tempFolder } from "./temp-folder";

const DIR = ".obsidian/plugins/cognitive-razor";
const obsidian = (options) => async (root) =>
  new ObsidianDataFiles((await headlessApp(root, options)).vault.adapter, DIR);
const ADAPTERS = {
  Node: (root) => new NodeDataFiles(join(root, DIR)),
  overlay: (root) => new OverlayDataFiles(new NodeDataFiles(join(root, DIR))),
  Obsidian: obsidian({}),
  "Obsidian, any case": obsidian({ caseInsensitive: true }),
};

describe.each(Object.entries(ADAPTERS))("%s", (_name, open) => {
  const seeded = () => open(tempFolder({ [`${DIR}/data/a`]: "A", [`${DIR}/data/b`]: "B" }));

  test("absence is no error", async () => {
    const files = await open(tempFolder());
    await files.remove("data/a");
    expect(await files.read("data/a")).toBeNull();
    expect(await files.size("data/a")).toBeNull();
    expect(await files.list("data")).toEqual([]);
  });

  test("writes through missing folders, replaces, and counts bytes", async () => {
    const files = await open(tempFolder());
    await files.write("data/x/a", "a longer first text");
    await files.write("data/x/a", "热\r\n");
    await files.write("data/empty", "");
    expect(await files.read("data/x/a")).toBe("热\r\n");
    expect(await files.size("data/x/a")).toBe(5);
    expect(await files.size("data/empty")).toBe(0);
    expect((await files.list("data")).sort()).toEqual(["empty", "x"]);
    expect(await files.list("")).toEqual(["data"]);
  });

  test("a rename replaces its target", async () => {
    const files = await seeded();
    await files.rename("data/a", "data/b");
    expect(await files.list("data")).toEqual(["b"]);
    expect(await files.read("data/b")).toBe("A");
  });

  test.each([0, 1, 2, 3])(
    "a read that comes %i steps into a rename does not fail",
    async (offset) => {
      const files = await seeded();
      const renamed = files.rename("data/a", "data/b");
      for (let step = 0; step < offset; step++) await files.size("data/a");
      expect(["B", null, "A"]).toContain(await files.read("data/b"));
      await renamed;
    },
  );

  test("a failed rename keeps its target", async () => {
    const files = await seeded();
    await expect(files.rename("data/no", "data/b")).rejects.toMatchObject(problem("file-error"));
    expect(await files.read("data/b")).toBe("B");
  });

  test("removes", async () => {
    const files = await seeded();
    await files.remove("data/a");
    expect(await files.list("data")).toEqual(["b"]);
  });

  test("an unreadable file is not taken for an absent one", async () => {
    await expect((await seeded()).read("data")).rejects.toMatchObject(problem("file-error"));
  });
});
