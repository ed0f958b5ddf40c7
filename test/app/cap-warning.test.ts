import { expect, onTestFinished, test, vi } from "vitest";
import { FEATURES } from "../../src/app/product";
import { Budget } from "../../src/core/budget/budget";
import { BUILT_IN_TYPES } from "../../src/core/notes/node-types";
import { budget as english } from "../../src/core/words/en/budget";
import { adoptionJob } from "../../src/features/authoring/adoption-task";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { Consistency } from "../../src/features/consistency/consistency";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import { FactChecker } from "../../src/features/facts/fact-checker";
import { Forge } from "../../src/features/forge/forge";
import { Lessons } from "../../src/features/lessons/lessons";
import { openSource } from "../../src/features/reading/plan/open-source";
import { readingJob } from "../../src/features/reading/plan/reading-task";
import { extensionRequest } from "../../src/features/reading/write/extension-task";
import { Answers } from "../../src/features/search/answers";
import { setUp } from "../core/budget/harness";
import { IN_SOURCES, tinFiles } from "../features/facts/harness";
import { blueprint, designer } from "../features/forge/designer";
import { conceptReply } from "../support/authoring-replies";
import { domainText } from "../support/editor";

const prose = (count: number, sentence: string) =>
  Array.from({ length: count }, (_, n) => `${sentence} ${n}.\n\n`).join("");
const HEAT = prose(20, "Heat flows from a hot body to a cold one until both agree");
const FILES = {
  ...tinFiles(),
  "Heat.md": HEAT,
  "Warmth.md": `${HEAT}Warmth is felt.\n`,
  "热.md": prose(40, "热量总是从高温物体传向低温物体，直到两者温度相同"),
  "Principles.md": "- Heat is never called a fluid.\n",
  "Concepts/Lessons/Doses.md": "## When to load\n\nAbout drugs\n\n## Fix\n\nSay for whom.\n",
  "Physics.md": domainText({ nodeId: "11111111-1111-4111-8111-111111111111" }),
};
const remark = (razor) => razor.get(Lessons).remember("Begin with the mechanism", "Heat.md");

const JOBS = {
  identify: (razor) => razor.get(Authoring).identify("entropy"),
  abstract: (razor) => razor.get(Authoring).identifyAbove(["Heat.md", "热.md"]),
  list: (razor) => razor.get(Authoring).createFromPhrases(["ebb", "neap"], {}),
  stub: (razor) =>
    razor.get(Authoring).create([{ name: "Ebb", nodeType: "Entity", stubOnly: true }]),
  ...Object.fromEntries(
    BUILT_IN_TYPES.map((nodeType) => [
      nodeType,
      (razor) =>
        razor.get(Authoring).create([{ name: "Ebb", nodeType, sources: [{ path: "热.md" }] }]),
    ]),
  ),
  translated: (razor) =>
    razor.get(Authoring).create([{ name: "Ebbe", nodeType: "Mechanism", language: { tag: "de" } }]),
  deepen: (razor) => razor.get(Authoring).deepen("Physics.md"),
  generate: (razor) => razor.get(Editing).generate("Physics.md", "Be brief. ".repeat(150)),
  adopt: async (razor) =>
    adoptionJob((await razor.get(Editing).planAdoption(["热.md"], null)).notes),
  revise: (razor) => razor.get(Editing).revise("热.md", { instruction: "Shorten" }),
  merge: (razor) => razor.get(DuplicateResolver).merge("Heat.md", ["Warmth.md"]),
  ask: (razor) => razor.get(Answers).ask("Where does heat flow?"),
  read: async (razor) => readingJob(razor, [await openSource(razor, { path: "热.md" })]),
  extend: () => ({
    requests: [
      extensionRequest({
        ...{ name: "Heat", note: { path: "Heat.md", nodeId: null }, mentions: [] },
        sources: [{ path: "热.md", focus: { terms: ["热量"], openings: [] } }],
      }),
    ],
  }),
  verify: (razor) => razor.get(FactChecker).verify("Tin.md", IN_SOURCES),
  check: (razor) =>
    razor
      .get(DuplicateFinder)
      .scan()
      .then(() => razor.get(Consistency).check("Heat.md")),
  contradictions: async (razor) =>
    (
      await razor
        .get(DuplicateFinder)
        .scan()
        .then(() => razor.get(Consistency).contradictions())
    ).job,
  remember: remark,
  widen: (razor) => razor.get(Lessons).widen(),
  assess: (razor) => razor.get(Lessons).review(remark(razor).requests[0].payload.candidates),
  forge: (razor) => razor.get(Forge).design("Summarise each note", { samples: ["Heat.md"] }),
  workflow: async (razor) =>
    razor.get(Forge).run((await razor.get(Forge).library.all())[0], ["热.md"]),
};

