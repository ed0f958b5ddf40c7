import { expect, test } from "vitest";
import { FEATURES } from "../../../src/app/product";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { blueprint, designer } from "./designer";
import { example } from "./drafts";

test("audit needs no model, and exits 1 with the fixes on Reject", async () => {
  const vault = tempVault({
    "good.json": `\uFEFF${JSON.stringify(example(), null, 2).replaceAll("\n", "\r\n")}`,
    "loop.json": JSON.stringify(example((d) => delete d.edges[2].max_retries)),
    "torn.json": "{",
  });
  const audit = (file: string) => runCli(vault, ["audit", file, "--json"]);
  expect(await audit("good.json")).toMatchObject({
    code: 0,
    json: { decision: "Pass", required_fixes: [] },
  });
  expect(await audit("loop.json")).toMatchObject({
    code: 1,
    json: { decision: "Reject" },
    stderr: expect.stringContaining("max_retries"),
  });
  expect(await audit("torn.json")).toMatchObject({
    code: 1,
    json: { decision: "Reject", required_fixes: [expect.stringContaining("must be JSON")] },
  });
  expect(await runCli(vault, ["run", "loop.json", "."])).toMatchObject({ code: 1 });
});

test("a forged workflow runs on a folder, through review, and is explained and undone", async () => {
  const vault = tempVault({ "Papers/A.md": "One.\n", "Papers/B.md": "Two.\n" });
  const server = await testServer({ handler: designer(blueprint("One sentence")) });
  const cli = (...args: string[]) => runCli(vault, args, { server });
  expect((await cli("forge", "Summarise each note", "--sample", "A")).stdout).toContain(
    'run "Concepts/Workflows/Summarise.md" NOTE',
  );
  expect((await cli("workflows")).stdout).toContain("Summarise  (Concepts/Workflows/Summarise.md)");

  const before = vault.picture();
  const { json } = await cli("run", "summarise", "Papers/", "--yes", "--json");
  expect(json.runs).toMatchObject([
    { note: "Papers/A.md", outcome: "success" },
    { note: "Papers/B.md" },
  ]);
  expect(vault.read("Papers/B.md")).toBe("Two.\n\n## Sample heading\n\nSample text\n");
  expect((await cli("explain", json.tasks[0].taskId)).stdout).toContain(
    "Step check answered, and led to END.",
  );
  await cli("undo", json.tasks[0].parentTaskId);
  expect(vault.picture()).toEqual(before);
});

test.runIf(FEATURES.some(({ commands }) => commands.some(({ name }) => name === "remember")))(
  "a routine that is remembered as a workflow is forged",
  async () => {
    const vault = tempVault();
    const server = await testServer({ handler: designer(blueprint("One sentence")) });
    const args = ["remember", "Summarise each note", "--as", "workflow", "--yes"];
    expect(await runCli(vault, args, { server })).toMatchObject({ code: 0 });
    expect(vault.read("Concepts/Workflows/Summarise.md")).toContain("Summarise each note");
  },
);

test("a run on a folder leaves its archive alone", async () => {
  const archived = "Concepts/Archive/Old (archived).md";
  const vault = tempVault({ "Concepts/Heat.md": "Heat flows.\n", [archived]: "Zorb.\n" });
  const server = await testServer();
  expect((await runCli(vault, ["run", "summary", "Concepts", "--yes"], { server })).code).toBe(0);
  const sent = JSON.stringify(server.requests);
  expect(sent).toContain("Heat flows");
  expect(sent).not.toContain("Zorb");
  expect(vault.read(archived)).toBe("Zorb.\n");
});
