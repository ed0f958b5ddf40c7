import { describe, expect, test } from "vitest";
import { problemOf } from "../../src/core/ports/problem";
import { hashJson } from "../../src/core/storage/hash";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { Consistency } from "../../src/features/consistency/consistency";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { Forge } from "../../src/features/forge/forge";
import { Lessons } from "../../src/features/lessons/lessons";
import { nodeClock } from "../../src/hosts/cli/node-clock.mts";
import { frozenVault, recorded, versions } from "../release/releases";
import { openRazor, testServer } from "../support/open-razor";
import { runBuiltCli, runCli } from "../support/run-cli";
import { PLUGIN_DIR, tempVault } from "../support/temp-vault";

const LAPTOP = { name: "laptop", processId: 1, hasEnded: () => true };

/** Reads or uses every kind of stored file, and gives the problems that it met. */
async function useEverything(razor) {
  const problems = [];
  const ids = () => razor.queue.view().tasks.map(({ taskId }) => taskId);
  const steps = [
    () => razor.load(),
    () => razor.queue.recover(),
    () => Promise.all(ids().map((id) => razor.queue.proposalOf(id))),
    async () => {
      for await (const task of razor.log.finished())
        await Promise.all([
          razor.log.changesOf(task),
          razor.log.findGroup(task.parentTaskId ?? ""),
        ]);
    },
    () => razor.get(DuplicateFinder).findings(),
    () => razor.get(DuplicateFinder).scan(),
    () => razor.get(Consistency).contradictions(),
    () => razor.spending.status(),
    async () => razor.jobs.estimate(await razor.get(Editing).generate("Heron.md")),
    () => razor.get(Lessons).inbox(),
    () => razor.get(Lessons).waitingPlan(),
    () => razor.get(Forge).rules(),
    () => razor.get(Forge).stateAfter(),
  ];
  for (const step of steps) await step().catch((error) => problems.push(problemOf(error)));
  return problems;
}

/** One file of each kind. */
const kinds = new Map(
  Object.keys(recorded(versions.at(-1), "vault").data).map((path) => [
    path.replace(/-?\d[\da-f-]*/g, ""),
    path,
  ]),
);

/** The rest stay where they are and stop all calls: see `app/repairs.test.ts`. */
const setAside = [...kinds.values()].filter(
  (path) => !/^data(\.json|\/devices|\/spending)/.test(path),
);

describe.each(setAside)("%s", (path) => {
  test.each([
    ["cut short", (text: string) => text.slice(0, text.length >> 1)],
    ["emptied", () => ""],
  ])("%s, is kept aside and reported, and the rest goes on", async (_, damage) => {
    const { vault, data } = frozenVault();
    vault.write(`${PLUGIN_DIR}/${path}`, damage(data[path]));
    const before = vault.picture();
    const server = await testServer();
    const razor = await openRazor(vault, { server, host: { device: LAPTOP }, loads: false });

    const problems = await useEverything(razor);
    expect(problems.filter(({ code }) => code !== "damaged-file")).toEqual([]);
    for (const problem of problems) expect(razor.words.problem(problem)).toContain(path);
    expect(Object.values(vault.stored("data/damaged"))).toEqual([damage(data[path])]);
    expect((await razor.inspector.status()).damagedFiles).toHaveLength(1);
    expect(await useEverything(razor)).toEqual([]);
    expect([vault.picture(), server.requests]).toEqual([before, []]);
    expect(Object.keys(vault.stored("data/snapshots")).length).toBeGreaterThanOrEqual(
      Object.keys(data).filter((one) => /snapshots/.test(one) && one !== path).length,
    );
  });
});

test("a snapshot whose path leads out of the vault is refused, even with a valid checksum", async () => {
  const { vault, data } = frozenVault();
  const [path, text] = Object.entries(data).find(([name]) => name.includes("snapshots/"));
  const snapshot = JSON.parse(text);
  snapshot.changes.files = [{ path: "../escaped.md", before: "Planted.", after: null }];
  vault.write(
    `${PLUGIN_DIR}/${path}`,
    JSON.stringify({
      ...snapshot,
      checksum: hashJson([snapshot.changes, snapshot.createdFolders]),
    }),
  );
  const razor = await openRazor(vault);
  expect(await razor.log.settle(await razor.undo.byId(snapshot.taskId))).toMatchObject([
    { reason: { code: "outside-vault" } },
  ]);
});

