import { expect, test } from "vitest";
import { Authoring } from "../../../src/features/authoring/authoring";
import { adoptionJob } from "../../../src/features/authoring/adoption-task";
import { Editing } from "../../../src/features/authoring/editing";
import { Consistency } from "../../../src/features/consistency/consistency";
import { FactChecker } from "../../../src/features/facts/fact-checker";
import { changing } from "../../support/edit-replies";
import { testServer } from "../../support/open-razor";
import { nodeText } from "../../support/temp-vault";
import { problem } from "../ports/temp-folder";
import { setUp } from "../queue/harness";
import { excluding, withRemoteModel as withRules } from "./harness";

const RULES = {
  exclusions: {
    folders: ["Journal"],
    tags: ["private", "🔒"],
    properties: ["secret", 'visibility: "me"'],
  },
  localOnlyFolders: ["Work"],
};

/** Everything that must stay back has "Zorb" in its name and its text. */
const HIDDEN = {
  "Journal/Heat Zorb diary.md": "Zorb one.",
  "Heat Zorb tag.md": "Zorb two. #private",
  "Heat Zorb property.md": "---\nsecret: yes\naliases: Zorb alias\n---\nZorb three.",
  "Work/Heat Zorb job.md": "Zorb four.",
};
const LINKS =
  "[[Heat Zorb diary|my Zorb]], ![[Heat Zorb tag#Part]], [Zorb](Heat%20Zorb%20property.md), " +
  "[[Heat Zorb job]], ![[Journal/Zorb.png]] and [[Heat pump]]";

const withRemoteModel = (files) =>
  withRules({ ...HIDDEN, "Heat pump.md": "Public.", ...files }, RULES);

test("no way of writing sends a withheld note, its name or a link to it", async () => {
  const { razor, start, sent, server } = await withRemoteModel({
    "Heat.md": `${nodeText()}${LINKS}\n`,
    "Book.md": `The book says of heat: ${LINKS}\n`,
    "Heat pump.md": "A heat pump is a heat engine run backwards.",
    "Cut.md": `${"a".repeat(985)} [[Heat Zorb diary]]`,
    "Gas.md": `${nodeText({ nodeType: "Theory", nodeState: "Draft" })}## entities\n\n- [[Heat Zorb tag]]: x\n- [[Heat sink]]: see ${LINKS}\n`,
  });
  const authoring = razor.get(Authoring);
  const editing = razor.get(Editing);
  const sources = [{ path: "Book.md" }];
  const tasks = [
    ...(await start(editing.generate("Heat.md", `Like ${LINKS}`))),
    ...(await start(authoring.create([{ name: "Heat engine", nodeType: "Entity", sources }]))),
    ...(await start(authoring.deepen("Gas.md"))),
    ...(await start(authoring.identifyAbove(["Book.md", "Cut.md"]))),
  ];
  expect(tasks.filter(({ status }) => status !== "Completed")).toEqual([]);
  expect(server.requests).toHaveLength(6);
  expect(sent()).toContain("[[Heat pump]]");
  expect(sent()).toContain("- Heat pump");
  expect(sent()).not.toContain("Zorb");
});

test("a revision gets its withheld links back, in headings too", async () => {
  const text = `## On [[Heat Zorb tag]]\n\nOld: ${LINKS}, not [[withheld note 2]]\n`;
  const { razor, start, sent, server, vault } = await withRemoteModel({ "Mine.md": text });
  server.script(({ prompt }) => changing([2, "", `New${/^Old(.*)/m.exec(prompt)[1]}`]));
  const [task] = await start(razor.get(Editing).revise("Mine.md", { instruction: "Renew" }));
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  expect(sent()).not.toContain("Zorb");
  expect(vault.read("Mine.md")).toBe(text.replace("Old", "New"));
});

