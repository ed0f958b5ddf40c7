import { expect, test } from "vitest";
import { Editing } from "../../../src/features/authoring/editing";
import { manualClock } from "../../support/manual-clock";
import { openRazor, testServer } from "../../support/open-razor";
import { nodeText, PLUGIN_DIR, tempVault } from "../../support/temp-vault";
import { statusesOf, stub } from "../queue/harness";
import { setUp } from "./harness";

const using = (input: number, output: number) => ({ usage: { input, output } });

test("a call whose worst case would pass a cap is not made, and the work goes on once it is raised", async () => {
  const { razor, server, spending, run, eventsOf } = await setUp();
  await razor.queue.setMaxConcurrency(1);
  await spending.setCap("day", { tokens: 500 });
  const tasks = await run(stub("A"), stub("B"));

  expect(server.requests).toEqual([]);
  expect(statusesOf(tasks)).toEqual(["Paused", "Paused"]);
  expect(tasks[0].reason).toMatchObject({ code: "budget-exceeded", scope: "day", limit: 500 });
  expect(await eventsOf(tasks[0], "governance_decision")).toMatchObject([
    { decision: "pause", trigger: "BUDGET_EXCEEDED", execution_mode: "paused" },
  ]);
  expect((await spending.status()).mode).toBe("paused");
  expect(razor.providers.healthOf("main")).toBe("untried");

  await spending.setCap("day", { tokens: null });
  expect(statusesOf(await razor.log.settle(await razor.queue.resumeAll()))).toEqual([
    "Completed",
    "Completed",
  ]);
});

test("calls that fit only one at a time wait for each other instead of pausing", async () => {
  const { server, spending, run } = await setUp();
  await spending.setCap("month", { tokens: 7_000 });
  let [open, most] = [0, 0];
  server.handle(async () => {
    most = Math.max(most, ++open);
    await new Promise((resolve) => setTimeout(resolve, 20));
    open--;
    return using(100, 10);
  });
  expect(statusesOf(await run(stub("A"), stub("B"), stub("C")))).toEqual(
    Array(3).fill("Completed"),
  );
  expect(most).toBe(1);
  expect((await spending.status()).month).toMatchObject({ tokens: 330, usd: 0.36 });
});

test("a group's cap stops that group alone", async () => {
  const { razor, server, spending, run } = await setUp();
  await razor.queue.setMaxConcurrency(1);
  await spending.setCap("group", { tokens: 7_000 });
  server.handle(() => using(2_500, 1_000));
  const [large, small] = await Promise.all([run(stub("A"), stub("B"), stub("C")), run(stub("D"))]);
  expect(statusesOf(large)).toEqual(["Completed", "Paused", "Paused"]);
  expect(statusesOf(small)).toEqual(["Completed"]);
});

test("a day's cap starts afresh at the user's midnight, and the month's does not", async () => {
  const clock = manualClock(new Date(2026, 5, 10, 23, 59).getTime());
  const { server, spending, run } = await setUp({}, { host: { clock } });
  await spending.setCap("day", { tokens: 50_000 });
  await spending.setCap("month", { tokens: 90_000 });
  server.handle(() => using(900, 100));
  await run(stub("A"));
  await clock.advance(120_000);
  expect((await spending.status()).gauges).toMatchObject([
    { scope: "month", spent: 1000 },
    { scope: "day", spent: 0 },
  ]);
});

