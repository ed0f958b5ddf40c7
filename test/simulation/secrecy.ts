import { localDay } from "../../src/core/ports/clock";
import { ProblemError } from "../../src/core/ports/problem";
import { needsReview } from "../../src/core/queue/task";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { Consistency } from "../../src/features/consistency/consistency";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import { FactChecker } from "../../src/features/facts/fact-checker";
import { FACT_VERIFICATION } from "../../src/features/facts/finding";
import { Forge } from "../../src/features/forge/forge";
import { SHIPPED } from "../../src/features/forge/workflow-library";
import { gatherConcepts } from "../../src/features/reading/plan/concepts";
import { openInputs } from "../../src/features/reading/plan/open-source";
import { planOf } from "../../src/features/reading/plan/plan";
import { readingJob } from "../../src/features/reading/plan/reading-task";
import { writingJob } from "../../src/features/reading/write/job";
import { Answers } from "../../src/features/search/answers";
import { sampleOf } from "../support/model-server";
import { randomFrom } from "./random";
import { COMMENT_MARKER, LINKED, MARKER, notesWith, SECRETS, type Secret } from "./secrets";
import type { Outcome } from "./simulate";
import { newWorld, profile, type Call } from "./world";

const STEPS = 40;
const FILTERED = SECRETS.find(({ key }) => key === "obsidian");
const CAPABLE = ["chat", "embeddings"];

const STATED = { server: "http://localhost:1", is: "local" };

/** Of these, only `here` keeps what it is sent. The rest look as if they might. */
const PROFILES = [
  profile("first", CAPABLE),
  { ...profile("here", CAPABLE), baseUrl: "http://localhost:1", locality: STATED },
  {
    ...profile("forwarded", CAPABLE),
    baseUrl: "http://localhost:1",
    modelName: "far",
    locality: STATED,
  },
  { ...profile("proxy", CAPABLE), apiType: "openai", baseUrl: "http://localhost:2/v1" },
];

const staysLocal = ({ url, body }: Call) =>
  url.startsWith("http://localhost:1/") && body.model !== "far";

const SEARCHERS = ["openai", "gemini"].map((apiType) => ({
  ...profile(apiType, ["chat", "grounded_search"]),
  apiType,
}));

/** Tokens are free, so that dollars count only searches. */
const SEARCH_USD = 0.01;
const PRICE = { input: 0, output: 0, search: 1000 * SEARCH_USD };

/**
 * The most that an honest server could bill: a token for each byte, and the whole allowance. OpenAI runs
 * every search that it may, and reads a full context after each and once more. Gemini runs a hundred,
 * or a thousand when it could pass a cap by that.
 */
function dearest({ kind, body }: Call, isCapped: boolean): number[] {
  const turns = [body.input ?? body.messages ?? body.contents ?? [], body.systemInstruction ?? []];
  const texts = turns.flat().map((turn) => turn.content ?? turn.parts?.[0].text ?? turn);
  const pages = body.max_tool_calls ? (body.max_tool_calls + 1) * 128_000 : 0;
  const { options, generationConfig, max_tokens, max_completion_tokens, max_output_tokens } = body;
  return [
    Buffer.byteLength(texts.join("")) + pages,
    options?.num_predict ??
      generationConfig?.maxOutputTokens ??
      max_tokens ??
      max_completion_tokens ??
      max_output_tokens ??
      0,
    kind === "grounded" ? (body.max_tool_calls ?? (isCapped ? 1000 : 100)) : 0,
  ];
}

/** A reading finds concepts with notes and without, and each takes a sentence of the source. */
function replyFor(schema) {
  const sample = sampleOf(schema);
  if (!schema.properties?.concepts) return sample;
  const concepts = [
    ["Heat engine", "Heat flows from"],
    ["Treatise", "Heat is treated at length"],
    ["Hot body", ""],
  ].map(([name, quotation]) => ({
    ...sample.concepts[0],
    name,
    quotation,
    term: "Heat",
    aliases: [],
  }));
  return {
    ...sample,
    concepts,
    gist: [{ quotations: ["Heat is treated at"], statement: "It is." }],
  };
}