async function prepare(kind: string) {
  const { vault, razor, server } = await setUp(FILES);
  const forging = designer(blueprint("One sentence"));
  server.handle((request) => {
    if (kind === "forge") return forging(request);
    if (request.schemaName === "normalization")
      return conceptReply(request.prompt.includes("neap") ? "Neap" : "Ebb", "Theory");
    return undefined;
  });
  const job = await JOBS[kind](razor);
  const warningsAt = async (cap: object) => {
    await razor.spending.setCap("day", { usd: null, tokens: null, ...cap });
    return (await razor.jobs.preview(job)).shortOf;
  };
  const stops = async () =>
    (await razor.log.settle(await razor.jobs.start(job))).flatMap(({ reason }) =>
      ["budget-exceeded", "price-unknown"].includes(reason?.code) ? reason : [],
    );
  return { vault, razor, server, job, warningsAt, stops };
}

test.each(Object.keys(JOBS))("%s: the figure that is warned by lets it finish", async (kind) => {
  const { razor, server, job, warningsAt, stops } = await prepare(kind);
  const [usd, tokens] = (await warningsAt({ usd: 0, tokens: 0 })).map(({ needed }) => needed);
  expect(await warningsAt({ tokens: tokens - 1 })).toMatchObject([{ needed: tokens }]);
  expect(await warningsAt({ usd, tokens })).toEqual([]);
  const predicted = (await razor.jobs.estimate(job)).tokens;

  const spend = vi.spyOn(Budget.prototype, "spend");
  onTestFinished(() => spend.mockRestore());
  const stopped = await stops();
  const reserved = spend.mock.calls.map(
    ([{ worstCase }]) => worstCase.inputTokens + worstCase.outputTokens,
  );
  expect(stopped).toEqual([]);
  expect(server.requests).not.toEqual([]);
  // So a job that cannot make a call is warned of, and the figure is no wild guess.
  expect(tokens).toBeGreaterThanOrEqual(Math.max(...reserved));
  expect(tokens - predicted).toBeLessThan(3 * Math.max(...reserved));
});

const ONE_CALL = ["identify", "abstract", "stub", "generate", "revise", "merge", "check", "assess"];

test.each(ONE_CALL.flatMap((kind) => ["tokens", "usd"].map((unit) => [kind, unit])))(
  "%s is warned of by the very figure that stops it, in %s",
  async (kind, unit) => {
    const { vault, server, warningsAt, stops } = await prepare(kind);
    vault.write("Concepts/Lessons/INSTRUCTIONS.md", "Never use the passive voice.\n");
    const [warning] = await warningsAt({ [unit]: 0 });
    const [stop] = await stops();
    expect(server.requests).toEqual([]);
    expect(warning).toMatchObject({ needed: stop.needed, isExact: true });
    expect(english.shortOf(warning)).toContain(
      `needs room for ${english.amount(unit, stop.needed)}`,
    );
  },
);

test.each(["Entity", "list", "verify", "workflow"])(
  "%s, whose later prompts are unknown, is warned of by an upper bound",
  async (kind) => {
    const [warning] = await (await prepare(kind)).warningsAt({ tokens: 0 });
    expect(english.shortOf(warning)).toContain("may need room for up to");
  },
);

test("every task that uses a model has its largest call described", async () => {
  const { razor } = await setUp();
  const handlers = FEATURES.flatMap(({ tasks = [] }) => tasks.map((make) => make(razor)));
  const described = handlers
    .filter(({ largestCall }) => largestCall)
    .map(({ taskType }) => taskType);
  expect(described.sort()).toEqual([...razor.modelTaskTypes].sort());
});

test("a vendor's search is warned of by the bound on its pages", async () => {
  const { razor, server } = await setUp(FILES);
  const capabilities = ["chat", "grounded_search"];
  await razor.providers.save(server.profile("openai", { providerId: "main", capabilities }));
  await razor.spending.setCap("day", { usd: null, tokens: 30_000 });
  const job = await razor
    .get(FactChecker)
    .verify("Tin.md", { evidence: { kind: "provider", insist: true } });
  const { cost, shortOf } = await razor.jobs.preview(job);
  const [{ reason }] = await razor.log.settle(await razor.jobs.start(job));
  expect(cost.tokens).toBeLessThan(30_000);
  expect(shortOf[0].needed).toBeGreaterThanOrEqual(reason.needed);
});

test("an unknown price under a cap in dollars is warned of, and a free model is not", async () => {
  const { razor, server, warningsAt } = await prepare("identify");
  const priced = (changes) =>
    razor.providers.save(server.profile("openai", { providerId: "main", ...changes }));
  await priced({ prices: { input: 0, output: 0 } });
  expect(await warningsAt({ usd: 0 })).toEqual([]);
  await priced({ baseUrl: "https://models.invalid/v1", modelName: "unheard-of" });
  expect(await warningsAt({ usd: 5 })).toMatchObject([{ unit: "usd", needed: null }]);
});
