import { expect, test } from "vitest";
import { MODEL_NAME } from "../../support/model-server";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const CREATE = ["create", "heat", "--type", "Entity", "--name", "Heat", "--json"];

test("providers are saved, and a task type can have its own", async () => {
  const [vault, usual, strong] = [tempVault(), await testServer(), await testServer()];
  const cli = (...args) => runCli(vault, args);
  await runCli(vault, ["provider", "add", "custom"], { server: usual });
  await runCli(vault, ["provider", "add", "gemini", "--id", "strong"], { server: strong });
  await cli("provider", "use", "strong", "--task", "contentsynthesis");
  expect((await cli("provider", "models")).stdout).toBe(`${MODEL_NAME}\n`);

  const env = { RAZOR_KEY_STRONG: "key" };
  expect((await runCli(vault, CREATE, { env })).code).toBe(0);
  expect(usual.requests).toMatchObject([{ api: "openai", schemaName: "metadata" }]);
  expect(strong.requests).toMatchObject([{ api: "gemini" }]);
});