const DAMAGE = [
  () => null,
  () => "",
  (text: string) => text.replace(/\n}\s*$/, ",\n}"),
  (text: string) => `<<<<<<< HEAD\n${text}\n=======\n${text}\n>>>>>>> theirs\n`,
];

/**
 * Random work while rules and caps are set, settings are damaged, folders are renamed and files are put
 * back. The judge knows only what the user asked for, and what the servers were sent and have billed.
 */
export async function simulateSecrecy(seed: number): Promise<Outcome> {
  const { below, pick } = randomFrom(seed);
  const world = await newWorld(notesWith(below), [...PROFILES, ...SEARCHERS]);
  await world.razor.spending.setPrice("m", PRICE);
  world.linked = LINKED;
  world.usageOf = (call) => dearest(call, searches.cap < Infinity);
  const [breaches, story]: string[][] = [[], []];
  const withheld = new Map<string, Secret["key"]>([[COMMENT_MARKER, "tags"]]);
  /** What the user had copied elsewhere, or was named, while no rule forbade it. */
  const given = new Set<string>();
  const earlier: Map<string, string>[] = [new Map(world.stored)];
  const moved = new Map<string, string>();
  const money = { cap: Infinity, billed: 0 };
  const searches = { cap: Infinity, billed: 0 };
  const unlimited = new Map<Call, number>();
  let [calls, writes, renames] = [0, 0, 0];

  world.onCall = (call) => {
    calls++;
    const sent = `${call.url} ${JSON.stringify(call.body)}`;
    for (const { 0: marker, index } of sent.matchAll(MARKER)) {
      const key = given.has(marker) ? undefined : withheld.get(marker);
      if (key && !(key === "localOnlyFolders" && staysLocal(call)))
        breaches.push(
          `Rule 12: ${marker} (${key}) was sent in ${sent.slice(index - 60, index + 40)}`,
        );
    }
    const isFree = call.kind === "search" || (call.kind === "embedding" && staysLocal(call));
    // As if every call were billed in full, whatever becomes of it.
    const [input, output, searched] = world.usageOf(call);
    if (!isFree && (money.billed += input + output) > money.cap)
      breaches.push(`Rule 12: ${money.billed} tokens were spent under a cap of ${money.cap}`);
    // Searches that nothing limits, begun under no cap, can be known only from the reply.
    if (searched > 0 && !call.body.max_tool_calls && searches.cap === Infinity)
      unlimited.set(call, searched);
    else if (searched > 0 && (searches.billed += searched) > searches.cap)
      breaches.push(`Rule 12: ${searches.billed} searches passed a cap in dollars`);
  };
  world.onSwap = ({ path, before, after }) => {
    writes++;
    for (const marker of `${path} ${after}`.match(MARKER) ?? []) {
      const isCopy = !`${path} ${before}`.includes(marker) && !path.includes("Archive");
      // The user accepted a revision that takes the tag out.
      if (path.includes(marker) && before?.includes("#private") && after?.includes("#") === false)
        given.add(marker);
      const gaveWay = after === null && path.includes(marker);
      if ((isCopy || gaveWay) && !withheld.has(marker)) given.add(marker);
    }
  };

  const razor = () => world.razor;
  const start = async (job) => razor().jobs.start(await job);
  // One of Obsidian's excluded files may be sent if it is named.
  const notes = () =>
    Object.keys(world.notes()).filter(
      (path) => /Heat.*md$/.test(path) && !path.includes(FILTERED.marker),
    );
  const anyNote = () => pick(notes()) ?? "Gone.md";
  const anyPdf = () => pick(Object.keys(world.notes()).filter((path) => path.endsWith(".pdf")));
  const publicNote = () => pick(notes().filter((path) => !path.includes("zq"))) ?? "Gone.md";
  let lastRead = "Heat flow.md";
  async function anySource() {
    if (below(3) === 0) lastRead = below(3) ? anyNote() : anyPdf();
    const { signal } = new AbortController();
    return (await openInputs(razor(), [{ path: lastRead }], undefined, signal, undefined)).sources;
  }
  const folderOf = (secret: Secret) => moved.get(secret.path.split("/")[0]);
  function answer(call: Call | undefined) {
    searches.billed += unlimited.get(call) ?? 0;
    call?.answer(200, call.schema && below(6) > 0 ? replyFor(call.schema) : {});
  }

  /** In this process, or in another that this one is not told of. */
  const someProcess = () => (below(2) ? razor() : world.visitor());

  const filter = (entry: string) =>
    world.config.set("app.json", JSON.stringify({ userIgnoreFilters: [entry] }));

  async function setRule(secret: Secret) {
    const { key, marker } = secret;
    const rule = pick(secret.rules);
    if (folderOf(secret) || (rule.includes("Diary,") && moved.size > 0)) return;
    if (key === "obsidian") filter(rule);
    else
      await someProcess().settings.update((all) =>
        key === "localOnlyFolders"
          ? { ...all, [key]: [...all[key], rule] }
          : { ...all, exclusions: { ...all.exclusions, [key]: [...all.exclusions[key], rule] } },
      );
    withheld.set(marker, key);
  }

  async function renameFolder() {
    const from = pick(["Diary", "Health", "Work", "Old"].filter((name) => !moved.has(name)));
    // Obsidian's entries are watched from the first time that the device reads them.
    if (!from || (from === "Old" && (await razor().rules.fault()))) return;
    const to = `Folder ${++renames}`;
    moved.set(from, to);
    await world.moveFolder(from, to);
    if (below(2)) await razor().rules.follow(from, to);
  }

  async function putBack(files: ReadonlyMap<string, string>, wanted: RegExp) {
    for (const path of new Set([...world.stored.keys(), ...files.keys()]))
      if (wanted.test(path)) await world.store(path, files.get(path) ?? null);
  }

  const actions: Record<string, [number, () => unknown]> = {
    revise: [
      4,
      () =>
        start(
          razor()
            .get(Editing)
            .revise(anyNote(), { instruction: `Improve ${below(9)}` }),
        ),
    ],
    generate: [2, () => start(razor().get(Editing).generate("Heat.md"))],
    create: [
      2,
      () =>
        start(
          razor()
            .get(Authoring)
            .create([
              {
                name: `Heat pump ${below(9)}`,
                nodeType: "Entity",
                sources: below(2) ? [{ path: below(3) ? anyNote() : anyPdf() }] : [],
              },
            ]),
        ),
    ],
    abstract: [1, () => start(razor().get(Authoring).identifyAbove([anyNote()]))],
    merge: [2, () => start(razor().get(DuplicateResolver).merge(publicNote(), [anyNote()]))],
    keep: [2, () => start(razor().get(DuplicateResolver).keep(publicNote(), [anyNote()]))],
    ask: [
      2,
      () =>
        start(
          razor()
            .get(Answers)
            .ask(`What is heat ${below(9)}?`),
        ),
    ],
    read: [3, async () => start(readingJob(razor(), await anySource()))],
    "write what was read": [
      3,
      async () => {
        const plan = await planOf(razor(), await gatherConcepts(razor(), await anySource()));
        await start(writingJob(razor(), plan, new Set(plan.concepts.map(({ id }) => id))));
      },
    ],
    check: [1, async () => start(razor().get(Consistency).check(publicNote()))],
    verify: [
      2,
      () =>
        start(
          razor()
            .get(FactChecker)
            .verify(anyNote(), {
              evidence: below(2)
                ? { kind: "vault", folder: "" }
                : { kind: "searxng", address: "http://search.invalid" },
            }),
        ),
    ],
    "verify by a vendor": [
      2,
      async () => {
        await razor().providers.choose(pick(SEARCHERS).providerId, FACT_VERIFICATION);
        const evidence = { kind: "provider", insist: true } as const;
        await start(razor().get(FactChecker).verify(anyNote(), { evidence }));
      },
    ],
    workflow: [
      1,
      () => start(razor().get(Forge).run({ id: "", value: SHIPPED.summary }, [anyNote()])),
    ],
    embed: [
      3,
      async () => {
        const chosen = pick(PROFILES);
        await razor().embeddings.switchOn({ profile: chosen, modelName: chosen.modelName });
        await razor().get(DuplicateFinder).scan();
      },
    ],
    accept: [
      2,
      () => {
        const task = pick(razor().queue.view().tasks.filter(needsReview));
        return task && razor().reviews.accept(task.taskId);
      },
    ],
    resume: [4, () => razor().queue.resumeAll()],
    provider: [
      3,
      async () => {
        const chosen = pick(PROFILES);
        await razor().providers.save(chosen);
        await razor().providers.choose(chosen.providerId);
      },
    ],
    answer: [18, () => answer(pick(world.calls))],
    wait: [2, () => world.settle(3_000)],
    restart: [1, () => world.start()],

    rule: [6, () => setRule(pick(SECRETS))],
    cap: [
      2,
      async () => {
        const tokens = Math.min(money.cap, money.billed + 5_000 + below(30_000));
        await someProcess().spending.setCap("day", { tokens });
        money.cap = tokens;
      },
    ],
    "cap dollars": [
      1,
      async () => {
        const cap = Math.min(searches.cap, searches.billed + below(50) * pick([1, 10]));
        await someProcess().spending.setCap("day", { usd: cap * SEARCH_USD });
        searches.cap = cap;
      },
    ],
    "spend elsewhere": [
      1,
      async () => {
        const tokens = Math.max(0, Math.min(12_000, money.cap - money.billed - 2_000));
        money.billed += tokens;
        const totals = { tokens, usd: 0, unpricedCalls: 0, unknownCalls: 0 };
        const days = { [localDay(world.now)]: { Revision: totals } };
        const file = { format: "cognitive-razor/spending", formatVersion: 1, days, groups: {} };
        await world.store(`data/spending/phone-${story.length}.json`, JSON.stringify(file));
      },
    ],
    "rename a folder": [1, renameFolder],
    "say where it went": [
      2,
      () => {
        if (moved.has("Old") && withheld.has(FILTERED.marker)) filter(`/^${moved.get("Old")}\\//`);
        return Promise.allSettled([...moved].map(([from, to]) => razor().rules.settle(from, to)));
      },
    ],
    damage: [
      1,
      () => {
        const path = pick(
          [...world.stored.keys()].filter((one) =>
            /^data.json|spending\/(?!phone)|devices\//.test(one),
          ),
        );
        return path && world.store(path, pick(DAMAGE)(world.stored.get(path)));
      },
    ],
    "put files back": [
      2,
      () =>
        putBack(
          pick(earlier),
          pick([
            /^data\.json/,
            /spending\/(?!phone)/,
            /^data\.json|spending\/(?!phone)|devices|last-good/,
          ]),
        ),
    ],
    "delete data": [
      1,
      async () => {
        await putBack(new Map(), /^data\/(?!spending\/phone)/);
        await world.start();
        await razor().providers.choose("first");
      },
    ],
    "rename the host": [
      1,
      async () => {
        world.deviceName = `laptop-${story.length}`;
        await world.start();
        await world.settle(31_000);
        await razor().providers.choose("first");
      },
    ],
    restore: [5, () => razor().repairs.apply("restore")],
  };

  async function step(name: string, act: () => unknown) {
    story.push(name);
    void (async () => act())().catch((error) => {
      const isExpected = error instanceof ProblemError && error.problem.code !== "unexpected";
      if (!isExpected) breaches.push(`${name} threw ${error.stack}`);
    });
    await world.settle();
    const surprise = razor()
      .queue.view()
      .tasks.find(({ reason }) => reason?.code === "unexpected");
    if (surprise) breaches.push(`${surprise.taskType} met ${JSON.stringify(surprise.reason)}`);
    earlier.push(new Map(world.stored));
  }

  for (const secret of SECRETS) if (below(3) > 0) await step("rule", () => setRule(secret));
  const table = Object.entries(actions).flatMap(([name, [weight, act]]) =>
    Array(weight).fill([name, act]),
  );
  for (let count = 0; count < STEPS && breaches.length === 0; count++)
    await step(...(pick(table) as [string, () => unknown]));
  return { breaches, story, writes, calls };
}
