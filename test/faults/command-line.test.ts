import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/ports/limits";
import { testServer } from "../support/open-razor";
import { runCli, startCli } from "../support/run-cli";
import { nodeText, tempVault } from "../support/temp-vault";

const LINKERS = 2_000;

test("a merge of 2,000 files that is killed halfway is taken back whole, and then completes", async () => {
  const linkers = Array.from({ length: LINKERS }, (_, n) => [
    `Notes/${String(n).padStart(4, "0")}.md`,
    `Note ${n} cites [[Old]].\r\n`,
  ]);
  const vault = tempVault({
    "Kept.md": "## A\n\nKept.\n",
    "Old.md": "## A\n\nOld.\n",
    ...Object.fromEntries(linkers),
  });
  const server = await testServer();
  const before = vault.picture();
  const repaired = () =>
    Object.values(vault.picture()).filter((text) => String(text).includes("cites [[Kept")).length;

  await runCli(vault, ["merge", "Kept", "Old"], { server });
  const [{ taskId }] = (await runCli(vault, ["queue", "--json"])).json.tasks;
  const { child, ended } = startCli(vault, ["queue", "review", taskId, "--accept", "all"], {
    server,
  });
  while (vault.read("Notes/0500.md").includes("cites [[Old]]") && child.exitCode === null)
    await delay(1);
  child.kill("SIGKILL");
  await ended;
  expect(repaired()).toBeGreaterThan(0);
  expect(repaired()).toBeLessThan(LINKERS);

  await runCli(vault, ["queue", "pause"]);
  expect(vault.picture()).toEqual(before);
  expect(await runCli(vault, ["queue", "run", "--yes"], { server })).toMatchObject({ code: 0 });
  expect([repaired(), server.requests.length]).toEqual([LINKERS, 1]);
});

const LITTLE_MEMORY = { NODE_OPTIONS: "--max-old-space-size=128" };

test.each([
  ["input-too-long", ["remember", "x".repeat(LIMITS.typedCharacters + 1)], {}],
  ["note-too-large", ["revise", "Huge", "Shorten"], {}],
  ["prompt-too-long", ["revise", "Short", "Shorten", "--from", "Long"], {}],
  ["reply-too-large", ["generate", "Stub"], { text: "x".repeat(4 * LIMITS.replyBytes) }],
  ["invalid-reply", ["generate", "Stub"], { text: `{"a":${"[".repeat(1_000_000)}` }],
  [
    "queue-full",
    [
      "create",
      "--type",
      "Entity",
      ...Array.from({ length: LIMITS.queuedTasks + 1 }, (_, n) => `c${n}`),
    ],
    {},
  ],
])("%s is refused within 128 MB of heap", async (code, args, reply) => {
  const vault = tempVault({
    "Huge.md": "",
    "Long.md": "word ".repeat(900_000),
    "Short.md": "A word.",
    "Stub.md": nodeText(),
  });
  fs.truncateSync(join(vault.root, "Huge.md"), 2_000_000_000);
  const server = await testServer({ handler: () => reply });
  const { json, stderr } = await runCli(vault, [...args, "--yes", "--json"], {
    server,
    env: LITTLE_MEMORY,
  });
  expect((json?.error ?? json?.tasks[0].reason)?.code, stderr).toBe(code);
});

test.each([
  ["a BOM and CRLF", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["NFD", (text: string) => text.normalize("NFD")],
  [
    "tabs and blank lines",
    (text: string) => text.replace(": Stub", ":\tStub").replace("\n---\n", "\n\n---\t\n\n"),
  ],
  [
    "another letter case",
    (text: string) =>
      text.replace("nodeState: Stub", "NodeState: stub").replace("Entity", "ENTITY"),
  ],
])("a note saved with %s, under another config folder, gives the same result", async (_, saved) => {
  const text = nodeText({ nodeId: "00000000-0000-4000-8000-000000000001", definition: "A café." });
  const results = [];
  for (const [files, path] of [
    [{ "Café.md": text }, "Café.md"],
    [
      { [`${saved("Café").replace("\uFEFF", "")}.md`]: saved(text), ".config-mine/app.json": "{}" },
      `${saved("Café").replace("\uFEFF", "")}.md`,
    ],
  ]) {
    const [vault, server] = [tempVault(files), await testServer()];
    const { json } = await runCli(vault, ["generate", "café", "--json"], { server });
    const written = vault.read(path);
    results.push([
      json.notes[0].nodeState,
      written.slice(written.indexOf("## ")).replaceAll("\r\n", "\n"),
    ]);
    await runCli(vault, ["undo", "--all"]);
    expect(vault.read(path)).toBe(files[path]);
    expect(fs.existsSync(join(vault.root, ".obsidian"))).toBe(!(".config-mine/app.json" in files));
  }
  expect(results[1]).toEqual(results[0]);
});

test("a name that Windows forbids, or a very long one, gives a file that any system takes", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  for (const name of ['../a<b>:"c"|d?*.', "CON", "长".repeat(400)])
    await runCli(vault, ["create", name, "--type", "Entity", "--name", name, "--stub", "--yes"], {
      server,
    });
  const names = fs.readdirSync(join(vault.root, "Concepts/Entities"));
  expect(
    names.filter(
      (name) => /^(?!CON\.)[^.<>:"|?*][^<>:"|?*]*\.md$/.test(name) && Buffer.byteLength(name) < 255,
    ),
  ).toHaveLength(3);
});
