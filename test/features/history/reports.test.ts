import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runBuiltCli, runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";

const CREATE = ["create", "Xylophagy", "--type", "Entity", "--name", "Xylophagy", "--yes"];

async function setUp(files = {}, env = {}) {
  const vault = tempVault(files);
  const server = await testServer({ handler: () => ({ usage: { input: 1_000, output: 100 } }) });
  const cli = (...args: string[]) => runCli(vault, args, { server, env });
  return { vault, server, cli };
}

test("an export holds no key or note text, has one hash in every locale, and shows an edit", async () => {
  const { vault, server, cli } = await setUp(
    { "Source.md": "Termites digest lignocellulose." },
    { RAZOR_API_KEY: "sk-kept-secret" },
  );
  const [{ parentTaskId: id }] = (await cli(...CREATE, "--from", "Source.md", "--json")).json.tasks;
  expect(JSON.stringify(server.requests)).toMatch(/sk-kept-secret.*lignocellulose/);
  const { directory, export_hash } = (await cli("export", id, "--out", "out", "--json")).json;
  expect(directory).toBe(join(fs.realpathSync(vault.root), "out", `task_${id}`));
  const texts = fs
    .readdirSync(directory)
    .map((name) => fs.readFileSync(join(directory, name), "utf8"));
  expect(texts.join()).not.toMatch(/secret|lignocellulose|Xylophagy|Sample/i);

  const env = { TZ: "Pacific/Apia", LANG: "tr_TR.UTF-8", LC_ALL: "ar_EG.UTF-8" };
  expect((await runBuiltCli(vault, ["export", id, "--json"], { env })).json.export_hash).toBe(
    export_hash,
  );

  expect(await cli("export", "--check", directory)).toMatchObject({ code: 0 });
  vault.edit(`out/task_${id}/cost_report.json`, (text) => text.replace("2200", "2199"));
  expect(await cli("export", "--check", directory)).toMatchObject({
    code: 1,
    stderr: "cost_report.json has been altered. Export the task again.\n",
  });
});

test("compare names what differed between two tasks", async () => {
  const { server, cli } = await setUp();
  const create = async (name: string) =>
    (await cli("create", name, "--type", "Entity", "--name", name, "--stub", "--yes", "--json"))
      .json.tasks[0].taskId;
  const a = await create("Alpha");
  server.script(
    { status: 429, headers: { "retry-after": "0" } },
    { text: "no", usage: { input: 900, output: 1 } },
  );
  const b = await create("Beta");
  expect((await cli("compare", a, b, "--json")).json).toMatchObject({
    task_id_a: a,
    task_id_b: b,
    failure_type_differences: [
      { name: "call:invalid-reply", a: 0, b: 1 },
      { name: "call:rate-limited", a: 0, b: 1 },
    ],
    decision_differences: [{ name: "retry:RATE_LIMITED", a: 0, b: 1 }],
    cost_differences: expect.arrayContaining([
      { name: "actual_tokens", a: 1100, b: 2001, delta: 901 },
    ]),
  });
  expect(await cli("compare", a, "nothing")).toMatchObject({ code: 1 });
});
