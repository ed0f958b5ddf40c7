import { expect, test } from "vitest";
import { answerInApp } from "../../../src/core/commands/in-app";
import { statusCommands } from "../../../src/features/status/commands";
import { openRazor } from "../../support/open-razor";
import { nodeText, tempVault } from "../../support/temp-vault";

test("in the app, status needs no provider and keeps the JSON that scripts read", async () => {
  const razor = await openRazor(tempVault({ "Stub.md": nodeText() }));
  const [status] = statusCommands;
  expect(await answerInApp(razor, status, {})).toContain(
    razor.words.problem({ code: "no-provider" }),
  );
  expect(JSON.parse(await answerInApp(razor, status, { json: "true" }))).toMatchObject({
    ...(await razor.inspector.status()),
    queue: razor.queue.view(),
    provider: null,
  });
});