test.each(Object.keys(HIDDEN))("%s is refused as a subject and as a source", async (path) => {
  const stub = nodeText({ sources: `"[[${path}]]"` });
  const { razor, start, server } = await withRemoteModel({ "Stub.md": stub });
  const authoring = razor.get(Authoring);
  const editing = razor.get(Editing);
  const sources = [{ path }];
  const refusal = problem(path.startsWith("Work") ? "local-only" : "note-excluded");
  for (const job of [
    await editing.revise(path, { instruction: "x" }),
    await editing.revise("Heat pump.md", { instruction: "x", sources }),
    await editing.generate("Stub.md"),
    authoring.createFromPhrases(["Heat"], { sources }),
    authoring.identifyAbove([path]),
  ]) {
    await expect(razor.jobs.preview(job)).rejects.toMatchObject(refusal);
    await expect(start(job)).rejects.toMatchObject(refusal);
  }
  expect(server.requests).toEqual([]);
});

test("adopting a folder passes over the notes that may not be sent", async () => {
  const { razor, start, sent } = await withRemoteModel({});
  const plan = await razor
    .get(Editing)
    .planAdoption((await razor.catalog.index()).pathsIn(""), null);
  await start(adoptionJob(plan.notes));
  expect(plan.skipped.map(({ code }) => code)).toEqual(Array(4).fill("type-needed"));
  expect(sent()).toContain("Public.");
  expect(sent()).not.toContain("Zorb");
});

test("a local model gets local-only notes, and a note excluded while its task waits stays back", async () => {
  const { razor, vault, server, start, queue } = await setUp({
    "Work/Job.md": nodeText(),
    "Later.md": nodeText(),
    "Journal/A.md": "",
  });
  await razor.settings.update((settings) => ({ ...settings, ...RULES }));
  await start(await razor.get(Editing).generate("Work/Job.md"));
  await queue.pauseAll();
  const tasks = await razor.jobs.start(await razor.get(Editing).generate("Later.md"));
  vault.move("Later.md", "Journal/Later.md");
  await queue.resumeAll();
  expect(await razor.log.settle(tasks)).toMatchObject([{ reason: { code: "note-excluded" } }]);
  expect(server.requests).toHaveLength(1);
});

test.each([
  "![[Zorb scan.pdf#page=2]]",
  "![Zorb](Zorb%20scan.pdf)",
  "[Zorb](Journal/Zorb scan.pdf)",
  "[Zorb](../Journal/Zorb%20gone.md)",
  '[my Zorb][r] and [Zorb]\n\n[r]: <Journal/Zorb scan.pdf> "Zorb"\n[zorb]: Heat%20Zorb%20tag.md',
  '<img alt="Zorb" src="Zorb%20scan.pdf"> <a href=\'Heat Zorb diary\'>Zorb</a>',
  "<div>[[Heat Zorb tag]]</div>",
  "[Zorb](obsidian://open?vault=V&file=Journal%2FHeat%20Zorb%20diary)",
  "file:///home/me/Vault/Journal/Zorb%20scan.pdf",
  "`= [[Heat Zorb tag]].x`",
  '```dataview\nLIST FROM [[Heat Zorb tag]] OR "Journal/Heat Zorb diary"\n```',
  "| a |\n|---|\n| [[Heat Zorb job\\|Zorb]] |",
  "[[Zorb alias]]",
])("%j names nothing to a model or an embedder, and comes back", async (link) => {
  const text = `---\nsummary: "See [[Heat Zorb diary]]"\n---\nTeh start.\n\n${link}\n\n[[Heat pump]] ![[pump.png]]\n`;
  const { razor, revise, embedAll, sent, server, vault } = await withRemoteModel({
    "Mine.md": text,
    "pump.png": "",
    "Journal/Zorb scan.pdf": Buffer.from([0xff, 0xfe]),
  });
  server.script(({ prompt }) =>
    changing([1, "Teh", "The"], [2, "", /¶2\n([^]*?)\n\n¶3/.exec(prompt)[1]]),
  );
  const [task] = await revise("Mine.md");
  await razor.reviews.accept(task.taskId);
  await razor.log.settle([task]);
  await embedAll();
  expect(sent()).toContain("[[Heat pump]] ![[pump.png]]");
  expect(server.embeddingRequests).toHaveLength(1);
  expect(sent()).not.toMatch(/zorb/i);
  expect(vault.read("Mine.md")).toBe(text.replace("Teh", "The"));
});

const DIARY = { "Diary/Heat Zorb.md": "Zorb.", "Heat.md": `${nodeText()}[[Heat Zorb]]\n` };

