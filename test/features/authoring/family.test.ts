import { expect, test } from "vitest";
import { scanLinks } from "../../../src/core/notes/links";
import { Authoring } from "../../../src/features/authoring/authoring";
import { Editing } from "../../../src/features/authoring/editing";
import { problem } from "../../core/ports/temp-folder";
import { setUp, statusesOf } from "../../core/queue/harness";
import { nodeText } from "../../support/temp-vault";

const theory = (...entities: string[]) =>
  nodeText({ nodeId: "gas", nodeType: "Theory", nodeState: "Evergreen" }) +
  `## entities\n\n${entities.map((name) => `- [[${name}]]: has a role\n`).join("")}`;

/** The notes that a note's links reach, in a property or, with null, in its body. */
async function reached({ razor, vault }, path: string, key: string | null) {
  const { links } = await razor.catalog.index();
  return scanLinks(vault.read(path))
    .filter(({ property }) => property === key)
    .map(({ target }) => links.resolve(target, path));
}

test("children link to their parent, its links reach them, and one undo takes all back", async () => {
  const files = {
    "Gas.md": theory("Molecule", "Heat", "What is mass?", "Old/Wall|A wall"),
    "Heat.md": "Mine.",
  };
  const rig = await setUp(files);
  const { razor, vault, start } = rig;
  await razor.settings.update((all) => ({ ...all, namingTemplate: "{{type}} - {{name}}" }));
  const tasks = await start(await razor.get(Authoring).deepen("Gas.md", { guidance: "Be brief." }));
  expect(statusesOf(tasks)).toEqual(Array(6).fill("Completed"));
  expect(rig.server.requests.filter(({ prompt }) => prompt.includes("Be brief."))).toHaveLength(3);

  const [molecule, heat, ...others] = await reached(rig, "Gas.md", null);
  expect([molecule, heat]).toEqual(["Concepts/Entities/Molecule.md", "Heat.md"]);
  for (const child of [molecule, ...others])
    expect(await reached(rig, child, "parents")).toEqual(["Gas.md"]);
  expect(vault.read("Gas.md")).toBe(
    theory("Molecule", "Heat", "What is mass？|What is mass?", "Wall|A wall"),
  );

  await razor.log.settle(await razor.undo.byId(tasks[0].parentTaskId));
  expect(vault.picture()).toEqual(files);
});

test("the limit and the choice of names hold", async () => {
  const { razor } = await setUp({ "Gas.md": theory("A", "B", "C", "b") });
  const labels = async (options) =>
    (await razor.get(Authoring).deepen("Gas.md", options)).requests.map(({ label }) => label);
  expect(await labels({})).toEqual(["A", "B", "C"]);
  expect(await labels({ limit: 1 })).toEqual(["A"]);
  expect(await labels({ names: ["c"] })).toEqual(["C"]);
});

test("a parent that is renamed while its children wait or run is followed", async () => {
  const rig = await setUp({ "Gas.md": theory("A", "B") }, { concurrency: 1 });
  rig.server.script(() => rig.vault.move("Gas.md", "Physics/Kinetic theory.md"));
  const tasks = await rig.start(
    await rig.razor.get(Authoring).deepen("Gas.md", { stubOnly: true }),
  );
  expect(statusesOf(tasks)).toEqual(["Completed", "Completed"]);
  for (const name of ["A", "B"]) {
    expect(await reached(rig, `Concepts/Entities/${name}.md`, "parents")).toEqual([
      "Physics/Kinetic theory.md",
    ]);
  }
});

test("a source goes to both steps, and is linked even when it has the new note's name", async () => {
  const rig = await setUp({ "Reading/Heat.md": "---\nrating: 5\n---\nCaloric is no fluid." });
  const sources = [{ path: "Reading/Heat.md" }];
  await rig.start(
    rig.razor
      .get(Authoring)
      .create([{ name: "Heat", nodeType: "Entity", sources, allowNamesakes: true }]),
  );
  expect(rig.server.requests.map(({ prompt }) => prompt.includes("no fluid"))).toEqual([
    true,
    true,
  ]);
  expect(await reached(rig, "Concepts/Entities/Heat.md", "sources")).toEqual(["Reading/Heat.md"]);
});

test("a concept above notes joins their parents, after those they have", async () => {
  const files = { "A.md": "---\nparents: [[[Old]]]\n---\nOne.", "B.md": "Two.", "Old.md": "" };
  const rig = await setUp(files);
  const { razor, vault, start } = rig;
  const children = ["A.md", "B.md"];
  await start(razor.get(Authoring).create([{ name: "Top", nodeType: "Domain", children }]));
  expect(vault.read("A.md")).toBe('---\nparents: [[[Old]], "[[Top]]"]\n---\nOne.');
  expect((await razor.catalog.find("A.md")).parents).toEqual(["Old", "Top"]);
  expect(vault.read("B.md")).toBe('---\nparents:\n  - "[[Top]]"\n---\nTwo.');
});

test("an unquoted parent is not added again, and records in the list are not made text", async () => {
  const files = {
    "A.md": "---\nparents: [[[Old]]]\n---\n",
    "B.md": "---\nparents:\n  - name: Mother\n---\n",
    "Old.md": "",
  };
  const { razor, vault, start } = await setUp(files);
  await start(await razor.get(Authoring).linkToParent("Old", ["A.md"]));
  const [task] = await start(await razor.get(Authoring).linkToParent("Old", ["B.md"]));
  expect(task.reason.code).toBe("entangled-properties");
  expect(vault.picture()).toEqual(files);
});

test("the tree is a valid Canvas despite a cycle, and never replaces an earlier one", async () => {
  const { razor, vault, start } = await setUp({
    "Gas.md": theory("Heat", "Unwritten").replace("---\n", '---\nparents: "[[Work]]"\n'),
    "Heat.md": nodeText(),
    "Work.md": nodeText({ nodeState: "Draft", parents: '"[[Heat]]"' }),
    "Concepts/Trees/gas.canvas": "{}",
  });
  const [{ paths }] = await start(await razor.get(Editing).drawTree("Gas.md"));
  expect(paths).toEqual(["Concepts/Trees/Gas 2.canvas"]);
  const { nodes, edges } = JSON.parse(vault.read(paths[0]));
  const textOf = Object.fromEntries(nodes.map(({ id, text }) => [id, text.split("\n")[0]]));
  expect(edges.map((edge) => `${textOf[edge.fromNode]} > ${textOf[edge.toNode]}`).sort()).toEqual([
    "**[[Gas]]** > **[[Heat]]**",
    "**[[Gas]]** > Unwritten",
    "**[[Heat]]** > **[[Work]]**",
  ]);
  expect(nodes.map(({ text, color }) => [text.split("\n")[1], color]).sort()).toEqual([
    ["Entity · Draft", "5"],
    ["Entity · Stub", "2"],
    ["Entity · not written", undefined],
    ["Theory · Evergreen", "4"],
  ]);
  expect(new Set([...nodes, ...edges].map(({ id }) => id)).size).toBe(7);
  for (const card of nodes) {
    expect([card.x, card.y, card.width, card.height].every(Number.isInteger)).toBe(true);
    const overlapping = nodes.filter(
      ({ x, y }) => x === card.x && Math.abs(y - card.y) < card.height,
    );
    expect(overlapping).toEqual([card]);
  }
});

test("an ordinary note cannot be deepened", async () => {
  const { razor } = await setUp({ "Plain.md": "Text." });
  await expect(razor.get(Authoring).deepen("Plain.md")).rejects.toMatchObject(
    problem("not-a-node"),
  );
});
