import { describe, expect, test } from "vitest";
import { contentRequest } from "../../../src/features/authoring/content-task";
import { adoptionJob } from "../../../src/features/authoring/adoption-task";
import { Editing } from "../../../src/features/authoring/editing";
import { manualClock } from "../../support/manual-clock";
import { nodeText, PLUGIN_DIR } from "../../support/temp-vault";
import { problem } from "../ports/temp-folder";
import { draft, GROUP, pathOf, setUp, statusesOf, stub } from "./harness";

const DAY_MS = 86_400_000;
const snapshotPath = (task) => `data/snapshots/${task.undoPointer}.json`;

test("a task is UndoPending, then Reverted, and its snapshot is deleted", async () => {
  const { razor, run, vault, server } = await setUp({ "Concepts/": "" });
  const [task] = await run(stub("A"));
  expect(vault.stored()).toHaveProperty([snapshotPath(task)]);

  const undos = await razor.undo.byId(task.taskId);
  expect((await razor.log.get(task.taskId)).status).toBe("UndoPending");
  expect(await razor.log.settle(undos)).toMatchObject([
    { taskType: "UndoExecution", status: "Completed" },
  ]);
  expect(await razor.log.get(task.taskId)).toMatchObject({ status: "Reverted", undoPointer: null });
  expect(vault.stored()).not.toHaveProperty([snapshotPath(task)]);
  expect(vault.picture()).toEqual({ "Concepts/": "" });
  expect(server.requests).toHaveLength(1);
  await expect(razor.undo.byId(task.taskId)).rejects.toMatchObject(problem("not-undoable"));
});

test("a group is undone after a restart, redone whole, and undone again", async () => {
  const { run, vault, restart } = await setUp();
  const tasks = await run(draft("A"), draft("B"));
  const written = vault.picture();
  const { undo, log } = await restart();

  await log.settle(await undo.byId(tasks[0].parentTaskId));
  expect(vault.picture()).toEqual({});
  await log.settle(await undo.redo());
  expect(vault.picture()).toEqual(written);
  expect(statusesOf(await log.settle(tasks))).toEqual(Array(4).fill("Completed"));
  await expect(undo.redo()).rejects.toMatchObject(problem("nothing-to-redo"));
  await log.settle(await undo.all());
  expect(vault.picture()).toEqual({});
});

test("the last action is undone and redone whole, and then the one before it", async () => {
  const { razor, run, vault } = await setUp();
  const pictures = [vault.picture()];
  for (const requests of [[draft("A")], [draft("B"), draft("C")]]) {
    await run(...requests);
    pictures.push(vault.picture());
  }
  for (const [step, expected] of [
    ["last", 1],
    ["last", 0],
    ["redo", 1],
    ["redo", 2],
    ["last", 1],
  ]) {
    await razor.log.settle(await razor.undo[step]());
    expect(vault.picture()).toEqual(pictures[expected]);
  }
});

test("of an action that is partly undone, the rest goes", async () => {
  const { razor, run, vault } = await setUp({ "Concepts/Entities/": "" });
  const before = vault.picture();
  const [first] = await run(stub("A"), stub("B"), stub("C"));
  await razor.log.settle(await razor.undo.byId(first.taskId));
  expect(await razor.log.settle(await razor.undo.last())).toHaveLength(2);
  expect(vault.picture()).toEqual(before);
});

test("an action that is still running is stopped, and undone as far as it came", async () => {
  const { razor, queue, server, vault } = await setUp();
  await queue.setMaxConcurrency(1);
  server.script({});
  const hold = server.hold();
  await queue.submit([stub("A"), stub("B"), stub("C")], GROUP);
  await hold.arrived;
  await razor.log.settle(await razor.undo.last());
  expect([vault.picture(), queue.view().tasks]).toEqual([{}, []]);
});

test("older work that finishes in the background is not the last action", async () => {
  const { razor, queue, server, vault, start } = await setUp({ "Mine.md": "Text" });
  const hold = server.hold();
  const older = await queue.submit([draft("A")], GROUP);
  await hold.arrived;
  await start(adoptionJob((await razor.get(Editing).planAdoption(["Mine.md"], "Entity")).notes));
  hold.release();
  await razor.log.settle(older);
  const written = vault.picture();
  await razor.log.settle(await razor.undo.last());
  expect(vault.picture()).toEqual({ ...written, "Mine.md": "Text" });
});

