import { expect, test } from "vitest";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { ASSESSED, comment, FOLDER, replyWith } from "./harness";

async function setUp(files = {}) {
  const [vault, server] = [tempVault(files), await testServer()];
  return { vault, server, cli: (...args: string[]) => runCli(vault, args, { server }) };
}

test("candidates are listed, deposited by number and ignored", async () => {
  const comments = ["One", "Two", "Three"].map((decision) => comment({ decision }));
  const { vault, server, cli } = await setUp({
    "A.md": `<!-- EXP-CANDIDATE { -->\n${comments.join("\n")}`,
  });
  expect((await cli("lessons")).stdout).toMatch(
    /^1\. One\n[^]*A\.md, line 1: the candidate comment is not JSON/,
  );
  for (const refused of [
    ["deposit", "4", "--yes"],
    ["deposit", "1"],
    ["ignore", "--preview"],
  ])
    expect(await cli("lessons", ...refused)).toMatchObject({ code: 2 });
  expect(server.requests).toEqual([]);

  const { json, stderr } = await cli("lessons", "deposit", "1,3", "--yes", "--json");
  expect(stderr).toContain("Root cause (inferred): Sample rootCause");
  expect(json).toMatchObject({
    changes: [{ change: "added" }, { change: "added" }],
    pending: [{ decision: "Two" }],
  });
  expect(vault.read(`${FOLDER}/INDEX.md`).match(/\[\[/g)).toHaveLength(2);
  expect((await cli("lessons", "ignore", "--json")).json.pending).toEqual([]);
});

test("remember drafts a lesson in Chinese, which is paid for once and can be undone with a reason", async () => {
  const { vault, server, cli } = await setUp();
  server.script(
    ASSESSED,
    replyWith({ tag: "酶", title: "先说底物", whenToLoad: "撰写关于酶的笔记时" }),
  );
  expect((await cli("remember", "写酶的时候先说底物", "--plan", "--lang", "zh")).stdout).toContain(
    "何时加载 (推断)",
  );
  expect(vault.picture()).toEqual({});
  await cli("lessons", "confirm", "--yes", "--lang", "zh");
  expect(vault.read(`${FOLDER}/酶-先说底物.md`)).toMatch(/## .*\n\n写酶的时候先说底物\n/);
  expect(server.requests).toHaveLength(2);

  await cli("create", "酶", "--type", "Entity", "--name", "酶", "--yes");
  expect(server.requests.at(-1).prompt).toContain("写酶的时候先说底物");
  expect((await cli("undo", "--last")).stdout).toContain("Why did you undo 酶?");
  expect((await cli("lessons", "why", "Too", "vague", "--json")).json.pending).toMatchObject([
    { signal: "Too vague" },
  ]);
});
