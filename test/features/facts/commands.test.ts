import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { honestJudge, tinFiles } from "./harness";

test("verify reports each claim with its sources, and undo takes the run back", async () => {
  const files = tinFiles();
  const vault = tempVault(files);
  const server = await testServer({ handler: honestJudge });
  const args = ["verify", "tin", "--evidence", "Vault:./sources/", "--json"];
  const { code, json } = await runCli(vault, args, { server });
  expect([code, json.tasks[0].taskType]).toEqual([0, "FactVerification"]);
  expect(json.claims[1]).toEqual({
    claim: "It melts at 900 degrees.",
    verdict: "refuted",
    sources: [
      { path: "Sources/Metals.md", title: "Metals", quote: "Tin melts at 232 degrees Celsius." },
    ],
  });
  await runCli(vault, ["undo", "--last", "--yes"]);
  expect(vault.read("Tin.md")).toBe(files["Tin.md"]);
});

test("with no way to search it names the options, and a mistyped source is wrong usage", async () => {
  const vault = tempVault(tinFiles());
  const server = await testServer();
  const refused = await runCli(vault, ["verify", "Tin"], { server });
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/grounded_search[^]*Wikipedia[^]*SearXNG[^]*--evidence vault:/);
  expect((await runCli(vault, ["verify", "Tin", "--evidence", "searxng"], { server })).code).toBe(
    2,
  );
  expect(server.requests).toHaveLength(0);
});