test("as a cap nears, work moves to the cheaper profile and then drops the check", async () => {
  const path = "Concepts/Entities/Cell.md";
  const { razor, server, spending, run, eventsOf } = await setUp({ [path]: nodeText() });
  const cheap = await testServer({ handler: () => using(100, 100) });
  await razor.providers.save(
    cheap.profile("openai", {
      providerId: "cheap",
      modelName: "small",
      prices: { input: 1, output: 1 },
    }),
  );
  await spending.setCheaper("cheap");
  await razor.settings.update((all) => ({
    ...all,
    consistency: { ...all.consistency, checkNewNotes: true },
  }));
  server.handle(() => using(1_000, 500));
  await run(stub("First"));

  await spending.setCap("day", { usd: 2.5 });
  const [degraded] = await run(stub("Second"));
  expect([server.requests.length, cheap.requests.length]).toEqual([1, 1]);
  expect(await eventsOf(degraded, "governance_decision")).toEqual([
    { decision: "degrade", trigger: "BUDGET_NEAR", execution_mode: "degraded" },
  ]);
  expect(await eventsOf(degraded, "plan_switch")).toMatchObject([
    { setting: "profile", from: "main", to: "cheap" },
  ]);
  const { cost } = await razor.reports.explain(degraded.taskId);
  expect(cost.explanation_items).toContainEqual(
    expect.objectContaining({ reason: "degradation", impact: -0.2998 }),
  );

  await spending.setCap("day", { usd: 2.1 });
  const [minimal] = await razor.log.settle(
    await razor.jobs.start(await razor.get(Editing).generate(path)),
  );
  expect(minimal.status).toBe("Completed");
  expect(await eventsOf(minimal, "governance_decision")).toMatchObject([
    { execution_mode: "minimal" },
  ]);
  expect(await eventsOf(minimal, "plan_switch")).toContainEqual(
    expect.objectContaining({ setting: "proposal_check", to: "off" }),
  );
  expect(await eventsOf(minimal, "proposal_checked")).toEqual([]);
});

test("a call too dear for the cap goes to the cheaper profile, but never from a local one to a remote", async () => {
  const { razor, spending, run, eventsOf } = await setUp();
  const cheap = await testServer();
  await razor.providers.save(cheap.profile("openai", { providerId: "cheap" }));
  await spending.setCheaper("cheap");
  await spending.setCap("day", { usd: 0.5 });
  const [task] = await run(stub("A"));
  expect(task.status).toBe("Completed");
  expect(await eventsOf(task, "governance_decision")).toMatchObject([
    { decision: "degrade", trigger: "BUDGET_EXCEEDED" },
  ]);

  await razor.providers.save({
    ...razor.providers.get("cheap"),
    baseUrl: "https://models.invalid/v1",
  });
  expect(await run(stub("B"))).toMatchObject([{ reason: { code: "budget-exceeded" } }]);
});

test("a cap in dollars refuses a model whose price is unknown", async () => {
  const http = { send: () => expect.unreachable("Nothing may be sent") };
  const { razor, spending, run } = await setUp({}, { host: { http } });
  await razor.providers.save({
    ...razor.providers.get("main"),
    baseUrl: "https://models.invalid/v1",
    prices: undefined,
  });
  await spending.setCap("month", { usd: 5 });
  expect((await razor.jobs.preview({ requests: [stub("A")] })).cost.usd).toBeNull();
  expect(await run(stub("A"))).toMatchObject([
    { status: "Failed", reason: { code: "price-unknown" } },
  ]);
});

test.each([
  ["no usage", { usage: null }],
  ["usage of zero", using(0, 0)],
])("a reply with %s is unknown, and stands at its reservation", async (_, reply) => {
  const { razor, server, spending, run } = await setUp();
  server.script(reply);
  const [task] = await run(stub("A"));
  const { cost } = await razor.reports.explain(task.taskId);
  expect(cost).toMatchObject({
    actual_tokens: null,
    actual_usd: null,
    delta_type: null,
    unknown_calls: 1,
  });
  expect(cost.charged_tokens).toBeGreaterThan(server.requests[0].prompt.length + 1000);
  expect((await spending.status()).today).toMatchObject({
    tokens: cost.charged_tokens,
    unknownCalls: 1,
  });
});

