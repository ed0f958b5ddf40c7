import { expect, test } from "vitest";
import { reworded } from "../../../src/features/lessons/draft";
import { Lessons } from "../../../src/features/lessons/lessons";
import { testServer } from "../../support/open-razor";
import { runCli } from "../../support/run-cli";
import { tempVault } from "../../support/temp-vault";
import { ASSESSED, FOLDER, replyWith, setUp, verdict } from "./harness";

const titled = (title: string) => [ASSESSED, replyWith({ tag: "t", title })];
const titlesIn = (plan) => plan?.items.map(({ draft }) => draft.title);

async function withOneWaiting() {
  const rig = await setUp();
  rig.server.script(...titled("First"));
  await rig.start(rig.lessons.remember("Substrate first"));
  const [item] = (await rig.lessons.waitingPlan()).items;
  const edited = reworded(item, "symptom", "My own words.");
  await rig.lessons.savePlan({ items: [edited] });
  return { ...rig, edited };
}

test("a second Remember joins the plan, whose edits outlast it, a failed draft and a restart", async () => {
  const { server, lessons, start, restart, edited } = await withOneWaiting();
  server.script({ status: 400, body: "no" });
  expect((await start(lessons.remember("Doomed")))[0].status).not.toBe("Completed");
  server.script(...titled("First"));
  await start(lessons.remember("Mechanism first"));
  const { items } = await (await restart()).get(Lessons).waitingPlan();
  expect(items).toEqual([edited, expect.objectContaining({ path: `${FOLDER}/t-First 2.md` })]);
});

test("asking again for a draft that waits costs nothing and keeps its edits", async () => {
  const { server, lessons, start, edited } = await withOneWaiting();
  await start(lessons.remember("Substrate first", undefined, "principle"));
  expect((await lessons.waitingPlan()).items).toEqual([{ ...edited, carrier: "principle" }]);
  expect(server.requests).toHaveLength(2);
});

test.each(["savePlan", "dropPlan", "deposit"])(
  "%s from a dialog that opened earlier leaves a later draft waiting",
  async (act) => {
    const { server, lessons, start, edited } = await withOneWaiting();
    server.script(...titled("Second"));
    await start(lessons.remember("Mechanism first"));
    const done = await lessons[act]({ items: [edited] });
    if (act === "deposit") await start(done);
    expect(titlesIn(await lessons.waitingPlan())).toEqual(
      act === "savePlan" ? ["First", "Second"] : ["Second"],
    );
  },
);

test("of two drafts that contradict, the one left waiting is told of the one that was written", async () => {
  const { server, lessons, start } = await withOneWaiting();
  server.script(...titled("Second"), verdict("contradicts"));
  await start(lessons.remember("Mechanism first"));
  const [, second] = (await lessons.waitingPlan()).items;
  const [task] = await start(lessons.deposit({ items: [reworded(second, "title", "Renamed")] }));
  expect(task.status).toBe("Completed");
  expect((await lessons.waitingPlan()).items).toMatchObject([
    { relations: [{ path: `${FOLDER}/t-Renamed.md`, kind: "contradicts", resolution: "keep" }] },
  ]);
});

test("at a terminal, Not now keeps an adjustment, and a later --yes writes only its own lesson", async () => {
  const [vault, server] = [tempVault({}), await testServer()];
  const cli = (...args: string[]) => runCli(vault, args, { server });
  server.script(...titled("First"), ...titled("Second"));
  // Adjust it, keep it, as the second carrier, with no rewording, and then not now.
  await runCli(vault, ["remember", "Energy is conserved"], {
    server,
    answers: ["2", "y", "2", "n", "3"],
  });
  expect((await cli("remember", "Mechanism first", "--yes")).stdout).toContain("A plan is waiting");
  expect(
    Object.keys(vault.picture())
      .filter((path) => path.endsWith(".md"))
      .sort(),
  ).toEqual([`${FOLDER}/INDEX.md`, `${FOLDER}/t-Second.md`]);

  server.script({ status: 400, body: "no" });
  expect(await cli("remember", "Doomed", "--yes")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("A plan is waiting"),
  });
  await cli("lessons", "confirm", "--yes");
  expect(vault.read("Concepts/Principles.md")).toContain("- [x] Energy is conserved");

  await cli("remember", "Unwanted", "--plan");
  expect((await cli("lessons", "discard")).stdout).toContain("Discarded 1 draft.");
  expect((await cli("lessons", "confirm", "--yes")).code).toBe(1);
});

test("a sentence to remember is assessed before its plan, and stays a lesson", async () => {
  const { server, lessons, start } = await setUp();
  server.script(replyWith({ carrier: "none", reason: "Too narrow." }));
  await start(lessons.remember("Substrate first"));
  expect((await lessons.waitingPlan()).items).toMatchObject([
    { carrier: "lesson", review: { carrier: "none", reason: "Too narrow." } },
  ]);
});

test("a draft that is left out of a deposit goes on waiting, with its edits", async () => {
  const { server, lessons, start, edited } = await withOneWaiting();
  server.script(...titled("Second"));
  await start(lessons.remember("Mechanism first"));
  const [, second] = (await lessons.waitingPlan()).items;
  const leftOut = { ...edited, included: false };
  await start(lessons.deposit({ items: [leftOut, second] }));
  expect((await lessons.waitingPlan()).items).toEqual([leftOut]);
});
