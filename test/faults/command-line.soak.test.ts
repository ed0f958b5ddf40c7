import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/ports/limits";
import { conceptReply } from "../support/authoring-replies";
import { testServer } from "../support/open-razor";
import { runBuiltCli, runCli, startCli } from "../support/run-cli";
import { nodeText, tempVault } from "../support/temp-vault";

test("killed in the middle of a call, the chain waits, and `queue run` finishes it", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const cli = (...args: string[]) => runCli(vault, args, { server });
  server.script(conceptReply("Heat", "Entity"), {});
  const hold = server.hold();
  const { child, ended } = startCli(vault, ["create", "heat", "--yes"], { server });
  await hold.arrived;
  child.kill("SIGKILL");
  await ended;

  expect((await cli("queue", "--json")).json.tasks).toMatchObject([
    { taskType: "ContentSynthesis", status: "Paused", reason: { code: "interrupted" } },
  ]);
  const { code, json } = await cli("queue", "run", "--json");
  expect([code, json.notes]).toMatchObject([
    0,
    [{ path: "Concepts/Entities/Heat.md", nodeState: "Draft" }],
  ]);
  expect(server.requests).toHaveLength(4);
  await cli("undo", "--all");
  expect(vault.picture()).toEqual({});
});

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
  const paid = server.requests.length;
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
  expect([repaired(), server.requests.length]).toEqual([LINKERS, paid]);
});

const LITTLE_MEMORY = { NODE_OPTIONS: "--max-old-space-size=128" };

test.each([
  ["input-too-long", ["remember", "x".repeat(LIMITS.typedCharacters + 1)], {}],
  ["note-too-large", ["revise", "Huge", "Shorten"], {}],
  ["prompt-too-long", ["generate", "Long"], {}],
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
    "Long.md": nodeText() + "word ".repeat(900_000),
    "Stub.md": nodeText(),
  });
  fs.truncateSync(join(vault.root, "Huge.md"), 2_000_000_000);
  const server = await testServer({ handler: () => reply });
  const { json, stderr } = await runBuiltCli(vault, [...args, "--yes", "--json"], {
    server,
    env: LITTLE_MEMORY,
  });
  expect((json?.error ?? json?.tasks[0].reason)?.code, stderr).toBe(code);
});
