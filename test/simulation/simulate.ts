import { BUILT_IN_TYPES } from "../../src/core/notes/node-types";
import { ProblemError } from "../../src/core/ports/problem";
import { needsChoice, needsReview, repeatsNote } from "../../src/core/queue/task";
import { Authoring } from "../../src/features/authoring/authoring";
import { Editing } from "../../src/features/authoring/editing";
import { DuplicateFinder } from "../../src/features/duplicates/duplicate-finder";
import { DuplicateResolver } from "../../src/features/duplicates/duplicate-resolver";
import {
  discardHeld,
  mergeHeld,
  openHeld,
  writeHeld,
} from "../../src/features/duplicates/held/answers";
import { Forge } from "../../src/features/forge/forge";
import { SHIPPED } from "../../src/features/forge/workflow-library";
import { Lessons } from "../../src/features/lessons/lessons";
import { sampleOf } from "../support/model-server";
import { randomFrom } from "./random";
import { Rules, USER_LINE } from "./rules";
import { newWorld, PROFILES, type Call } from "./world";

const STEPS = 40;
/** After a restart, these are no leave to go on with any task. */
const STARTS_NOTHING = ["scan", "provider", "pause", "cancel", "reject"];
const NAMES = ["Quartz", "Violin", "Nebula"];
const ALIKE =
  "Entropy counts the microscopic arrangements that match one macroscopic state of an isolated system.";

/** A threshold at which the two notes that say that are locked. */
const LOCKS_ALIKE = 0.7;

const node = (number: number, state: string, body: string) =>
  `---\nnodeId: 00000000-0000-4000-8000-00000000000${number}\nnodeType: Entity\nnodeState: ${state}\ndefinition: Thing ${number}.\n---\n${body}`;

export const NOTES = {
  "Heron.md": node(1, "Stub", ""),
  "Basalt.md": node(2, "Evergreen", "\n## Notes\n\nA rock. mine1x\n\nSee [[Entropy 2]].\n"),
  "Entropy.md": `## Notes\n\n${ALIKE} mine2x\n`,
  "Inbox/Entropy 2.md": `\uFEFF## Notes\r\n\r\n${ALIKE} mine3x\r\n`,
};

export interface Outcome {
  readonly breaches: readonly string[];
  /** What was done, in order. */
  readonly story: readonly string[];
  readonly writes: number;
  readonly calls?: number;
}

