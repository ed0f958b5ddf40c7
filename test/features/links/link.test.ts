import { expect, test, vi } from "vitest";
import { Linking } from "../../../src/core/engine/linking";
import { planLinks } from "../../../src/features/links/link-task";
import { startFree } from "../../../src/workbench/free-job";
import { openRazor, testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { nodeText, tempVault } from "../../support/temp-vault";

const BODY = "Entropy rises.\r\n\r\nA heat engine works.\r\n";
const TARGETS = { "Entropy.md": "Disorder.", "Heat engine.md": "A machine." };

test("links an Evergreen with no call and no demotion, and is undone", async () => {
  const note = nodeText({ nodeState: "Evergreen" }) + BODY;
  const [vault, server] = [tempVault({ ...TARGETS, "Heat.md": note }), await testServer()];
  const { code, json } = await runCli(vault, ["link", "Heat", "--yes", "--json"], { server });
  expect([code, server.requests]).toEqual([0, []]);
  expect(json.proposed).toEqual([
    { note: "Heat.md", path: "Entropy.md", label: "Entropy" },
    { note: "Heat.md", path: "Heat engine.md", label: "heat engine" },
  ]);
  expect(vault.read("Heat.md")).toBe(
    note.replace("Entropy", "[[Entropy]]").replace("heat engine", "[[Heat engine|heat engine]]"),
  );
  expect((await runCli(vault, ["link", "Heat", "--yes"])).stdout).toContain("Found no mention");
  await runCli(vault, ["undo", "--last"]);
  expect(vault.read("Heat.md")).toBe(note);
});

test("writes nothing before its review, then only what was accepted, and draws no lesson", async () => {
  const vault = tempVault({ ...TARGETS, "Mine.md": BODY });
  const [{ taskId }] = (await runCli(vault, ["link", "Mine", "--json"])).json.tasks;
  expect(vault.read("Mine.md")).toBe(BODY);
  vault.write("Mine.md", `${BODY}\r\nTyped since.\r\n`);
  await runCli(vault, ["queue", "review", taskId, "--accept", "1"]);
  expect(vault.read("Mine.md")).toBe(
    `${BODY.replace("Entropy", "[[Entropy]]")}\r\nTyped since.\r\n`,
  );
  expect(JSON.stringify(vault.stored())).not.toContain("rejection");
});

test("a folder is one action, without its templates, and an unreadable note stops no other", async () => {
  const vault = tempVault({
    ...TARGETS,
    ...{ "In/A.md": BODY, "In/B.md": BODY, "In/Plain.md": "Eggs.", "In/Templates/T.md": BODY },
    "In/Bad.md": Buffer.from([0xff, 0xfe]),
  });
  const before = vault.picture();
  const { code, json, stderr } = await runCli(vault, ["link", "In", "--yes", "--json"]);
  expect(json.tasks.map(({ paths }) => paths)).toEqual([["In/A.md"], ["In/B.md"]]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("In/Bad.md")]);
  await runCli(vault, ["undo", "--last"]);
  expect(vault.picture()).toEqual(before);
});

test.each([
  ["nothing", () => undefined, 0, "[[Entropy]] rises"],
  ["the note", (vault) => vault.write("Mine.md", `So. ${BODY}`), 1, "So. [[Entropy]] rises"],
  ["a target", (vault) => vault.write("Entropy.md", "#private"), 1, "Entropy rises"],
])(
  "when %s has changed since the plan, its task links only as needed",
  async (_, change, again, start) => {
    const vault = tempVault({ ...TARGETS, "Mine.md": BODY });
    const razor = await openRazor(vault);
    await razor.settings.update((all) => ({ ...all, exclusions: { tags: ["private"] } }));
    const { job } = await planLinks(razor, { notes: ["Mine.md"] });
    change(vault);
    const linksFor = vi.spyOn(razor.get(Linking), "linksFor");
    const [{ taskId }] = await razor.log.settle(await startFree(razor, job));
    expect(linksFor).toHaveBeenCalledTimes(again);
    await razor.close();
    await runCli(vault, ["queue", "review", taskId, "--accept", "all"]);
    expect(vault.read("Mine.md")).toContain(start);
    expect(vault.read("Mine.md")).toContain("[[Heat engine|");
  },
);

test("a negation in a link's address does not hold the change", async () => {
  const vault = tempVault({
    "无服务器.md": "---\naliases: [Serverless]\n---\n",
    "A.md": "用Serverless部署。",
  });
  expect((await runCli(vault, ["link", "A", "--yes"])).code).toBe(0);
  expect(vault.read("A.md")).toBe("用[[无服务器|Serverless]]部署。");
});