test("a second try obeys a rule that another process set during the first", async () => {
  const { server, revise, setRules } = await withRules(DIARY);
  server.script(async () => (await setRules(excluding("Diary")), { text: "Not JSON" }));
  await revise("Heat.md");
  expect(server.requests.map(({ prompt }) => prompt.includes("Zorb"))).toEqual([true, false]);
});

test("a call that waits for its turn is withdrawn, and costs nothing", async () => {
  const { razor, server, setRules } = await withRules(DIARY, {}, { maxConcurrency: 1 });
  const held = server.hold();
  const revise = async (path) =>
    razor.jobs.start(await razor.get(Editing).revise(path, { instruction: "x" }));
  const first = await revise("Heat.md");
  await held.arrived;
  const second = await revise("Diary/Heat Zorb.md");
  await expect.poll(() => razor.queue.view().tasks[1].status).toBe("Running");
  await setRules(excluding("Diary"));
  held.release({ usage: { input: 900, output: 100 } });
  await razor.log.settle(first);
  expect(await razor.log.settle(second)).toMatchObject([{ reason: { code: "note-excluded" } }]);
  expect(server.requests).toHaveLength(1);
  expect((await razor.spending.status()).today.tokens).toBe(1_000);
});

test("the next step of a job leaves out what was excluded during the last", async () => {
  const { razor, server, start, setRules } = await withRules(DIARY);
  server.script(async () => void (await setRules(excluding("Diary"))));
  const tasks = await start(
    razor.get(Authoring).create([{ name: "Heat engine", nodeType: "Entity" }]),
  );
  expect(tasks.map(({ status }) => status)).toEqual(["Completed", "Completed"]);
  expect(server.requests[1].prompt).toContain("- Heat");
  expect(server.requests.map(({ prompt }) => prompt.includes("Zorb"))).toEqual([true, false]);
});

test("a note that is moved out of sight between two parts of its revision stays back", async () => {
  const { vault, server, revise } = await withRules(
    { "Diary/A.md": "", "Long.md": nodeText() + "A paragraph of some length.\n\n".repeat(400) },
    excluding("Diary"),
    { contextTokens: 4_000 },
  );
  server.script(() => void vault.move("Long.md", "Diary/Renamed.md"));
  expect(await revise("Long.md")).toMatchObject([{ reason: { code: "note-excluded" } }]);
  expect(server.requests).toHaveLength(1);
});

test("work that was queued for one run's server does not pass to the usual provider", async () => {
  const { razor, server, queue, restart } = await setUp({ "A.md": "Zorb." });
  const usual = await testServer();
  await razor.providers.save(usual.profile("openai", { locality: undefined }));
  await queue.pauseAll();
  const tasks = await razor.jobs.start(
    await razor.get(Editing).revise("A.md", { instruction: "x" }),
  );
  const next = await restart({ forcedProfile: () => null });
  await next.queue.resumeAll();
  expect(await next.log.settle(tasks)).toMatchObject([{ reason: { code: "queued-for-another" } }]);
  expect([...usual.requests, ...server.requests]).toEqual([]);
});

test("a sentence too long to judge whole is not cut inside a link", async () => {
  const text = `${"word ".repeat(198)}[[Heat Zorb diary]] and more.`;
  const { razor, start, sent } = await withRemoteModel({
    "A.md": text,
    "Sources/B.md": "A word here.",
  });
  await start(
    razor.get(FactChecker).verify("A.md", { evidence: { kind: "vault", folder: "Sources" } }),
  );
  expect(sent()).toContain("word word");
  expect(sent()).not.toContain("Zorb");
});

test("a note that we chose stays back once Obsidian excludes it, though a named one would go", async () => {
  const { razor, vault, start, sent } = await withRules({ "A.md": "See [[B]].", "B.md": "Zorb." });
  const job = await razor.get(Consistency).check("A.md");
  vault.write(".obsidian/app.json", JSON.stringify({ userIgnoreFilters: ["B.md"] }));
  await start(job);
  expect(sent()).not.toContain("Zorb");
  await start(razor.get(Consistency).check("A.md", { related: ["B.md"] }));
  expect(sent()).toContain("Zorb");
});
