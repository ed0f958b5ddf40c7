import { describe, expect, test } from "vitest";
import { needsChoice, needsReview } from "../../src/core/queue/task";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import { Forge } from "../../src/features/forge/forge";
import { SHIPPED } from "../../src/features/forge/workflow-library";
import { Lessons } from "../../src/features/lessons/lessons";
import { comment, lessonNote } from "../features/lessons/harness";
import { sampleOf } from "../support/model-server";
import { NOTES } from "./simulate";
import { newWorld, type Fault, type World } from "./world";

const FILES = {
  ...NOTES,
  "Log.md": comment(),
  "Concepts/Lessons/old.md": lessonNote("Writing about enzymes", "Mechanism first."),
};

const replyTo = ({ body: { format } }) =>
  "lesson_1" in format.properties
    ? { lesson_1: { reason: "", relation: "contradicts" } }
    : sampleOf(format);

/** Starts something, answers its calls and accepts its review. A fault may end it anywhere. */
async function carryOut(world: World, start: (razor) => unknown) {
  const { razor } = world;
  void (async () => start(razor))().catch(() => {});
  await world.answerAll(replyTo);
  const held = razor.queue.view().tasks.find(needsReview);
  if (held && !world.isDead) razor.reviews.accept(held.taskId).catch(() => {});
  await world.answerAll(replyTo);
}

const job = (make) => async (razor) => razor.jobs.start(await make(razor));
const merge = job((razor) =>
  razor.get(DuplicateResolver).merge("Entropy.md", ["Inbox/Entropy 2.md"]),
);
const plan = job(async (razor) =>
  razor.get(Lessons).plan((await razor.get(Lessons).inbox()).pending),
);

/** What comes first, and then the action that meets the fault. */
const ACTIONS = {
  create: [
    null,
    job((razor) =>
      razor.get(Authoring).create([{ name: "Quartz", nodeType: "Entity", stubOnly: true }]),
    ),
  ],
  revise: [
    null,
    job((razor) => razor.get(Editing).revise("Basalt.md", { instruction: "Improve" })),
  ],
  merge: [null, merge],
  "lesson deposit": [
    plan,
    job(async (razor) => razor.get(Lessons).deposit(await razor.get(Lessons).waitingPlan())),
  ],
  "workflow run": [
    null,
    job((razor) => razor.get(Forge).run({ value: SHIPPED.summary }, ["Basalt.md"])),
  ],
  undo: [merge, (razor) => razor.undo.last()],
};

/** The notes, less the id that a new node gets by chance, and the candidates that a deposit settles. */
async function stateOf(world: World) {
  const notes = JSON.stringify(Object.entries(world.notes()).sort()).replace(
    /nodeId: (?!0{8})[\w-]+/g,
    "",
  );
  const { pending } = await world.razor.get(Lessons).inbox();
  return { notes, pending: pending.filter(({ origin }) => origin === "comment").length };
}

async function restart(world: World) {
  await world.start();
  await world.razor.queue.recover();
}

