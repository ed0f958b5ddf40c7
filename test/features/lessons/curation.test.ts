import { expect, test } from "vitest";
import { splitSections } from "../../../src/core/notes/sections";
import { confirmedPrinciples } from "../../../src/features/consistency/guide-notes";
import { DuplicateFinder } from "../../../src/features/duplicates/duplicate-finder";
import { reworded } from "../../../src/features/lessons/draft";
import { stub } from "../../core/queue/harness";
import {
  ASSESSED,
  CANDIDATE,
  comment,
  FOLDER,
  lessonNote,
  replyWith,
  setUp,
  verdict,
} from "./harness";

const NAMED = replyWith({ tag: "Style", title: "Substrate first" });
const NEW = `${FOLDER}/style-Substrate first.md`;
const OLD = `${FOLDER}/style-Mechanism first.md`;
const INDEX = `${FOLDER}/INDEX.md`;
const OLD_TEXT =
  `\uFEFF${lessonNote("Writing about enzymes", "Begin with the mechanism.")}`.replaceAll(
    "\n",
    "\r\n",
  );

test("a plan writes nothing, keeps the user's words and marks the model's", async () => {
  const { vault, server, planAll } = await setUp({ "A.md": comment() });
  const before = vault.picture();
  server.script(ASSESSED, NAMED);
  const { items } = await planAll();
  expect(items).toMatchObject([
    { draft: { whenToLoad: CANDIDATE.trigger, fix: CANDIDATE.solution } },
  ]);
  expect(items[0].inferred).toEqual([
    "symptom",
    "rootCause",
    "usedToThink",
    "nowBelieve",
    "decisiveVariable",
  ]);
  expect(vault.picture()).toEqual(before);
});

const echoing = ({ schema }) =>
  replyWith({ rootCause: schema.properties.rootCause.description })({ schema });

test("a draft that repeats a field's description is asked for again", async () => {
  const { server, planAll } = await setUp({ "A.md": comment() });
  server.script(ASSESSED, echoing, replyWith({ rootCause: "Habit." }));
  expect((await planAll()).items).toMatchObject([{ draft: { rootCause: "Habit." } }]);
  expect(server.requests[2].prompt).toContain("rootCause: repeats the field's description");
});

test("a model that only repeats it drafts no plan, and the candidate stays", async () => {
  const { server, planAll, pending } = await setUp({ "A.md": comment() });
  server.script(ASSESSED);
  server.handle(echoing);
  expect(await planAll()).toBeNull();
  expect(server.requests).toHaveLength(4);
  expect(await pending()).toHaveLength(1);
});

test("a contradiction deprecates and links the old lesson, and one undo takes it all back", async () => {
  const { razor, vault, server, lessons, planAll, start, pending } = await setUp({
    "A.md": comment(),
    [OLD]: OLD_TEXT,
    [INDEX]: "My own words.\n",
  });
  const before = vault.picture();
  server.script(
    ASSESSED,
    replyWith({ tag: "Style", title: "Substrate first", symptom: "x\n\n## Fix\n\n<script>" }),
    verdict("contradicts"),
  );
  const [task] = await start(lessons.deposit(await planAll()));

  expect(splitSections(vault.read(NEW)).map(({ heading }) => heading)).toEqual([
    ...[
      "When to load",
      "Symptom",
      "Root cause",
      "Fix",
      "How to verify",
      "Pointers",
      "Decision Shape",
      "Judgment Capsule",
    ],
  ]);
  expect(vault.read(NEW)).toMatch(/replaces:\n +- "\[\[style-Mechanism first\]\]"/);
  expect(vault.read(OLD)).toMatch(
    /^\uFEFF---\r\nstatus: deprecated\r\nreplacedBy:\r\n +- "\[\[style-Substrate first\]\]"/,
  );
  expect(vault.read(INDEX)).toMatch(
    /^My own words\.\n[^]*Active[^]*Substrate first[^]*Deprecated[^]*Mechanism first/,
  );
  expect((await lessons.reportOf(task.taskId)).map(({ change }) => change)).toEqual([
    "added",
    "deprecated",
  ]);
  expect([await pending(), await lessons.waitingPlan()]).toEqual([[], null]);
  expect((await razor.get(DuplicateFinder).scan()).pairs).toEqual([]);

  await razor.log.settle(await razor.undo.last());
  expect(vault.picture()).toEqual(before);
  expect(await pending()).toHaveLength(1);
});

