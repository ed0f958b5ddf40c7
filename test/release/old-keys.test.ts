import { expect, test, vi } from "vitest";
import { hashRequest } from "../../src/core/queue/queue-state";
import { VectorStore } from "../../src/core/similarity/vectors/vector-store";
import { VaultLock } from "../../src/core/storage/vault-lock";
import STORED from "../fixtures/keys-in-0.1.0.json";
import { nodeHost } from "../support/node-host";
import { openRazor } from "../support/open-razor";
import { runCli } from "../support/run-cli";
import { PLUGIN_DIR, tempVault } from "../support/temp-vault";
import { frozenVault } from "./releases";

// The fixture is every file in which 0.1.0 left a key, after a run of each command that takes an address.
const KEYS = /u:KEY\w+@|\/sk-KEY\w+|[?;]\w+=KEY\w+/g;
const QUEUE = "data/queue_state.json";

const vaultWith = (files: Record<string, string>) =>
  tempVault(
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [`${PLUGIN_DIR}/${path}`, text]),
    ),
  );
const unhashed = (text: string) => text.replace(/"payloadHash": "\w+"/g, "");

test("every key goes on first open, and all else keeps its bytes", async () => {
  const vault = vaultWith(STORED);
  const razor = await openRazor(vault);
  const stored = vault.stored();
  expect(JSON.stringify(stored)).not.toContain("KEY");
  for (const [path, text] of Object.entries(STORED)) {
    if (!path.includes("vectors"))
      expect(unhashed(stored[path])).toBe(unhashed(text.replace(KEYS, "")));
  }
  expect(stored[QUEUE]).toContain("https://example.org/watch?v=abc&key=mine");

  const { tasks } = razor.queue.view();
  expect(tasks).toHaveLength(JSON.parse(STORED[QUEUE]).tasks.length);
  for (const { taskId, payloadHash } of tasks)
    expect(payloadHash).toBe(hashRequest(razor.queue.requestOf(taskId)));

  const shards = Object.entries(STORED).filter(([path]) => path.includes("vectors"));
  expect(Object.keys(vault.stored("data/vectors"))).toHaveLength(shards.length);
  for (const [, text] of shards) {
    const { embedder, keys } = JSON.parse(text.replace(KEYS, ""));
    expect((await VectorStore.open(razor.store, embedder)).size).toBe(keys.length);
  }
});

test("copies that a crash left lose their keys, and a note's text that was kept does not change", async () => {
  const [task] = JSON.parse(STORED[QUEUE]).tasks.filter(({ payload }) => payload.evidence);
  const replies = {
    step: { address: "https://example.org/?key=mine", baseUrl: "https://example.org/?a=b" },
  };
  const cut = STORED[QUEUE].slice(0, STORED[QUEUE].indexOf("KEYsearx8") + 6);
  const vault = vaultWith({
    [`${QUEUE}.tmp`]: STORED[QUEUE],
    "data/journals/a.json": JSON.stringify({ replies, commit: { task } }, null, "\t"),
    "data/damaged/1-abcd-queue_state.json": cut,
    "data/damaged/1-abcd-queue_state.json.tmp": STORED[QUEUE],
    "data/damaged/Note.md": '"kind": "searxng", "address": "https://example.org/?key=mine"',
  });
  const before = vault.stored();
  await openRazor(vault);
  const stored = vault.stored();
  expect(Object.keys(stored)).toEqual(Object.keys(before));
  expect(JSON.stringify(stored)).not.toContain("KEY");
  expect(stored["data/damaged/Note.md"]).toBe(before["data/damaged/Note.md"]);
  const journal = JSON.parse(stored["data/journals/a.json"]);
  const { record, payload } = journal.commit.task;
  expect([journal.replies, record.payloadHash]).toEqual([
    replies,
    hashRequest({ ...record, payload }),
  ]);
});

test("the sound copy of a torn file is kept, and a newer file is left untouched", async () => {
  const torn = STORED[QUEUE].slice(0, STORED[QUEUE].indexOf("KEYsearx8") + 12);
  const newer = STORED[QUEUE].replace('"formatVersion": 1', '"formatVersion": 99');
  const vault = vaultWith({
    [QUEUE]: torn,
    [`${QUEUE}.tmp`]: STORED[QUEUE],
    "data/journals/a.json": newer,
  });
  await runCli(vault, ["queue"]);
  const { "data/journals/a.json": untouched, ...rest } = vault.stored();
  expect(untouched).toBe(newer);
  expect(Object.values(rest).map(unhashed)).toContain(unhashed(STORED[QUEUE].replace(KEYS, "")));
});

test("it waits for another process to finish, and no key is printed", async () => {
  const vault = vaultWith(STORED);
  const lock = new VaultLock(nodeHost(vault));
  await lock.acquire(0);
  await (await openRazor(vault)).close();
  expect(vault.stored()[QUEUE]).toBe(STORED[QUEUE]);
  await lock.release();
  for (const command of ["queue", "history"]) {
    const { stdout, stderr } = await runCli(vault, [command, "--json"]);
    expect(stdout).toContain("cannot handle /bad/v1/chat");
    expect(stdout + stderr).not.toContain("KEY");
  }
});

test("files with no key are left as they are", async () => {
  const { vault, data } = frozenVault();
  await openRazor(vault);
  expect(vault.stored()).toMatchObject(data);
});

test("files that arrive later, or come back, lose their keys too", async () => {
  const vault = vaultWith({});
  const razor = await openRazor(vault);
  const copies = {
    "data/queue_state.sync-conflict-1.json": STORED[QUEUE],
    "data (conflicted copy).json": Object.entries(STORED).find(([path]) =>
      path.endsWith("-data.json"),
    )[1],
  };
  // The newest first, as sync may bring them.
  const files = Object.entries({ ...STORED, ...copies }).reverse();
  for (const [path, text] of [...files, ...files]) {
    vault.write(`${PLUGIN_DIR}/${path}`, text);
    await razor.load();
    expect(JSON.stringify(vault.stored()), path).not.toContain("KEY");
  }
});

test("a finished task is read once, and again if it was torn", async () => {
  const [path, text] = Object.entries(STORED).find(([one]) => one.includes("history"));
  const vault = vaultWith({ [path]: text.slice(0, 50) });
  const razor = await openRazor(vault);
  vault.write(`${PLUGIN_DIR}/${path}`, text);
  await razor.load();
  expect(vault.stored()[path]).not.toContain("KEY");

  const later = path.replace(/task-(\d+)-\d+/, "task-$1-235959999");
  vault.write(`${PLUGIN_DIR}/${later}`, vault.stored()[path]);
  const read = vi.spyOn(razor.host.data, "read");
  await razor.load();
  await razor.load();
  expect(read.mock.calls.flat().filter((one) => one.includes("history"))).toEqual([later]);
});

test("no key is shown while another process keeps the files from being cleaned", async () => {
  const vault = vaultWith(STORED);
  const lock = new VaultLock(nodeHost(vault));
  await lock.acquire(0);
  for (const command of ["queue", "history"]) {
    const { stdout, stderr } = await runCli(vault, [command, "--json"]);
    expect(stdout).toContain("cannot handle /bad/v1/chat");
    expect(stdout + stderr).not.toContain("KEY");
  }
  expect(vault.stored()[QUEUE]).toBe(STORED[QUEUE]);
  await lock.release();
});
