import { expect, test } from "vitest";
import { Forge } from "../../../src/features/forge/forge";
import { statedTokens } from "../../../src/features/forge/loop/ingest";
import { setUp as setUpQueue } from "../../core/queue/harness";
import { blueprint, designer } from "./designer";

const JOB = "Summarise each note; at most 15,000 tokens a note.";
const PATH = "Concepts/Workflows/Summarise.md";
const STORY = () =>
  designer(blueprint("Ramble", 0), blueprint("Ramble"), blueprint("One sentence"));

async function setUp(handler, options = {}) {
  const core = await setUpQueue({ "Tides.md": "The Moon raises tides.\r\n" });
  core.server.handle(handler);
  const job = () => core.razor.get(Forge).design(JOB, { samples: ["Tides.md"], ...options });
  return {
    ...core,
    job,
    async forge() {
      const steps = (await core.start(job())).map(({ action }) => action.replace("forge-", ""));
      return { steps: steps.join(" "), ...(await core.razor.get(Forge).stateAfter()) };
    },
  };
}

test("reject, fix, failed rehearsal, rule, revision and success", async () => {
  const { razor, vault, server, forge, start } = await setUp(STORY());
  const before = vault.picture();
  const state = await forge();
  expect(state).toMatchObject({
    steps: "ingest design audit design audit rehearse learn revise audit rehearse learn package",
    stop_reason: "success",
    iteration_count: 2,
    user_requirements: { tokens: 15_000, tools: ["read_note", "propose_edit"] },
    simulation_summary: { pass_rate: 1, runs: { length: 3 } },
    wdr_updates: [
      {
        cause: "prompt",
        rule: "State the length.",
        status: "borne_out",
        evidence: [{ signature: "result:criterion-1" }],
      },
    ],
    spent_tokens: (await razor.spending.status()).today.tokens,
  });
  const designs = server.requests
    .filter(({ schemaName }) => schemaName === "forgeDesign")
    .map(({ prompt }) => prompt);
  expect(designs[1]).toContain("The loop through write, check has no bound");
  expect(designs[2]).toMatch(/State the length\.[^]*Ask for one sentence\./);
  expect(state.versions[2].diff).toMatch(/^\+ +"system_prompt": "One sentence"/m);

  // Every rehearsal proposed an edit to the sample.
  const added = Object.keys(vault.picture()).filter(
    (path) => !(path in before) && !path.endsWith("/"),
  );
  expect([added, vault.picture()["Tides.md"]]).toEqual([[PATH], before["Tides.md"]]);
  expect(vault.read(PATH)).toMatch(
    /stop_reason: success[^]*\| 2 \| Design \| Pass \| 0\/1[^]*State the length[^]*```mermaid/,
  );
  expect((await razor.get(Forge).library.find("Summarise")).value).toEqual(state.current_workflow);

  const [replay] = await start(razor.get(Forge).replay(state, state.failure_cases[0].fingerprint));
  expect(await razor.get(Forge).reportOf(replay.taskId)).toMatchObject({
    path: state.failure_cases[0].path,
    outputs: { "write.text": "RAMBLES" },
  });
  expect(replay.paths).toEqual([]);
  expect((await razor.get(Forge).audit(state.versions[1].workflow)).warnings).toContainEqual(
    expect.stringContaining("failed in 1 rehearsal"),
  );
});

test("a design that repeats names costs no round", async () => {
  const design = blueprint("One sentence");
  const [, check] = design.steps;
  Object.assign(check, { id: "write" });
  check.outputs.push({ name: "ok", type: "number" });
  const { forge } = await setUp(designer(design));
  expect(await forge()).toMatchObject({
    steps: "ingest design audit rehearse learn package",
    current_workflow: {
      nodes: [{ id: "write" }, { id: "write_2", outputs: { ok: "boolean", ok_2: "number" } }],
      budgets: { tokens: 15_000 },
      edges: expect.arrayContaining([
        expect.objectContaining({ source: "write_2", target: "write", max_retries: 1 }),
      ]),
    },
  });
});

test("at the iteration limit it delivers its best version, marked as such", async () => {
  const { razor, vault, forge } = await setUp(
    designer(blueprint("Ramble"), blueprint("Ramble", 0)),
    { iterations: 2 },
  );
  expect(await forge()).toMatchObject({
    stop_reason: "iteration_limit",
    steps: "ingest design audit rehearse learn revise audit package",
  });
  expect(vault.read(PATH)).toMatch(/version: "1"[^]*this is its best version/);
  expect(
    (await razor.get(Forge).audit((await razor.get(Forge).library.find("Summarise")).value))
      .decision,
  ).toBe("Pass");
});

test("its explanation says that it fell short, though each rehearsal ran to its end", async () => {
  const { razor, job, start } = await setUp(designer(blueprint("Ramble")), { iterations: 1 });
  const [{ parentTaskId }] = await start(job());
  const { level_0, level_1, level_2 } = (await razor.reports.explain(parentTaskId)).summary;
  const told = (level) => level.map(({ text }) => text).join(" ");
  expect(told(level_0)).toContain("The forge missed its thresholds (iteration_limit).");
  expect(told(level_1)).toContain("Rehearsals passed: 0 of 1.");
  expect(told(level_2)).not.toContain("succeeded");
});

test("a fault that was never fixed is listed among the risks, and not among the fixes", async () => {
  const { vault, forge } = await setUp(designer(blueprint("Ramble", 0)), { iterations: 2 });
  await forge();
  const [fixes, risks] = vault.read(PATH).split("## Remaining risks");
  expect([fixes, risks].map((part) => part.includes("has no bound"))).toEqual([false, true]);
});

test.each([200, 2_000, 9_000, 12_000])(
  "a budget of %i tokens stops it, and is not passed",
  async (tokens) => {
    const { razor, forge } = await setUp(designer(blueprint("Ramble")), { tokens });
    expect((await forge()).stop_reason).toBe("budget_exhausted");
    expect((await razor.spending.status()).today.tokens).toBeLessThanOrEqual(tokens);
  },
);

test("when failures do not fall it forces one new strategy, and then stops", async () => {
  const designs = [1, 2, 3, 4, 5].map((n) => blueprint(`Ramble ${n}`));
  const { server, forge } = await setUp(designer(...designs), { iterations: 20 });
  const { stop_reason, versions } = await forge();
  expect(stop_reason).toBe("no_progress");
  expect(versions.map(({ approach }) => approach)).toEqual([
    "design",
    "minimal_fix",
    "minimal_fix",
    "new_strategy",
    "minimal_fix",
  ]);
  expect(
    server.requests.filter(({ prompt }) => prompt.includes("Change the strategy")),
  ).toHaveLength(1);
});

test("a design that has failed twice is vetoed in a later forge, once its rule was borne out", async () => {
  const { server, forge } = await setUp(designer(blueprint("Ramble"), blueprint("One sentence")), {
    iterations: 1,
  });
  await forge();
  server.handle(designer(blueprint("Ramble")));
  expect(await forge()).toMatchObject({
    steps: "ingest design audit rehearse learn revise audit package",
    audit_report: { rules: ["anti-pattern"] },
  });
});

test("a model that cannot design fails the step, and a retry asks afresh", async () => {
  const { razor, server, job, start } = await setUp(designer(blueprint("One sentence")));
  server.script({ text: "no" }, { text: "no" });
  const tasks = await start(job());
  expect(tasks).toMatchObject([{ status: "Failed", reason: { code: "forge-stalled" } }]);
  await razor.queue.resume([tasks[0].taskId]);
  await razor.log.settle(tasks);
  expect((await razor.get(Forge).stateAfter()).stop_reason).toBe("success");
});

test("a restart at every step, and within each, resumes and pays for no reply twice", async () => {
  const whole = await setUp(STORY());
  await whole.forge();
  const story = STORY();
  const current = () => razor.queue.view().tasks[0];
  // A paused task finishes its call, and no more.
  const core = await setUp(async (request) => {
    await razor.queue.pause([current().taskId]);
    return story(request);
  });
  let { razor } = core;
  await razor.queue.pauseAll();
  await razor.jobs.start(core.job());
  const sittings: string[] = [];
  while (current()) {
    sittings.push(current().action);
    await razor.queue.runNow([current().taskId]);
    await razor.queue.pauseAll();
    await razor.queue.until(() => true);
    await razor.close();
    razor = await core.restart();
  }
  expect(new Set(sittings).size).toBe(7);
  expect(sittings.length).toBeGreaterThanOrEqual(whole.server.requests.length);
  expect(await razor.get(Forge).stateAfter()).toMatchObject({
    stop_reason: "success",
    spent_tokens: (await whole.razor.get(Forge).stateAfter()).spent_tokens,
  });
  expect(core.server.requests).toHaveLength(whole.server.requests.length);
});

test.each([
  ["at most 20,000 tokens a note", 20_000],
  ["8k tokens", 8_000],
  ["每篇最多２万个 token", 20_000],
  ["summarise 3 notes", null],
])("the budget in %s is %s", (job, tokens) => expect(statedTokens(job)).toBe(tokens));
