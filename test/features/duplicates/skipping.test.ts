import { expect, test } from "vitest";
import { groupOf } from "../../../src/core/queue/task";
import { Editing } from "../../../src/features/authoring/editing";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { SHIPPED } from "../../../src/features/forge/workflow-library";
import { runCli } from "../../support/run-cli";
import { nodeText } from "../../support/temp-vault";
import { ENTROPY, open } from "./harness";

const PAIR = ["Notes/a/Entropy.md", "Notes/b/Entropy.md"];
const FREE = "Notes/潮汐.md";

async function withLockedPair() {
  const opened = await open({
    [PAIR[0]]: nodeText({ nodeState: "Draft" }) + ENTROPY,
    [PAIR[1]]: ENTROPY,
    [FREE]: "潮汐是海水在月球和太阳引力作用下的周期性涨落。\n",
  });
  await opened.razor.get(DuplicateFinder).scan();
  return opened;
}

async function runOn(targets: string[], ...flags: string[]) {
  const { razor, vault, server } = await withLockedPair();
  await razor.close();
  const workflow = Object.keys(SHIPPED)[0];
  const result = await runCli(vault, ["run", workflow, ...targets, "--yes", ...flags], { server });
  return { ...result, sent: JSON.stringify(server.requests) };
}

test("a folder's job skips a locked pair, names it and sends nothing of it", async () => {
  const { json, sent } = await runOn(["Notes"], "--json");
  expect(json.tasks.map(({ targetId }) => targetId)).toEqual([FREE]);
  expect(json.locked).toMatchObject(PAIR.map((path) => ({ code: "dedup-locked", path })));
  expect(sent).toContain("潮汐");
  expect(sent).not.toContain("microscopic");
});

test.each([[[]], [["--preview"]]])("the report names the pair, with flags %j", async (flags) => {
  const { stdout } = await runOn(["Notes"], ...flags);
  expect(stdout).toContain(`locked as likely duplicates:\n  ${PAIR[0]}\n  ${PAIR[1]}`);
});

test("a job whose every note is locked is refused", async () => {
  const { stderr, sent } = await runOn(PAIR);
  expect(stderr).toContain(`${PAIR[0]} is locked`);
  expect(sent).toBe("[]");
});

test("any job on several notes does the same, and its preview counts only the rest", async () => {
  const { razor } = await withLockedPair();
  const revise = (path: string) => razor.get(Editing).revise(path, { instruction: "Shorten." });
  const requests = (await Promise.all([...PAIR, FREE].map(revise))).flatMap((job) => job.requests);
  const job = { requests, group: groupOf(requests) };
  const { locked, cost, sentInFull } = await razor.jobs.preview(job);
  expect(locked.map(({ path }) => path)).toEqual(PAIR);
  expect(sentInFull).toEqual([FREE]);
  expect(cost).toEqual((await razor.jobs.preview(await revise(FREE))).cost);
  const tasks = await razor.jobs.start(job);
  expect(tasks.map(({ targetId }) => targetId)).toEqual([FREE]);
  expect((await razor.log.findGroup(tasks[0].parentTaskId)).label).toBe("潮汐");
  await razor.log.settle(tasks);
});