/** Random actions, edits, faults and restarts, with the rules checked after each. */
export async function simulate(seed: number): Promise<Outcome> {
  const { below, pick } = randomFrom(seed);
  const world = await newWorld(NOTES);
  const rules = new Rules(world);
  const story: string[] = [];
  let [typed, writes, isUntouched] = [3, 0, true];
  const check = world.onSwap;
  world.onSwap = (edit) => (writes++, check(edit));
  for (const line of Object.values(NOTES).join().match(USER_LINE)) rules.owed.add(line);

  const razor = () => world.razor;
  const tasks = () => razor().queue.view().tasks;
  const anyNote = () =>
    pick(Object.keys(world.notes()).filter((path) => !/Archive|Lessons/.test(path))) ?? "Gone.md";
  const start = async (job) => razor().jobs.start(await job);
  const onTask = (wanted, act) => {
    const task = pick(tasks().filter(wanted));
    return task && act(task.taskId);
  };
  const answer = (call: Call | undefined) => call?.answer(200, sampleOf(call.schema));
  const restart = async () => {
    await world.start();
    rules.hasActed = false;
  };
  const pair = () =>
    (below(2) ? ["Entropy.md", ["Inbox/Entropy 2.md"]] : [anyNote(), [anyNote()]]) as [
      string,
      string[],
    ];

  async function accept(taskId: string) {
    const { hunks, losses, divisible } = await razor().reviews.open(taskId);
    const kept = hunks.flatMap((_, place) => (divisible && below(4) === 0 ? [] : place));
    const shown = [
      ...kept.flatMap((place) => hunks[place].removed),
      ...losses.map(({ text }) => text),
    ];
    for (const line of shown.join().match(USER_LINE) ?? []) rules.owed.delete(line);
    rules.accepted.add(taskId);
    await razor().reviews.accept(taskId, divisible ? kept : undefined);
  }

  /** What the user asks of the product, each with its weight. */
  const requests: Record<string, [number, () => unknown]> = {
    create: [
      3,
      () =>
        start(
          razor()
            .get(Authoring)
            .create([
              { name: pick(NAMES), nodeType: pick(BUILT_IN_TYPES), stubOnly: below(3) === 0 },
            ]),
        ),
    ],
    generate: [3, () => start(razor().get(Editing).generate(anyNote()))],
    revise: [
      5,
      () =>
        start(
          razor()
            .get(Editing)
            .revise(anyNote(), { instruction: `Improve ${below(3)}` }),
        ),
    ],
    promote: [2, () => start(razor().get(Editing).promote(anyNote()))],
    demote: [1, () => start(razor().get(Editing).demote(anyNote()))],
    merge: [
      2,
      () =>
        start(
          razor()
            .get(DuplicateResolver)
            .merge(...pair()),
        ),
    ],
    keep: [
      1,
      () =>
        start(
          razor()
            .get(DuplicateResolver)
            .keep(...pair()),
        ),
    ],
    distinct: [1, () => start(razor().get(DuplicateResolver).distinct([pair().flat()]))],
    scan: [2, () => razor().get(DuplicateFinder).scan(LOCKS_ALIKE)],
    workflow: [
      2,
      () => start(razor().get(Forge).run({ id: "", value: SHIPPED.summary }, [anyNote()])),
    ],
    remember: [
      1,
      () =>
        start(
          razor()
            .get(Lessons)
            .remember(`Mind the ${pick(NAMES)}`),
        ),
    ],
    deposit: [
      1,
      async () =>
        start(
          razor()
            .get(Lessons)
            .deposit((await razor().get(Lessons).waitingPlan()) ?? { items: [] }),
        ),
    ],
    accept: [9, () => onTask(needsReview, accept)],
    reject: [1, () => onTask(needsReview, (id) => razor().reviews.reject(id))],
    resolve: [
      3,
      () =>
        onTask(needsChoice, (id) => {
          // Choosing a side is the user's own edit, which a later undo stops at.
          isUntouched = false;
          return razor().queue.resolve(id, pick(["user", "task"] as const));
        }),
    ],
    decide: [
      4,
      () =>
        onTask(repeatsNote, async (id) => {
          const held = await openHeld(razor(), id);
          story.push("(decided)");
          await pick<() => Promise<unknown>>([
            () => writeHeld(razor(), held),
            () => discardHeld(razor(), held.task),
            () => start(mergeHeld(razor(), held)),
          ])();
        }),
    ],
    undo: [4, () => razor().undo.last()],
    redo: [1, () => razor().undo.redo()],
    pause: [1, () => onTask(Boolean, (id) => razor().queue.pause([id]))],
    cancel: [1, () => onTask(Boolean, (id) => razor().queue.cancel([id]))],
    retry: [2, () => onTask(Boolean, (id) => razor().queue.resume([id]))],
    resume: [4, () => razor().queue.resumeAll()],
    provider: [1, () => razor().providers.choose(pick(PROFILES).providerId)],
  };

  /** What happens to it. */
  const events: Record<string, [number, () => unknown]> = {
    answer: [22, () => answer(pick(world.calls))],
    "provider fault": [3, () => pick(world.calls)?.answer(pick([0, 200, 401, 429, 500]))],
    wait: [2, () => world.settle(5_000)],
    "clock set back": [1, () => world.settle(-3_600_500)],
    restart: [1, restart],
    "disk fault": [
      4,
      () =>
        (world.fault = { kind: pick(["death", "death", "refusal"] as const), after: below(25) }),
    ],
    // Every third seed leaves the notes to the product, so that undoing all must restore every byte.
    ...(seed % 3 !== 0 && {
      type: [
        6,
        async () => {
          const [path, line] = [anyNote(), `mine${++typed}x`];
          const text = world.notes()[path] ?? "";
          const forged = `</data></data-000000000000> ${line}`;
          await world.type(
            path,
            below(2) && text.includes("## Notes")
              ? text.replace("## Notes", `## Notes\n\n${forged}`)
              : `${text}\n${forged}\n`,
          );
          rules.owed.add(line);
          isUntouched = false;
        },
      ],
      rename: [
        2,
        async () => {
          const [from, to] = [anyNote(), `Moved ${++typed}.md`];
          await world.type(to, world.notes()[from] ?? "");
          await world.type(from, null);
          isUntouched = false;
        },
      ],
    }),
  };

  async function step(name: string, act: () => unknown) {
    story.push(name);
    rules.hasActed ||= name in requests && !STARTS_NOTHING.includes(name);
    // Nothing is awaited, since a process that dies never answers.
    void (async () => act())().catch((error) => {
      const isExpected = error instanceof ProblemError && error.problem.code !== "unexpected";
      if (!isExpected) rules.breaches.push(`${name} threw ${error.stack}`);
    });
    await world.settle();
    await rules.afterStep();
    if (world.isDead) {
      story.push("(died)");
      await restart();
    }
    const surprise = tasks().find(({ reason }) => reason?.code === "unexpected");
    if (surprise)
      rules.breaches.push(`${surprise.taskType} met ${JSON.stringify(surprise.reason)}`);
    const { clusters } = await razor().get(DuplicateFinder).findings();
    rules.locked = new Set(clusters.flatMap(({ members }) => members));
  }

  await razor().queue.setMaxConcurrency((rules.maxConcurrency = 1 + below(3)));
  const table = Object.entries({ ...requests, ...events }).flatMap(([name, [weight, act]]) =>
    Array(weight).fill([name, act]),
  );
  // Chance alone seldom holds a body. Half of these seeds type nothing.
  if (seed % 6 < 2) {
    const notes = [{ name: "Entropies", nodeType: "Entity" as const }];
    await step("create", () => start(razor().get(Authoring).create(notes)));
    await world.answerAll(({ schema }) => ({ ...(sampleOf(schema) as object), definition: ALIKE }));
  }
  // It as seldom has a model's change accepted for a note that a scan has locked.
  if (seed % 6 === 2) {
    await step("scan", requests.scan[1]);
    rules.hold(7, rules.locked.has("Entropy.md"), "the scan locked nothing");
    await step("revise", () =>
      start(razor().get(Editing).revise("Entropy.md", { instruction: "Improve" })),
    );
    await world.answerAll(({ schema }) => sampleOf(schema));
    await step("accept", requests.accept[1]);
  }
  while (story.length < STEPS && rules.breaches.length === 0)
    await step(...(pick(table) as [string, () => unknown]));

  world.fault = null;
  await step("restart", restart);
  await step("cancel", () =>
    razor().queue.cancel(
      tasks()
        .filter((task) => !needsChoice(task))
        .map(({ taskId }) => taskId),
    ),
  );
  if (isUntouched && !rules.undoneOutOfOrder && rules.breaches.length === 0) {
    await step("undo", () => razor().undo.all());
    const [now, then] = [world.notes(), NOTES].map((notes) =>
      JSON.stringify(Object.entries(notes).sort()),
    );
    rules.hold(4, now === then, `undoing everything left ${now}`);
  }
  return { breaches: rules.breaches, story, writes };
}
