import { expect, test } from "vitest";
import { Editing } from "../../../src/features/authoring/editing";
import { nodeDevice } from "../../../src/hosts/cli/node-device.mts";
import { beforeEachWrite, diskFault, dyingAt } from "../../support/faults";
import { nodeHost } from "../../support/node-host";
import { openRazor, testServer } from "../../support/open-razor";
import { PLUGIN_DIR, tempVault } from "../../support/temp-vault";
import { draft, GROUP, pathOf, setUp, statusesOf } from "./harness";

const REQUEST = draft("A");
const AFTER_A_DEATH = { ...nodeDevice(), hasEnded: () => true };
const WORDS_OF_EACH_REPLY = [/Sample.tags/, /Sample genus/];

/** The vault before the chain, after its Stub and after its Draft. */
async function stagesOfChain() {
  const { run, razor, vault } = await setUp();
  await run(REQUEST);
  const finished = vault.picture();
  await razor.close();
  const stored = Object.entries(vault.stored()).map(([path, text]) => [
    `${PLUGIN_DIR}/${path}`,
    text,
  ]);
  const text = finished[pathOf("A")];
  const stubText = text.slice(0, text.indexOf("\n---\n") + 5).replace("Draft", "Stub");
  return {
    stages: [{}, { ...finished, [pathOf("A")]: stubText }, finished],
    withHistory: { ...finished, ...Object.fromEntries(stored) },
  };
}

/** Runs `start` once for each write it makes, dying at that write, and yields the next process. */
async function* eachDeath(files, server, start) {
  for (let fatal = 0; ; fatal++) {
    const vault = tempVault(files);
    const { disks, hasDied } = dyingAt(fatal, nodeHost(vault));
    const doomed = await openRazor(vault, { server, host: disks });
    const queued = await start(doomed).catch(() => null);
    await Promise.allSettled([doomed.log.settle(queued ?? [])]);
    await Promise.allSettled([doomed.close()]);
    if (!hasDied()) return expect(fatal).toBeGreaterThan(30);

    const left = vault.stored();
    const next = await openRazor(vault, { server, host: { device: AFTER_A_DEATH } });
    yield { vault, next, left, wasAccepted: queued !== null, at: `write ${fatal}` };
    await next.close();
    for (const folder of ["journals", "snapshots/open", "damaged", "claims"]) {
      expect(vault.stored(`data/${folder}`), `write ${fatal}`).toEqual({});
    }
  }
}

async function historyOf(razor) {
  const tasks = [];
  for await (const task of razor.log.finished()) tasks.push(task);
  return tasks;
}

const isWhole = (text) => text.endsWith("\n}");

test("a creation that dies at any write is whole, resumes, and pays for no saved reply again", async () => {
  const { stages } = await stagesOfChain();
  const server = await testServer();
  const start = (razor) => razor.queue.submit([REQUEST], GROUP);
  for await (const { vault, next, left, wasAccepted, at } of eachDeath({}, server, start)) {
    server.requests.length = 0;
    await next.queue.recover();
    expect(stages, at).toContainEqual(vault.picture());
    expect(server.requests, at).toEqual([]);

    const resumed = await next.log.settle(await next.queue.resumeAll());
    if (!wasAccepted && resumed.length === 0) continue;
    expect(vault.picture(), at).toEqual(stages[2]);
    expect(statusesOf(await historyOf(next)), at).toEqual(["Completed", "Completed"]);
    const saved = WORDS_OF_EACH_REPLY.filter((words) =>
      Object.values(left).some((text) => isWhole(text) && words.test(text)),
    );
    expect(server.requests, at).toHaveLength(2 - saved.length);

    await next.log.settle(await next.undo.all());
    expect(vault.picture(), at).toEqual({});
  }
});

test("an undo that dies at any write is whole, resumes, and can be redone", async () => {
  const { stages, withHistory } = await stagesOfChain();
  const start = (razor) => razor.undo.all();
  for await (const { vault, next, at } of eachDeath(withHistory, undefined, start)) {
    await next.queue.recover();
    expect(stages, at).toContainEqual(vault.picture());

    await next.log.settle(await next.queue.resumeAll());
    await next.log.settle(await next.undo.all());
    expect(vault.picture(), at).toEqual({});
    const statuses = statusesOf(await historyOf(next));
    expect(statuses, at).toEqual(["Completed", "Completed", "Reverted", "Reverted"]);

    await next.log.settle(await next.undo.redo());
    expect(vault.picture(), at).toEqual(stages[2]);
  }
});

test("a note edited between a death and the recovery is held for the user, untouched", async () => {
  const [vault, server] = [tempVault(), await testServer()];
  const host = beforeEachWrite(nodeHost(vault), () => {
    if (pathOf("A") in vault.picture()) throw diskFault();
  });
  const doomed = await openRazor(vault, { server, host });
  await doomed.log.settle(await doomed.queue.submit([REQUEST]));
  await doomed.close();
  vault.edit(pathOf("A"), (text) => `${text}Mine.\n`);
  const edited = vault.picture();

  const { queue, log } = await openRazor(vault, { server, host: { device: AFTER_A_DEATH } });
  expect(await queue.resumeAll()).toEqual([]);
  const held = queue.view().tasks;
  expect(held).toMatchObject([{ status: "Paused", reason: { code: "write-interrupted" } }]);
  await queue.resolve(held[0].taskId, "user");
  expect(statusesOf(await log.settle(held))).toEqual(["Completed"]);
  expect(vault.picture()).toEqual(edited);
});

test("a note that is short after a death is restored whole, if the user says so", async () => {
  const BEFORE = "Teh first.\n\nThe second.\n";
  const vault = tempVault({ "A.md": BEFORE });
  const host = beforeEachWrite(nodeHost(vault), () => {
    if (vault.read("A.md") !== BEFORE) throw diskFault();
  });
  const doomed = await openRazor(vault, { host });
  const job = await doomed.get(Editing).reviseTo("A.md", BEFORE.replace("Teh", "The"));
  const tasks = await doomed.log.settle(await doomed.jobs.start(job));
  await doomed.reviews.accept(tasks[0].taskId);
  await doomed.log.settle(tasks);
  await doomed.close();
  vault.write("A.md", "The first.\n");

  const { queue, log } = await openRazor(vault, { host: { device: AFTER_A_DEATH } });
  await queue.recover();
  const held = queue.view().tasks;
  await queue.resolve(held[0].taskId, "task");
  await log.settle(held);
  expect(vault.picture()).toMatchObject({
    "A.md": BEFORE,
    "Concepts/Archive/A (copy 1).md": "The first.\n",
  });
});
