import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { select } from "../../support/editor";
import { hasBrowser, startPlugin } from "../../support/plugin";
import { nodeText } from "../../support/temp-vault";

const AUTOSAVE_MS = 2_000;
/** Far quicker than a person, so that keys fall between the steps of a write. */
const KEY_GAP_MS = 15;
const PROSE = "\nFirst paragraph.\n\nMine: \n\nLast paragraph.\n";

/** The typing follows `Mine: `. */
const NOTES = [
  () => `${nodeText()}Mine: `,
  () => nodeText() + PROSE,
  () => `\uFEFF${(nodeText() + PROSE).replaceAll("\n", "\r\n")}`,
];

// These two run in the page.

/**
 * Changes the note above and below the cursor. Skips the queue and keeps the snapshot in memory,
 * since the plugin's own files take most of a task's time in this host.
 */
async function commit(path) {
  const { vault, store, queue } = window.host.plugin.workbench.razor;
  const stored = new Map();
  store.files = {
    read: async (name) => stored.get(name) ?? null,
    write: async (name, text) => void stored.set(name, text),
    rename: async (from, to) => void (stored.set(to, stored.get(from)), stored.delete(from)),
    remove: async (name) => void stored.delete(name),
    list: async () => [],
  };
  const before = await vault.read(path);
  const after = `${before.replace("Stub", "Draft")}\n\n## Body\n`;
  await queue.writer.commit({
    taskId: "task-20260131-000000000-0000",
    changes: { files: [{ path, before, after }], records: [], emptiedFolders: [] },
    prefer: null,
    beforeWrite: async () => {},
  });
}

async function generate(path) {
  const { jobs, log } = window.host.plugin.workbench.razor;
  await log.settle(await jobs.start(await window.host.jobOf("generate", { note: path })));
}

/** Types from before `write` starts until after it ends. */
async function typeDuring({ page }, write) {
  let typed = "";
  let keysLeft = Infinity;
  const typeOne = async () => {
    const key = "abcdefghijklmnopqrstuvwxyz"[typed.length % 26];
    typed += key;
    await page.keyboard.insertText(key);
    await delay(KEY_GAP_MS);
  };
  await typeOne();
  const typing = async () => {
    while (keysLeft-- > 0) await typeOne();
  };
  await Promise.all([write().finally(() => (keysLeft = 4)), typing()]);
  return typed;
}

describe.skipIf(!hasBrowser)("steady typing loses no character, and a write saves once", () => {
  test.each([
    [50, "writes", commit],
    [NOTES.length, "whole tasks", generate],
  ])(
    "in %i %s",
    async (runs, _, write) => {
      const files = Object.fromEntries(
        Array.from({ length: runs }, (_, n) => [`Note ${n}.md`, NOTES[n % NOTES.length]()]),
      );
      const host = await startPlugin({ files });
      const { page } = host;
      await host.openNote("Note 0.md");
      await page.evaluate(() => {
        const view = (window.view = window.host.app.workspace.activeEditor);
        view.save = () => (window.saves++, Object.getPrototypeOf(view).save.call(view));
      });
      const faults = { lostTyping: [], lostChange: [], extraSaves: [] };

      for (const path of Object.keys(files)) {
        await page.evaluate(async (path) => {
          await window.view.leaf.openFile(window.host.app.vault.getFileByPath(path));
          window.saves = 0;
        }, path);
        await select(host, "Mine: ", true);
        const start = Date.now();
        const typed = await typeDuring(host, () => page.evaluate(write, path));
        const saves = await page.evaluate(() => window.saves);
        const autosaves = Math.floor((Date.now() - start) / AUTOSAVE_MS);

        await page.evaluate(() => window.view.save());
        const text = host.vault.read(path);
        if (!text.split("\n").includes(`Mine: ${typed}`)) faults.lostTyping.push(path);
        if (!/nodeState: Draft[^]*\n## /.test(text)) faults.lostChange.push(path);
        if (saves > 1 + autosaves) faults.extraSaves.push(path);
      }
      expect(faults).toEqual({ lostTyping: [], lostChange: [], extraSaves: [] });
    },
    300_000,
  );
});
