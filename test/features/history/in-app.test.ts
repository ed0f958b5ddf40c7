import { expect, test } from "vitest";
import { COMMANDS } from "../../../src/app/product";
import { answerInApp } from "../../../src/core/commands/in-app";
import { openRazor } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

test("in the app, undo takes back the last action unless one is named, and waits", async () => {
  const vault = tempVault({ "Heat.md": nodeText({ nodeState: "Evergreen" }) });
  const before = vault.picture();
  const [{ taskId }] = (await runCli(vault, ["demote", "Heat", "--json"])).json.tasks;
  const after = vault.picture();
  const razor = await openRazor(vault);
  const cli = (name: string, flags = {}) =>
    answerInApp(
      razor,
      COMMANDS.find(({ inApp }) => inApp?.name === name)!,
      flags,
    );

  await cli("undo", { task: taskId });
  expect(vault.picture()).toEqual(before);
  await cli("redo");
  expect(vault.picture()).toEqual(after);
  await cli("undo");
  expect(vault.picture()).toEqual(before);
  await expect(cli("undo")).rejects.toThrow("nothing to undo");
  expect(JSON.parse(await cli("history", { json: "true", limit: "1" })).tasks).toHaveLength(1);
});