test("two command lines that start at once both finish, and no task runs twice", async () => {
  const [vault, server] = [tempVault(), await testServer({ delayMs: 30 })];
  const create = (name: string) =>
    runBuiltCli(vault, ["create", name, "--type", "Entity", "--name", name, "--stub", "--yes"], {
      server,
    });
  expect(await Promise.all(["Quartz", "Violin", "Nebula"].map(create))).toMatchObject(
    Array(3).fill({ code: 0 }),
  );
  expect(server.requests).toHaveLength(3);
  const { json } = await runCli(vault, ["budget", "--json"]);
  expect(json.today.tokens).toBeGreaterThan(3 * 400);
  expect((await runCli(vault, ["history", "--json"])).json.tasks).toHaveLength(3);
});

test("a data folder copied to a second device runs nothing by itself, and pays for no note that has arrived", async () => {
  const [first, server] = [tempVault(), await testServer()];
  const razor = await openRazor(first, { server, host: { device: LAPTOP } });
  const held = server.hold();
  const queued = await razor.jobs.start(
    razor.get(Authoring).create([{ name: "Quartz", nodeType: "Entity", stubOnly: true }]),
  );
  await held.arrived;
  const copied = Object.entries(first.stored()).map(([path, text]) => [
    `${PLUGIN_DIR}/${path}`,
    text,
  ]);
  held.release();
  await razor.log.settle(queued);

  // The notes have synced, and the data folder is behind.
  const second = tempVault({ ...first.picture(), ...Object.fromEntries(copied) });
  const desk = { name: "desk", processId: 1, hasEnded: () => false };
  const early = await openRazor(second, { server, host: { device: desk } });
  await expect(early.queue.resumeAll()).rejects.toMatchObject({
    problem: { code: "vault-busy", device: "laptop" },
  });

  const clock = { ...nodeClock, now: () => Date.now() + 60_000 };
  const later = await openRazor(second, { server, host: { device: desk, clock } });
  expect(later.queue.view().tasks).toMatchObject([
    { status: "Paused", reason: { code: "interrupted" } },
  ]);
  expect(await later.log.settle(await later.queue.resumeAll())).toMatchObject([
    { reason: { code: "name-taken" } },
  ]);
  expect([server.requests.length, second.picture()]).toEqual([1, first.picture()]);
});

test("old tasks go with their traces, but never one that can be undone or awaits its undo", async () => {
  const { vault, data } = frozenVault();
  const count = (prefix: string) => Object.keys(vault.stored(prefix)).length;
  const open = async (settings) => {
    const clock = { ...nodeClock, now: () => Date.UTC(2030, 0, 1) };
    const razor = await openRazor(vault, { host: { device: LAPTOP, clock } });
    await razor.settings.update((all) => ({ ...all, ...settings }));
    await razor.queue.recover();
    return razor;
  };
  const snapshots = count("data/snapshots");
  const first = await open({ historyRetentionDays: 30 });
  expect(count("data/history")).toBeLessThan(
    Object.keys(data).filter((path) => path.includes("history")).length,
  );
  const writers = [];
  for await (const task of first.log.finished()) writers.push(task);
  expect(writers).toHaveLength(snapshots);

  const creation = writers.find(({ taskType }) => taskType === "ContentSynthesis");
  vault.edit(creation.paths[0], (text) => text.replace("Draft", "Evergreen"));
  const [undo] = await first.log.settle(await first.undo.byId(creation.taskId));
  await first.close();
  const second = await open({ snapshotRetentionDays: 30 });
  expect(count("data/snapshots")).toBe(1);
  await second.queue.resolve(undo.taskId, "task");
  expect(await second.log.settle([undo])).toMatchObject([{ status: "Completed" }]);
});
