import { join } from "node:path";
import { expect, test } from "vitest";
import { FEATURES } from "../../../src/app/product";
import { noteTarget } from "../../../src/workbench/actions";
import { Authoring } from "../../../src/features/authoring/authoring";
import { adoptionJob } from "../../../src/features/authoring/adoption-task";
import { Editing } from "../../../src/features/authoring/editing";
import { setUp, statusesOf } from "../../core/queue/harness";
import { pictureOf } from "../../support/picture";
import { nodeText } from "../../support/temp-vault";

const LEGACY = Object.fromEntries(
  Object.entries(pictureOf(join(import.meta.dirname, "../../fixtures/legacy-notes"))).filter(
    ([path]) => path.endsWith(".md"),
  ),
);

async function adopting(files, nodeType = null) {
  const rig = await setUp(files);
  const plan = await rig.razor
    .get(Editing)
    .planAdoption((await rig.razor.catalog.index()).pathsIn(""), nodeType);
  const tasks = await rig.start(adoptionJob(plan.notes));
  const nodeAt = async (path: string) => (await rig.razor.catalog.index()).at(path).node;
  return { ...rig, plan, tasks, nodeAt };
}

async function offeredAt(razor, path: string) {
  const { status, actions } = await noteTarget({ razor, features: FEATURES }, path);
  return { fault: status.fault, actions: actions.map(({ id }) => id) };
}

const OUR_LINES = /^node(?:Id|Type|State): .*\r?\n/gm;

test("only our keys are added, the state follows the body, and undo restores every byte", async () => {
  const files = {
    "Own.md": "\uFEFF---\r\n# Mine\r\ntags: [a,   b]\r\nstatus: evergreen\r\n---\r\nText",
    "Bare.md": "Text\n",
    "Empty.md": "",
    "Title.md": "# Title\n",
    "Stated.md": "---\nnodeState: Evergreen\n---\n",
    "Broken.md": "---\na: [\n---\n",
  };
  const { razor, vault, server, plan, tasks, nodeAt } = await adopting(files, "Entity");
  expect(plan.skipped).toMatchObject([{ code: "broken-frontmatter", path: "Broken.md" }]);
  expect(vault.read("Own.md").replace(OUR_LINES, "")).toBe(files["Own.md"]);
  expect(vault.read("Bare.md").replace(OUR_LINES, "")).toBe("---\n---\nText\n");
  const states = [];
  for (const name of ["Own", "Bare", "Empty", "Title", "Stated"])
    states.push((await nodeAt(`${name}.md`)).nodeState);
  expect(states).toEqual(["Draft", "Draft", "Stub", "Stub", "Evergreen"]);
  expect((await offeredAt(razor, "Bare.md")).actions).toEqual(
    expect.arrayContaining(["add-sections", "promote", "revise"]),
  );
  expect(server.requests).toEqual([]);

  const adopted = vault.picture();
  await razor.log.settle(await razor.undo.byId(tasks[0].parentTaskId));
  expect(adopted).not.toEqual(files);
  expect(vault.picture()).toEqual(files);
});

test("notes of earlier plugins keep their ids, need no model, and can be deepened", async () => {
  const { razor, vault, server, nodeAt, start } = await adopting(LEGACY);
  for (const [path, text] of Object.entries(LEGACY)) {
    expect(vault.read(path).replace(OUR_LINES, "")).toBe(text);
    const { nodeId, nodeType } = await nodeAt(path);
    expect(text).toContain(`uid: ${nodeId}\ntype: ${nodeType}\n`);
  }
  expect(server.requests).toEqual([]);

  const theory = "3-理论/蜂路理论 (Bee Space Theory).md";
  const existing = async () =>
    (await razor.get(Authoring).children(theory)).map((child) => child.existing?.path ?? null);
  expect(await existing()).toEqual([null, "4-实体/巢框 (Hive Frame).md", null]);
  await start(await razor.get(Authoring).deepen(theory, { stubOnly: true }));
  expect(await existing()).toContain("Concepts/Mechanisms/蜂胶封堵 (Propolis Sealing).md");
});

test("two copies of an earlier note get different ids", async () => {
  const [text] = Object.values(LEGACY);
  const { nodeAt } = await adopting({ "A.md": text, "B.md": text });
  expect((await nodeAt("A.md")).nodeId).not.toBe((await nodeAt("B.md")).nodeId);
});

test("without a type the model chooses one", async () => {
  const { tasks, nodeAt, server } = await adopting({ "Physics.md": "The study of matter." });
  expect(statusesOf(tasks)).toEqual(["Completed", "Completed"]);
  expect(server.requests[0].prompt).toContain("The study of matter.");
  expect(await nodeAt("Physics.md")).toMatchObject({ nodeType: "Domain", nodeState: "Draft" });
});

test("a copied node is noticed, blocks its tasks, and is freed by a new id", async () => {
  const text = nodeText();
  const { razor, vault, server, start } = await setUp({ "Heat.md": text, "Copy.md": text });
  expect(await offeredAt(razor, "Copy.md")).toMatchObject({
    fault: { code: "duplicate-node-id" },
    actions: ["renew-id"],
  });
  await expect(start(await razor.get(Editing).generate("Copy.md"))).rejects.toThrow(
    "duplicate-node-id",
  );
  expect(server.requests).toEqual([]);
  await start(await razor.get(Editing).renewId("Copy.md"));
  expect(statusesOf(await start(await razor.get(Editing).generate("Copy.md")))).toEqual([
    "Completed",
  ]);
  expect(vault.read("Heat.md")).toBe(text);
});
