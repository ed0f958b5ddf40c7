import { describe, expect, test } from "vitest";
import { NoteTrails } from "../../../src/core/changes/note-trails";
import { JsonStore } from "../../../src/core/storage/json-store";
import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateResolver } from "../../../src/features/duplicates/duplicate-resolver";
import { ARCHIVE, open, undoLast } from "../../features/duplicates/harness";
import { nodeHost } from "../../support/node-host";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { aMomentLater, FIX, FIXED, held, heldRevision, MERGE, TEXT } from "./held-notes";

describe("a note without an id", () => {
  test("is followed past its twin, though renamed and typed in, and again for the undo", async () => {
    const { vault, accept } = await heldRevision({ "Twin.md": TEXT });
    vault.move("A.md", "B.md");
    vault.edit("B.md", (text) => `${text}\nTyped.\n`);
    const { razor } = await accept();
    expect(vault.picture()).toEqual({ "B.md": `${FIXED}\nTyped.\n`, "Twin.md": TEXT });
    vault.move("B.md", "C.md");
    await undoLast(razor);
    expect(vault.picture()).toEqual({ "C.md": `${TEXT}\nTyped.\n`, "Twin.md": TEXT });
  });

  test("is followed when a new note has taken its name", async () => {
    const { vault, accept } = await heldRevision();
    vault.move("A.md", "B.md");
    await aMomentLater();
    vault.write("A.md", "New.\n");
    await accept();
    expect(vault.picture()).toEqual({ "A.md": "New.\n", "B.md": FIXED });
  });

  test.each([
    ["deleted, and its twin stays", (vault) => vault.remove("A.md")],
    [
      "deleted, and its twin is renamed",
      (vault) => (vault.remove("A.md"), vault.move("Twin.md", "B.md")),
    ],
    [
      "deleted, and a note like it is made",
      (vault) => (vault.remove("A.md"), vault.write("B.md", TEXT)),
    ],
    ["archived", (vault) => vault.move("A.md", `${ARCHIVE}/A.md`)],
  ])("is neither followed nor recreated when %s", async (_, act) => {
    const { vault, accept } = await heldRevision({ "Twin.md": TEXT });
    await aMomentLater();
    act(vault);
    const before = vault.picture();
    expect((await accept()).task.status).toBe("Paused");
    expect(vault.picture()).toEqual(before);
  });

  test("is followed by a task that still waits", async () => {
    const { vault, server, razor } = await open({ "A.md": TEXT });
    await razor.queue.pauseAll();
    const tasks = await razor.jobs.start(
      await razor.get(Editing).revise("A.md", { instruction: "Fix" }),
    );
    vault.move("A.md", "B.md");
    server.script(FIX);
    await razor.queue.resumeAll();
    await razor.log.settle(tasks);
    expect((await razor.reviews.open(tasks[0].taskId)).path).toBe("B.md");
  });

  test("is followed as a member of a merge", async () => {
    const files = { "A.md": "Alpha fact. Beta.\n", "B.md": "Beta.\n" };
    const { vault, accept } = await held(files, MERGE, (razor) =>
      razor.get(DuplicateResolver).merge("A.md", ["B.md"]),
    );
    vault.move("A.md", "Kept.md");
    vault.move("B.md", "Old.md");
    const { task } = await accept();
    expect(task.paths).toEqual(["Kept.md", `${ARCHIVE}/Old (archived).md`, "Old.md"]);
  });

  test("is followed by the command line", async () => {
    const { vault, server, task } = await heldRevision();
    vault.move("A.md", "B.md");
    await runCli(vault, ["queue", "review", task.taskId, "--accept", "all"], { server });
    expect(vault.picture()).toEqual({ "B.md": FIXED });
  });
});

test.each([
  ["its sibling stays", { "S.md": 10, "B.md": 99 }, "B.md"],
  ["their folder is renamed", { "f/S.md": 11, "f/A.md": 21 }, "f/A.md"],
  ["both are renamed, and one is typed in", { "T.md": 10, "B.md": 99 }, "B.md"],
  ["both are renamed and typed in", { "T.md": 21, "B.md": 99 }, null],
  ["it is deleted, and its sibling renamed", { "T.md": 10 }, null],
  ["it is deleted, and its sibling renamed and typed in", { "T.md": 21 }, null],
])("of notes created in one instant, when %s", async (_, later, expected) => {
  const { data, clock } = nodeHost(tempVault());
  let sizes = { "A.md": 20, "S.md": 10 };
  const stamps = async () =>
    Object.entries(sizes).map(([path, size]) => ({ path, size, createdAt: 1 }));
  const trails = new NoteTrails({ stamps }, new JsonStore(data, clock));
  await trails.mark(["A.md"]);
  sizes = later;
  expect((await trails.follow(["A.md"])).get("A.md") ?? null).toBe(expected);
});