describe.each(Object.entries(ACTIONS))("%s", (_, [first, action]) => {
  async function prepared() {
    const world = await newWorld(FILES);
    if (first) await carryOut(world, first);
    return world;
  }
  async function sides() {
    const world = await prepared();
    const before = await stateOf(world);
    await carryOut(world, action);
    const after = await stateOf(world);
    expect(after).not.toEqual(before);
    return {
      before,
      after,
      changed: Object.keys({ ...world.notes(), ...Object.fromEntries(JSON.parse(before.notes)) }),
    };
  }

  /** Whatever was accepted ends, once resumed, as if nothing had happened. */
  async function expectToFinish(world: World, { before, after }, at: string) {
    expect([before, after], at).toContainEqual(await stateOf(world));
    const left = world.razor.queue.view().tasks;
    await carryOut(world, ({ queue }) => queue.resume(left.map(({ taskId }) => taskId)));
    if (left.length > 0) expect(await stateOf(world), at).toEqual(after);
    expect(world.razor.queue.view().tasks, at).toEqual([]);
    expect(
      [...world.stored.keys()].filter((path) => /snapshots\/open|writing\//.test(path)),
      at,
    ).toEqual([]);
    const setAside = [...world.stored].filter(([path]) => path.includes("damaged"));
    const copies = setAside.map(([, stored]) => JSON.parse(stored).text);
    expect(copies, at).toEqual(world.tornTexts);
  }

  test.each<Fault>(["death", "torn-note", "refusal", "full-disk"])(
    "is wholly before or after a %s at any write",
    async (kind) => {
      const expected = await sides();
      for (let after = 0; ; after++) {
        const world = await prepared();
        const fault = (world.fault = { kind, after });
        await carryOut(world, action);
        if (fault.after >= 0) return expect(after).toBeGreaterThan(15);
        await restart(world);
        await expectToFinish(world, expected, `write ${after}`);
      }
    },
  );

  test("is wholly before when any one of its notes is read-only", async () => {
    const expected = await sides();
    for (const path of expected.changed) {
      const world = await prepared();
      world.readOnly = path;
      await carryOut(world, action);
      world.readOnly = null;
      await expectToFinish(world, expected, path);
    }
  });
});

test("a note edited after a death in its merge is held for the user, through a second death at any write", async () => {
  for (let after = 0; ; after++) {
    const world = await newWorld(FILES);
    world.onSwap = ({ path }) => void (world.isDead ||= path === "Basalt.md");
    await carryOut(world, merge);
    world.onSwap = () => {};
    await world.type("Basalt.md", `${world.notes()["Basalt.md"]}Mine.\n`);
    await world.start();
    const second = (world.fault = { kind: "death", after });
    await carryOut(world, ({ queue }) => queue.recover());
    if (second.after >= 0) return expect(after).toBeGreaterThan(8);

    await restart(world);
    const { queue, log } = world.razor;
    expect(queue.view().tasks.map(needsChoice), `write ${after}`).toEqual([true]);
    expect((await log.finished().next()).value.reason?.code, `write ${after}`).toBe(
      "write-interrupted",
    );
    await carryOut(world, () => queue.resolve(queue.view().tasks[0].taskId, "user"));
    expect(world.notes(), `write ${after}`).toEqual({
      ...FILES,
      "Basalt.md": `${FILES["Basalt.md"]}Mine.\n`,
    });
  }
});

describe("while another task keeps the claim, so that no recovery runs", () => {
  const demote = job((razor) => razor.get(Editing).demote("Basalt.md"));
  const act = async (world: World, start) => {
    void start(world.razor).catch(() => {});
    await world.settle();
  };

  test.each([
    ["cancel", "refusal"],
    ["resume", "refusal"],
    ["resume", "full-disk"],
  ] as const)("%s after a %s at any write leaves what can be undone", async (verb, kind) => {
    for (let after = 0; ; after++) {
      const world = await newWorld(NOTES);
      let release;
      void world.razor.queue.withVaultLock(() => new Promise((resolve) => (release = resolve)));
      await world.settle();
      const fault = (world.fault = { kind, after });
      await act(world, demote);
      if (fault.after >= 0) return expect(after).toBeGreaterThan(8);
      world.fault = null;
      await act(world, ({ queue }) => queue[verb](queue.view().tasks.map(({ taskId }) => taskId)));
      release();
      await restart(world);

      await act(world, ({ undo }) => undo.all());
      expect(world.notes(), `write ${after}`).toEqual(NOTES);
      expect(world.razor.queue.view().tasks, `write ${after}`).toEqual([]);
    }
  });

  test("a roll-back that was refused is finished before the next change", async () => {
    const world = await newWorld(NOTES);
    void world.razor.queue.withVaultLock(() => new Promise(() => {}));
    const { remove } = world.data;
    world.data.remove = async () => Promise.reject(new Error("Refused"));
    world.readOnly = "Basalt.md";
    await act(world, demote);
    const open = () => [...world.stored.keys()].filter((path) => path.includes("snapshots/open"));
    expect(open()).toHaveLength(1);
    [world.data.remove, world.readOnly] = [remove, null];

    await act(world, ({ queue }) => queue.resume([queue.view().tasks[0].taskId]));

    expect(world.notes()["Basalt.md"]).toContain("nodeState: Draft");
    expect(open()).toEqual([]);
  });
});

test("undo takes the latest change first though the clock was set back", async () => {
  const world = await newWorld(NOTES);
  await carryOut(
    world,
    job((razor) => razor.get(Editing).demote("Basalt.md")),
  );
  const between = world.notes();
  await world.settle(-3_600_000);
  await restart(world);
  await carryOut(world, merge);

  await carryOut(world, ({ undo }) => undo.last());

  expect(world.notes()).toEqual(between);
});