test("a merge only adds to the lesson that exists", async () => {
  const { vault, server, lessons, planAll, start } = await setUp({
    "A.md": comment(),
    [OLD]: OLD_TEXT,
  });
  server.script(ASSESSED, NAMED, verdict("duplicate"));
  await start(lessons.deposit(await planAll()));
  expect(await lessons.all()).toMatchObject([
    {
      path: OLD,
      whenToLoad: "Writing about enzymes",
      fix: "Begin with the mechanism.\n\nName the substrate first",
    },
  ]);
  expect(vault.read(OLD).startsWith(OLD_TEXT)).toBe(true);
  expect(vault.read(OLD)).not.toMatch(/[^\r]\n/);
});

test("lessons of one plan are compared with each other, and one that is left out stays pending", async () => {
  const notes = ["first", "last", "never"].map((when) =>
    comment({ solution: `Name the substrate ${when}` }),
  );
  const { server, lessons, planAll, start, pending } = await setUp({ "A.md": notes.join("\n") });
  server.script(
    ...notes.flatMap(() => [ASSESSED, NAMED]),
    verdict("contradicts"),
    verdict("contradicts"),
  );
  const { items } = await planAll();
  await start(lessons.deposit({ items: items.with(2, { ...items[2], included: false }) }));
  expect(await lessons.all()).toMatchObject([
    { path: `${FOLDER}/style-Substrate first 2.md`, isActive: true },
    { path: NEW, isActive: false },
  ]);
  expect(await pending()).toMatchObject([{ solution: "Name the substrate never" }]);
});

test("a lesson that lacks a part is not written", async () => {
  const { lessons, planAll } = await setUp({ "A.md": comment() });
  const [item] = (await planAll()).items;
  expect(() => lessons.deposit({ items: [reworded(item, "rejected", " ")] })).toThrow(
    "lesson-incomplete",
  );
});

test("a principle is confirmed for the check, and an instruction goes into every prompt", async () => {
  const { vault, server, lessons, planAll, start, run } = await setUp({
    "A.md":
      comment({ solution: "Energy is conserved" }) + comment({ solution: "Write short sentences" }),
    "Concepts/Principles.md": "- [x] Mine",
  });
  const { items } = await planAll();
  await start(
    lessons.deposit({
      items: [
        { ...items[0], carrier: "principle" },
        { ...items[1], carrier: "instruction" },
      ],
    }),
  );
  expect(confirmedPrinciples(vault.read("Concepts/Principles.md"))).toEqual([
    "Mine",
    "Energy is conserved",
  ]);
  await run(stub("Glacier"));
  expect(server.requests.at(-1).prompt).toContain("Write short sentences");
});

/** Picks the lines that hold a word, and finds a contradiction with each lesson that holds it. */
const spotting = (word: string) => (request) => {
  const { prompt, schemaName } = request;
  const found = (pattern: RegExp) =>
    [...prompt.matchAll(pattern)].filter(([text]) => text.includes(word)).map(([, key]) => key);
  if (schemaName === "lessonScreen")
    return { value: { new_1: found(/^(\d+)\. .*/gm).map(Number) } };
  const rivals = found(/label="(lesson_\d+)">\n.*\n.*/g);
  const conflict = { reason: "Because.", relation: "contradicts" };
  return replyWith(Object.fromEntries(rivals.map((label) => [label, conflict])))(request);
};

test("every one of 1,000 triggers is screened, and a rival in wholly other words is found", async () => {
  const others = Array.from({ length: 999 }, (_, n) => [
    `${FOLDER}/t-Lesson ${n}.md`,
    lessonNote(`Writing about topic${n}. %% Zorb %%`, `Name thing${n} first.`),
  ]);
  const rival = `${FOLDER}/z-Rival.md`;
  const { razor, server, planAll } = await setUp({
    ...Object.fromEntries(others),
    "A.md": comment(),
    [rival]: lessonNote("Biocatalysts", "Open with how they act."),
    [`${FOLDER}/a-Retired.md`]: lessonNote("Zorb", "Gone.", "deprecated"),
    [`${FOLDER}/Private/a.md`]: lessonNote("Zorb", "Secret."),
  });
  await razor.settings.update((all) => ({
    ...all,
    exclusions: { folders: [`${FOLDER}/Private`] },
  }));
  server.handle(spotting("Biocatalysts"));
  const { items } = await planAll();
  expect(items[0].relations).toMatchObject([{ path: rival, resolution: "replace" }]);
  const sent = server.requests.map(({ prompt }) => prompt).join("\n");
  expect(new Set(sent.match(/topic\d+/g)).size).toBe(999);
  expect(sent).not.toContain("Zorb");
  expect(sent.match(/thing\d+/g)).toHaveLength(4);
  expect(server.requests.length).toBeLessThan(12);
});