test("a task that the user resumes becomes the last action", async () => {
  const { razor, queue, server, vault, run } = await setUp();
  server.script({ status: 401, body: {} });
  const [failed] = await run(stub("A"));
  await run(stub("B"));
  const before = vault.picture();
  await queue.runNow([failed.taskId]);
  expect(statusesOf(await razor.log.settle([failed]))).toEqual(["Completed"]);
  await razor.log.settle(await razor.undo.last());
  expect(vault.picture()).toEqual(before);
});

test("undoing a Stub cancels the body that was still to follow", async () => {
  const { razor, queue, server, vault } = await setUp();
  server.script({});
  const hold = server.hold();
  const [task] = await queue.submit([draft("A")], GROUP);
  await hold.arrived;
  await razor.log.settle(await razor.undo.byId(task.taskId));
  expect(vault.picture()).toEqual({});
  expect(queue.view().tasks).toEqual([]);
});

test("a snapshot that fails its checksum is set aside and restores nothing", async () => {
  const { razor, run, vault } = await setUp();
  const [, body] = await run(draft("A"));
  const written = vault.picture();
  vault.edit(`${PLUGIN_DIR}/${snapshotPath(body)}`, (text) => text.replace("Stub", "Stab"));
  expect(await razor.log.settle(await razor.undo.byId(body.taskId))).toMatchObject([
    { status: "Failed", reason: { code: "damaged-file", detail: "checksum mismatch" } },
  ]);
  expect(vault.picture()).toEqual(written);
});

test.each([
  [90, 89, true],
  [90, 91, false],
  [null, 9_999, true],
])("with a retention of %s days, after %s a snapshot is kept: %s", async (days, age, kept) => {
  const clock = manualClock();
  const { razor, run, vault, restart } = await setUp({}, { host: { clock } });
  await razor.settings.update((settings) => ({ ...settings, snapshotRetentionDays: days }));
  const [task] = await run(stub("A"));
  const next = await restart();
  clock.advance(age * DAY_MS);
  const undone = next.undo.byId(task.taskId);
  if (kept) await next.log.settle(await undone);
  else await expect(undone).rejects.toMatchObject(problem("snapshot-missing"));
  expect(pathOf("A") in vault.picture()).toBe(!kept);
});

test("an undo that a later task overtook takes its place among the next undos", async () => {
  const { razor, queue, server, vault, run } = await setUp();
  const [{ taskId, targetId }] = await run(stub("A"));
  const hold = server.hold();
  await queue.submit([contentRequest("A", { nodeId: targetId })], GROUP);
  await hold.arrived;
  const overtaken = await razor.undo.byId(taskId);
  hold.release();
  expect(await razor.log.settle(overtaken)).toMatchObject([{ reason: { code: "overlap" } }]);

  expect(statusesOf(await razor.log.settle(await razor.undo.all()))).toEqual([
    "Completed",
    "Completed",
  ]);
  expect(vault.picture()).toEqual({});
});

