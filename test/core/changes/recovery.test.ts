import { describe, expect, test } from "vitest";
import { fileChanges } from "../../../src/core/changes/change-set";
import { ObsidianVault } from "../../../src/hosts/obsidian/obsidian-vault";
import { headlessApp } from "../../obsidian-double/headless-app";
import { beforeEachWrite, diskFault } from "../../support/faults";
import { nodeHost } from "../../support/node-host";
import { PLUGIN_DIR, tempVault } from "../../support/temp-vault";
import { writerOn } from "./harness";

const BEFORE = "First line.\nLast line.\n";
const AFTER = `${BEFORE}熵 is added.\n`;
const FILES = { "a.md": BEFORE, "b.md": BEFORE, "c.md": BEFORE };
const CHANGES = fileChanges(
  ...Object.keys(FILES).map((path) => ({ path, before: BEFORE, after: AFTER })),
);

const HOSTS = {
  "the command line": nodeHost,
  "the plugin": async (vault) => ({
    ...nodeHost(vault),
    vault: new ObsidianVault(await headlessApp(vault.root)),
  }),
};

/** A vault whose process died as it began to write b.md. */
async function afterDeath(disksOf) {
  const vault = tempVault(FILES);
  let isDead = false;
  const disks = beforeEachWrite(await disksOf(vault), (_, [edit]) => {
    if ((isDead ||= edit.path === "b.md")) throw diskFault();
  });
  await Promise.allSettled([writerOn(vault, disks).commit(CHANGES)]);
  return {
    vault,
    /** Returns the notes that are held for the user. */
    recover: async (by = disksOf) =>
      (await writerOn(vault, await by(vault)).recover()).flatMap(({ paths }) => paths),
    copies: () => Object.values(vault.stored("data/damaged")).map((copy) => JSON.parse(copy).text),
  };
}

describe.each(Object.entries(HOSTS))("after a death of %s", (_, disksOf) => {
  test.each(
    Object.keys(FILES).flatMap((path) => [
      [path, "First line.\n"],
      [path, "First line."],
    ]),
  )("a line that the user deletes from %s stays deleted: %j", async (path, text) => {
    const { vault, recover } = await afterDeath(disksOf);
    vault.write(path, text);
    expect(await recover()).toEqual([path]);
    expect(vault.picture()).toEqual({ ...FILES, [path]: text });
  });

  test.each(["First", ""])("a note that was not being written may be just %j", async (text) => {
    const { vault, recover, copies } = await afterDeath(disksOf);
    for (const path of ["a.md", "c.md"]) vault.write(path, text);
    expect(await recover()).toEqual(["c.md", "a.md"]);
    expect([vault.read("a.md"), vault.read("c.md"), copies()]).toEqual([text, text, []]);
  });
});

test("the command line cuts no note short, so any short note is the user's", async () => {
  const { vault, recover } = await afterDeath(nodeHost);
  vault.write("b.md", "First");
  expect([await recover(HOSTS["the plugin"]), vault.read("b.md")]).toEqual([["b.md"], "First"]);
});

describe("the note that the plugin was writing", () => {
  test.each(Object.entries(HOSTS))("is restored by %s, with a copy", async (_, by) => {
    const { vault, recover, copies } = await afterDeath(HOSTS["the plugin"]);
    vault.write("b.md", "First");
    expect([await recover(by), vault.picture(), copies()]).toEqual([[], FILES, ["First"]]);
    expect(vault.stored("data/writing")).toEqual({});
  });

  test("is restored when nothing is left of it", async () => {
    const { vault, recover, copies } = await afterDeath(HOSTS["the plugin"]);
    vault.write("b.md", "");
    expect([await recover(), vault.picture(), copies()]).toEqual([[], FILES, []]);
  });

  test.each([
    ["at a line's end", "First line.\n"],
    ["within a character", Buffer.from(AFTER).subarray(0, BEFORE.length + 1)],
  ])("is held when it stops %s, and its earlier text is kept", async (_, left) => {
    const { vault, recover, copies } = await afterDeath(HOSTS["the plugin"]);
    vault.write("b.md", left);
    expect([await recover(), copies()]).toEqual([["b.md"], [BEFORE]]);
  });

  test("is restored at once when a full disk cuts it short", async () => {
    const vault = tempVault(FILES);
    let isFull = false;
    const disks = beforeEachWrite(await HOSTS["the plugin"](vault), (name, [edit]) => {
      if (isFull && name === "write") throw diskFault();
      if (isFull || edit.path !== "b.md") return;
      isFull = true;
      vault.write("b.md", "First line.\n");
      throw diskFault();
    });
    await expect(writerOn(vault, disks).commit(CHANGES)).rejects.toThrow("file-error");
    expect(vault.picture()).toEqual(FILES);
  });
});

test("a snapshot from 0.1.0, which marked no writes, still recovers", async () => {
  const { vault, recover, copies } = await afterDeath(nodeHost);
  for (const [path, text] of Object.entries(vault.stored("data/snapshots/open"))) {
    const earlier = { ...JSON.parse(text), marksWrites: undefined };
    vault.write(`${PLUGIN_DIR}/${path}`, JSON.stringify(earlier));
  }
  vault.write("b.md", "First");
  vault.write("c.md", "First line.\n");
  expect(await recover()).toEqual(["c.md"]);
  expect(vault.picture()).toEqual({ ...FILES, "c.md": "First line.\n" });
  expect(copies().sort()).toEqual(["First", BEFORE]);
});
