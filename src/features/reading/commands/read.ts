import * as z from "zod";
import type { Report } from "../../../core/commands/command";
import { CONTEXT_FIELDS, contextOf } from "../../../core/commands/context-fields";
import { flag, textField, wholeNumber } from "../../../core/commands/fields";
import { languageField } from "../../../core/commands/language-field";
import type { Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { failureOf, hinted, runJob, settle } from "../../../core/commands/task-report";
import { typeNamed } from "../../../core/commands/type-field";
import { ProblemError } from "../../../core/ports/problem";
import type { TaskRecord } from "../../../core/queue/task";
import { commandsWith } from "../../../workbench/command-table";
import {
  extractReport,
  skippedReport,
  sourceInputsOf,
  sourcesField,
  sourcesOffer,
} from "../intake";
import { gatherConcepts } from "../plan/concepts";
import { openInputs } from "../plan/open-source";
import { readingJob } from "../plan/reading-task";
import { openReading, openSourcePicker } from "../ui/open-reading";
import { readingWords } from "../words";
import { writingJob } from "../write/job";
import { choose, sidesOf, type PlanChoice } from "./choosing";
import { planReport } from "./plan-report";

const MOST_CONCEPTS = 5_000;

/** The report of the writing, with the plan's JSON, and the tasks that read the sources before its own. */
async function write(
  session: Session,
  { plan, shown, chosenIds }: PlanChoice,
  read: readonly TaskRecord[],
): Promise<Report> {
  const { razor, words } = session;
  const { cli, plan: say } = readingWords(words);
  const { json } = planReport(shown, chosenIds, words);
  const job = writingJob(razor, plan, chosenIds);
  const left = plan.concepts.filter(({ id, action }) => action !== "covered" && !chosenIds.has(id));
  const hints = left.length > 0 ? hinted(session, cli.left(left.length)) : [];
  if (job.requests.length === 0) {
    const why = plan.concepts.length > 0 ? say.nothingNew : say.noConcepts;
    const unwritten = plan.concepts.filter(({ leftBecause }) => leftBecause === "queued");
    const failures = razor.queue
      .view()
      .tasks.filter(({ targetId }) =>
        unwritten.some(({ nodeId, path }) => [nodeId, path].includes(targetId)),
      )
      .flatMap((task) => failureOf(task, session));
    return { json: { tasks: read, notes: [], ...json }, lines: [why, ...hints], failures };
  }
  const written = await runJob(session, job);
  const { tasks } = written.json as Readonly<{ tasks: readonly TaskRecord[] }>;
  return {
    json: { ...written.json, tasks: [...read, ...tasks], ...json },
    lines: [...written.lines, ...hints],
    failures: written.failures,
  };
}

export const read = commandsWith(readingWords)("read", {
  input: {
    sources: sourcesField,
    extract: flag,
    list: flag,
    limit: wholeNumber(MOST_CONCEPTS).optional(),
    only: z.array(textField("name")).optional(),
    rename: z.array(textField("name=new")).optional(),
    retype: z.array(textField("name=type")).optional(),
    language: languageField,
    ...CONTEXT_FIELDS,
  },
  args: ["sources"],
  inApp: {
    name: "read",
    flags: { source: "sources", extract: "extract", list: "list", limit: "limit", only: "only" },
    waits: true,
  },

  async run(input, session) {
    const { razor, terminal, words } = session;
    const { cli } = readingWords(words);
    const inputs = await sourceInputsOf(session, input.sources);
    if (input.extract) return extractReport(session, inputs);
    // Whatever can be told to be wrong is told before anything is paid for.
    for (const typed of input.rename ?? []) sidesOf(typed, session);
    for (const typed of input.retype ?? [])
      await typeNamed(razor, sidesOf(typed, session)[1], "--retype");

    const { signal } = new AbortController();
    const { sources, skipped } = await openInputs(
      razor,
      inputs,
      input.language,
      signal,
      (progress) => terminal.showProgress(cli.extracting, progress.done / progress.total),
    );
    const [first, second] = skipped;
    if (first && !second && sources.length === 0) throw new ProblemError(first.problem);
    const isAsked = !input.list && !input.only;
    if (isAsked && !session.options.preview && sources.length > 0)
      terminal.assertAnswerable(cli.whichToWrite);

    const job = await readingJob(razor, sources, contextOf(input));
    const tasks =
      job.requests.length > 0 ? await settle(session, await startJob(session, job)) : [];
    const gathered = await gatherConcepts(razor, sources);
    const skips = skippedReport(session, skipped);
    const faults = [...skips.failures, ...tasks.flatMap((task) => failureOf(task, session))];
    const finished = ({ json, lines, failures = [] }: Report): Report => ({
      json: { ...json, skipped: skips.skipped },
      lines,
      failures: [...faults, ...failures],
    });
    if (sources.length === 0 || !gathered.isWhole) {
      const failures = gathered.isWhole ? [] : [cli.notWhole];
      return finished({ json: { tasks, notes: [], concepts: [] }, lines: [], failures });
    }

    const choice = await choose(session, gathered, input, isAsked && terminal.isInteractive);
    if (!input.list) return finished(await write(session, choice, tasks));
    const { json, lines } = planReport(choice.shown, choice.chosenIds, words);
    return finished({ json: { tasks, notes: [], ...json }, lines });
  },

  actions: {
    read: { on: "palette", icon: "book-open-text", run: openSourcePicker },
    "read-files": { ...sourcesOffer(openReading), icon: "book-open-text" },
    "read-note": {
      on: "note",
      icon: "book-open-text",
      rank: "menu",
      when: ({ mayRead, node, isArchived }) => mayRead && node === null && !isArchived,
      run: (workbench, { status }) => openReading(workbench, [{ path: status.path }]),
    },
  },
});