test("a model that has ignored the limit on its reply is stopped at once, and then reserves the context that the user states", async () => {
  const { vault, razor, server, spending, run } = await setUp();
  server.handle(() => using(500, 30_000));
  await spending.setCap("day", { tokens: 50_000 });
  await run(stub("A"));
  vault.remove(`${PLUGIN_DIR}/data/spending`);
  expect(await run(stub("C"))).toMatchObject([{ reason: { code: "limit-ignored" } }]);
  await razor.providers.save({ ...razor.providers.get("main"), contextTokens: 40_000 });
  const { shortOf } = await razor.jobs.preview({ requests: [stub("B")] });
  const [{ reason }] = await run(stub("B"));
  expect(reason).toMatchObject({ code: "budget-exceeded", needed: shortOf[0].needed });
  expect(reason.needed).toBeGreaterThan(razor.providers.get("main").contextTokens);
  expect(server.requests).toHaveLength(1);
});

test("one that has passed its stated context too is refused under a cap, until that is corrected", async () => {
  const { razor, server, spending, run } = await setUp();
  server.handle(() => using(500, 60_000));
  expect(statusesOf(await run(stub("A"), stub("B")))).toEqual(["Completed", "Completed"]);
  await spending.setCap("day", { tokens: 1_000_000 });
  const problem = { code: "limit-ignored", billed: 60_500 };
  await expect(razor.jobs.preview({ requests: [stub("C")] })).rejects.toMatchObject({ problem });
  expect(await run(stub("C"))).toMatchObject([{ reason: problem }]);
  await razor.providers.save({ ...razor.providers.get("main"), contextTokens: 128_000 });
  for (const name of ["D", "E"]) expect(statusesOf(await run(stub(name)))).toEqual(["Completed"]);
});

test("an overrun that leaves a cap no room is named, and one slip is forgiven in time", async () => {
  const clock = manualClock();
  const { server, spending, run } = await setUp({}, { host: { clock } });
  server.script(using(500, 1_500));
  await run(stub("A"));
  await spending.setCap("day", { tokens: 15_000 });
  expect(await run(stub("B"))).toMatchObject([{ reason: { code: "limit-ignored" } }]);
  clock.advance(57 * 86_400_000);
  expect(statusesOf(await run(stub("C")))).toEqual(["Completed"]);
});

test("reasoning that a server counts only in its total is spent", async () => {
  const { server, spending, run } = await setUp();
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 410 };
  server.script({ body: { choices: [{ message: { refusal: "No" } }], usage } });
  await run(stub("A"));
  expect((await spending.status()).today.tokens).toBe(410);
});

test("a refusal costs nothing, and undo gives no money back", async () => {
  const { razor, server, spending, run } = await setUp();
  server.script({ status: 429, headers: { "retry-after": "0" } }, using(300, 50));
  await run(stub("A"));
  await razor.log.settle(await razor.undo.last());
  expect((await spending.status()).today).toEqual({
    tokens: 350,
    usd: 0.4,
    unknownCalls: 0,
    unpricedCalls: 0,
  });
});

test("a call is on disk before it is sent, and joins its task's account if the process dies", async () => {
  const { vault, razor, server } = await setUp();
  const held = server.hold();
  await razor.queue.submit([stub("A")]);
  await held.arrived;
  const files = Object.entries(vault.stored()).filter(([path]) => !path.includes("claims"));
  const copy = tempVault(
    Object.fromEntries(
      files.map(([path, text]) => [`.obsidian/plugins/cognitive-razor/${path}`, text]),
    ),
  );
  held.release();

  const next = await openRazor(copy);
  const { today: before } = await next.spending.status();
  expect(before).toMatchObject({ unknownCalls: 1 });
  server.handle(() => using(300, 50));
  const [task] = await next.log.settle(await next.queue.resumeAll());
  expect((await next.reports.explain(task.taskId)).cost).toMatchObject({
    unknown_calls: 1,
    charged_tokens: before.tokens + 350,
  });
});