describe("after the user's later work", () => {
  const STUB = nodeText({ nodeId: "a" });

  async function generated() {
    const rig = await setUp({ "A.md": STUB });
    await rig.run(contentRequest("A", { nodeId: "a" }));
    return { ...rig, undoLast: async () => rig.razor.log.settle(await rig.razor.undo.last()) };
  }

  test("edits elsewhere in the note are kept", async () => {
    const { vault, undoLast } = await generated();
    const withMine = (text) => `${text.replace("---\n", "---\nrating: 5\n")}My own line.\n`;
    vault.edit("A.md", withMine);
    await undoLast();
    expect(vault.picture()).toEqual({ "A.md": withMine(`${STUB}\n`) });
  });

  test("a paragraph typed inside the body stays, and the body goes, with no question", async () => {
    const { vault, undoLast } = await generated();
    vault.edit("A.md", (text) => text.replace("Sample genus\n", "$&\nMy own thought.\n"));
    expect(await undoLast()).toMatchObject([{ status: "Completed" }]);
    expect(vault.read("A.md")).toBe(`${STUB}\nMy own thought.\n`);
  });

  test("a block that the user edited stays, and the history says so until a redo", async () => {
    const { vault, razor, undoLast } = await generated();
    vault.edit("A.md", (text) => text.replace("Sample genus", "Sample genus, in my words"));
    const edited = vault.read("A.md");
    expect(await undoLast()).toMatchObject([{ status: "Completed", spared: ["A.md"] }]);
    expect(vault.read("A.md")).toBe(`${STUB}\n- **Kind**: Sample genus, in my words\n`);
    const written = async () => {
      for await (const task of razor.log.finished()) if (task.action === null) return task;
    };
    expect(await written()).toMatchObject({ status: "Reverted", spared: ["A.md"] });

    await razor.log.settle(await razor.undo.redo());
    expect(vault.read("A.md")).toBe(edited);
    expect((await written()).spared).toBeUndefined();
  });

  test.each([
    ["reformatted", (canvas) => canvas, true],
    ["moved a card in", (canvas) => ({ ...canvas, nodes: [{ ...canvas.nodes[0], x: 9 }] }), false],
  ])("a canvas that Obsidian has %s", async (_, change, goes) => {
    const { vault, razor, start, undoLast } = await generated();
    const [{ paths }] = await start(await razor.get(Editing).drawTree("A.md"));
    const { nodes, edges } = change(JSON.parse(vault.read(paths[0])));
    const respelt = nodes.map((node) => Object.fromEntries(Object.entries(node).reverse()));
    vault.write(paths[0], JSON.stringify({ edges, nodes: respelt }));
    expect(statusesOf(await undoLast())).toEqual([goes ? "Completed" : "Paused"]);
    expect(paths[0] in vault.picture()).toBe(!goes);
  });

  test("a note that was renamed is followed, and a new one in its place is left alone", async () => {
    const { vault, undoLast } = await generated();
    vault.move("A.md", "Moved/B.md");
    vault.write("A.md", "Another note.");
    await undoLast();
    expect(vault.picture()).toEqual({ "A.md": "Another note.", "Moved/": "", "Moved/B.md": STUB });
  });

  test.each(["user", "task"])("an overlap is held, and choosing %s loses nothing", async (side) => {
    const { vault, razor, start, restart } = await setUp({ "A.md": "Old words.\n" });
    const [revision] = await start(await razor.get(Editing).reviseTo("A.md", "New words."));
    await razor.reviews.accept(revision.taskId);
    await razor.log.settle([revision]);
    vault.write("A.md", "All my own words.\n");
    const undoLast = async () => razor.log.settle(await razor.undo.last());
    const mine = vault.read("A.md");
    const held = await undoLast();
    expect(held).toMatchObject([
      { status: "Paused", reason: { code: "overlap", paths: ["A.md"] } },
    ]);
    expect(vault.picture()).toEqual({ "A.md": mine });

    const { queue, log, undo } = await restart();
    expect(await queue.conflictsOf(held[0].taskId)).toEqual([
      { path: "A.md", user: "All my own words.", task: "Old words." },
    ]);
    expect(await queue.resumeAll()).toEqual([]);
    await queue.resolve(held[0].taskId, side);
    expect(statusesOf(await log.settle(held))).toEqual(["Completed"]);
    if (side === "user") expect(vault.read("A.md")).toContain("my own words");
    else
      expect(vault.picture()).toMatchObject({
        "A.md": "Old words.\n",
        "Concepts/Archive/A (copy 1).md": mine,
      });

    await log.settle(await undo.redo());
    expect(vault.picture()).toEqual({ "A.md": mine });
  });

  test("a new note that the user wrote in is not removed, nor a folder they use", async () => {
    const { razor, run, vault } = await setUp();
    await run(stub("A"), stub("B"));
    vault.edit(pathOf("A"), (text) => `${text}Mine.\n`);
    const { [pathOf("B")]: removed, ...expected } = vault.picture();
    const undos = await razor.log.settle(await razor.undo.all());
    expect(statusesOf(undos).sort()).toEqual(["Completed", "Paused"]);
    expect(removed).toBeDefined();
    expect(vault.picture()).toEqual(expected);
  });
});
