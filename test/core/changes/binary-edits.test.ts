import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { fileChanges } from "../../../src/core/changes/change-set";
import { dyingAt, diskFault } from "../../support/faults";
import { nodeHost } from "../../support/node-host";
import { tempVault } from "../../support/temp-vault";
import { create, writerOn } from "./harness";

const BYTES = randomBytes(600_000);
const PATH = "Sources/paper.pdf";

async function copying(vault) {
  const after = await writerOn(vault).binaries.keep(BYTES);
  return fileChanges({ ...create(PATH, after), isBinary: true }, create("Note.md", "Cites it."));
}

const bytesAt = async (vault, path = PATH) => {
  const bytes = await nodeHost(vault).vault.readBytes(path);
  return bytes && Buffer.from(bytes).toString("base64");
};

test("a file is created, undone and redone, and no snapshot holds its bytes", async () => {
  const vault = tempVault({ "Old.md": "Old" });
  const [writer, before] = [writerOn(vault), vault.picture()];
  const done = await writer.commit(await copying(vault));
  expect(await bytesAt(vault)).toBe(BYTES.toString("base64"));
  expect(Object.values(vault.stored("data/snapshots")).join("").length).toBeLessThan(2_000);

  vault.remove(".obsidian/plugins/cognitive-razor/data/files");
  const undone = await writer.undo(done);
  expect(vault.picture()).toEqual(before);
  await writer.undo(undone);
  expect(await bytesAt(vault)).toBe(BYTES.toString("base64"));
});

test("undo spares a file that the user has annotated, and keeps a copy if they insist", async () => {
  const vault = tempVault();
  const writer = writerOn(vault);
  const done = await writer.commit(await copying(vault));
  const annotated = Buffer.concat([BYTES, Buffer.from("\n")]);
  vault.write(PATH, annotated);
  expect(await writer.undo(done)).toEqual({ kind: "overlap", paths: [PATH] });

  const [{ after }] = done.snapshot.changes.files;
  await writer.commit(
    fileChanges({ path: PATH, before: after, after: null, isBinary: true }),
    "task",
  );
  expect(await bytesAt(vault)).toBeNull();
  expect(await bytesAt(vault, "Archive/paper (copy 1).pdf")).toBe(annotated.toString("base64"));
});

test("nothing is written when the kept bytes are damaged", async () => {
  const vault = tempVault();
  const changes = await copying(vault);
  const [part] = Object.keys(vault.stored("data/files")).filter((path) => path.endsWith("-2.json"));
  vault.edit(`.obsidian/plugins/cognitive-razor/${part}`, (text) =>
    text.replace(/(base64": ")..../, "$1AAAA"),
  );
  await expect(writerOn(vault).commit(changes)).rejects.toMatchObject({
    problem: { code: "file-copy-missing" },
  });
  expect(vault.picture()).toEqual(tempVault().picture());
});

test("a death at any write leaves all of the change or none", async () => {
  for (let fatal = 0, hasDied = () => true; hasDied(); fatal++) {
    const vault = tempVault();
    const [before, changes] = [vault.picture(), await copying(vault)];
    const dying = dyingAt(fatal, nodeHost(vault));
    hasDied = dying.hasDied;
    await writerOn(vault, dying.disks)
      .commit(changes)
      .catch(() => null);
    expect(await writerOn(vault).recover()).toEqual([]);
    if ("Note.md" in vault.picture()) expect(await bytesAt(vault)).toBe(BYTES.toString("base64"));
    else expect(vault.picture()).toEqual(before);
  }
});

test.each(["fails", "dies"])("half a file is removed when its write %s", async (how) => {
  const vault = tempVault();
  const [before, changes] = [vault.picture(), await copying(vault)];
  const real = nodeHost(vault).vault;
  const cutting = Object.assign(Object.create(real), {
    writesWhole: false,
    async swapBytes(edit) {
      if (!edit.bytes) return real.swapBytes(edit);
      vault.write(PATH, BYTES.subarray(0, 1_000));
      if (how === "fails") throw diskFault();
      died();
      return new Promise(() => {});
    },
  });
  let died;
  await Promise.race([
    new Promise((resolve) => (died = resolve)),
    writerOn(vault, { vault: cutting })
      .commit(changes)
      .catch(() => null),
  ]);
  expect(await writerOn(vault, { vault: cutting }).recover()).toEqual([]);
  expect(vault.picture()).toEqual(before);
});
