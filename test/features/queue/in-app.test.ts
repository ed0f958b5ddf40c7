import { expect, test } from "vitest";
import { COMMANDS } from "../../../src/app/product";
import { answerInApp } from "../../../src/core/commands/in-app";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

test("in the app, each control answers with the queue, and names no command to type", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  await runCli(vault, ["queue", "pause"]);
  const queued = await runCli(vault, ["create", "a", "--stub", "--yes", "--json"], { server });
  const task = queued.json.tasks[0].taskId;
  const razor = await openRazor(vault, { server });
  const cli = (name: string, flags = {}) =>
    answerInApp(
      razor,
      COMMANDS.find(({ inApp }) => inApp?.name === name)!,
      flags,
    );

  expect(await cli("queue")).toContain(task);
  expect(await cli("queue")).not.toContain("cognitive-razor");
  await expect(cli("cancel")).rejects.toThrow("task=");
  for (const [name, flags] of [
    ["pause"],
    ["retry", { task }],
    ["cancel", { task }],
    ["resume"],
  ] as const)
    expect(JSON.parse(await cli(name, { ...flags, json: "true" }))).toEqual(razor.queue.view());
  expect(razor.queue.view()).toMatchObject({ tasks: [], pause: null });
});