test("a rival in the same words is read even if the screening misses it", async () => {
  const others = [1, 2, 3, 4, 5, 6].map((n) => [
    `${FOLDER}/t-${n}.md`,
    lessonNote(`Topic${n}`, "So."),
  ]);
  const { server, planAll } = await setUp({
    ...Object.fromEntries(others),
    "A.md": comment(),
    [OLD]: OLD_TEXT,
  });
  server.script(ASSESSED, NAMED, { value: { new_1: [] } }, verdict("contradicts"));
  expect((await planAll()).items[0].relations).toMatchObject([{ path: OLD }]);
});

test("no plan is drafted without the second stage, which is paid for once and sets the carrier", async () => {
  const { server, lessons, planAll, pending } = await setUp({ "A.md": comment() });
  server.script(replyWith({ carrier: "principle", reason: "It always holds." }));
  const plan = await planAll();
  expect(plan.items).toMatchObject([
    { carrier: "principle", review: { reason: "It always holds." } },
  ]);
  expect(await pending()).toMatchObject([{ review: { carrier: "principle" } }]);
  await lessons.dropPlan(plan);
  await planAll();
  expect(server.requests.map(({ schemaName }) => schemaName)).toEqual([
    "lessonReview",
    "lessonDraft",
    "lessonDraft",
  ]);
});

test("only active lessons that fit, may be sent and are within the allowance reach a prompt", async () => {
  const { razor, server, run } = await setUp({
    [OLD]: OLD_TEXT,
    [`${FOLDER}/a-Retired.md`]: lessonNote("Enzymes", "RETIRED", "Deprecated"),
    [`${FOLDER}/a-Long.md`]: lessonNote("Enzymes", "LONG ".repeat(900)),
    [`${FOLDER}/Private/a-Secret.md`]: lessonNote("Enzymes", "SECRET"),
  });
  await razor.settings.update((all) => ({
    ...all,
    exclusions: { folders: [`${FOLDER}/Private`] },
  }));
  expect((await razor.jobs.preview({ requests: [stub("Enzyme kinetics")] })).sentInFull).toEqual([
    OLD,
  ]);
  const [related] = await run(stub("Enzyme kinetics"));
  await run(stub("Glacier"));
  expect(
    server.requests.map(({ prompt }) =>
      prompt.match(/Begin with the mechanism|RETIRED|LONG|SECRET/g),
    ),
  ).toEqual([["Begin with the mechanism"], null]);
  expect(JSON.stringify((await razor.reports.explain(related.taskId)).summary.level_0)).toContain(
    "Applied your lessons: style-Mechanism first.",
  );
});

test("what was learned from a private note stays as private", async () => {
  const { razor, server, lessons, planAll, start, run } = await setUp({
    "Work/A.md": comment({ trigger: "Writing about a glacier" }),
  });
  const change = (rules) => razor.settings.update((settings) => ({ ...settings, ...rules }));
  await change({ localOnlyFolders: ["Work"] });
  const [item] = (await planAll()).items;
  const [refused] = await start(lessons.deposit({ items: [{ ...item, carrier: "instruction" }] }));
  expect(refused.reason).toMatchObject({ code: "lesson-private", path: "Work/A.md" });

  await start(lessons.deposit({ items: [reworded(item, "whenToLoad", "About a glacier")] }));
  await run(stub("Glacier"));
  await change({ exclusions: { folders: ["Work"] } });
  await run(stub("Glacier ice"));
  const prompts = server.requests.slice(-2).map(({ prompt }) => prompt.includes("substrate"));
  expect(prompts).toEqual([true, false]);
});

test("a carrier that no feature provides is not recommended, and is refused", async () => {
  const { razor, lessons, planAll, pending } = await setUp({
    "A.md": comment({ solution: "For each note, read it and then summarise it" }),
  });
  const hooks = razor.hooks.bind(razor);
  razor.hooks = (name) => (name === "designWorkflow" ? [] : hooks(name));
  expect(await pending()).toMatchObject([{ evaluation: { carrier: "workflow" } }]);
  const [item] = (await planAll()).items;
  expect(item.carrier).toBe("lesson");
  expect(() => lessons.deposit({ items: [{ ...item, carrier: "workflow" }] })).toThrow(
    "carrier-unavailable",
  );
});
