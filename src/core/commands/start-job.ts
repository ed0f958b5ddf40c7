import type { NoteLock } from "../engine/hooks";
import type { JobPreview } from "../engine/jobs";
import { languageName } from "../ports/language-tag";
import { ProblemError } from "../ports/problem";
import { wholeOf, type Job } from "../queue/job";
import type { TaskRecord } from "../queue/task";
import type { CommandWords } from "../words/vocabulary";
import { UsageError, type Report } from "./command";
import { contextLines, settleContext } from "./context-fields";
import { askingIfLocal, settleFreeServers } from "./locality";
import { chooseEmbeddings } from "./run-embeddings";
import type { Session } from "./session";

/** A folder of sources may hold thousands, which would push the cost off the screen. */
const PATHS_LISTED = 20;

/** Ends a command, under `--preview`, at the point where it would queue work. */
export class Previewed extends Error {
  constructor(private readonly preview: Report) {
    super("Previewed");
  }

  static readonly report = (error: unknown): Report => {
    if (error instanceof Previewed) return error.preview;
    throw error;
  };
}

const destinationsOf = ({ destinations }: JobPreview, { preview }: CommandWords): string[] =>
  destinations.map(({ modelName, host, isLocal }) =>
    preview.goesTo(modelName, isLocal ? preview.thisComputer : host),
  );

const languageLines = (
  { languages = [], headingsNotes = [] }: JobPreview,
  words: CommandWords,
): string[] => [
  ...languages.map(({ tag, isOpen }) => words.writtenIn(languageName(tag, words.language), isOpen)),
  ...headingsNotes.map((path) => words.savesHeadings(path)),
];

/** A correction that cannot be read would otherwise go unnoticed until the note is written without it. */
async function tellHeadingFaults({ razor, terminal, words }: Session, job: Job): Promise<void> {
  if (!job.requests.some(({ taskType }) => "writesIn" in razor.queue.handlerFor(taskType))) return;
  for (const { faults } of (await razor.types.load()).headingsNotes)
    for (const fault of faults) terminal.say(words.problem(fault));
}

export const lockedLines = (locked: readonly NoteLock[], words: CommandWords): string[] =>
  locked.length === 0 ? [] : [words.skipsLocked, ...locked.map(({ path }) => `  ${path}`)];

const skipped = new WeakMap<Session, readonly NoteLock[]>();

/** The locked notes that the command's last job skipped. */
export const skippedIn = (session: Session): readonly NoteLock[] => skipped.get(session) ?? [];

/** What to know before agreeing to a job: where it goes, its cost, and the caps that may stop it. */
export const termsOf = (preview: JobPreview, words: CommandWords): string[] => [
  ...lockedLines(preview.locked ?? [], words),
  ...destinationsOf(preview, words),
  ...languageLines(preview, words),
  ...contextLines(preview, words),
  words.budget.predicted(words.budget.estimate(preview.cost)),
  ...preview.shortOf.map((one) => words.budget.shortOf(one)),
];

/** Tells the terms, and asks someone at the terminal before paying for several notes. */
async function agreesToCost({ razor, terminal, words }: Session, job: Job): Promise<boolean> {
  const preview = await razor.jobs.preview(job);
  const { cost } = preview;
  if (cost.tokens === 0) return true;
  terminal.say(termsOf(preview, words).join("\n"));
  const asks = terminal.isInteractive && wholeOf(job).requests.length > 1 && cost.usd !== 0;
  return !asks || terminal.confirm(words.questions.goOn, true);
}

/** Every command queues its work through this. `isAgreed`: the command has asked about the cost itself. */
export const startJob = (
  session: Session,
  job: Job,
  { isAgreed = false } = {},
): Promise<TaskRecord[]> => askingIfLocal(session, () => previewOrStart(session, job, isAgreed));

function unlessUnasked(error: unknown): void {
  if (!(error instanceof UsageError)) throw error;
}

async function previewOrStart(
  session: Session,
  job: Job,
  isAgreed: boolean,
): Promise<TaskRecord[]> {
  const { razor, options, words } = session;
  const bodies = razor.jobs.bodiesIn(job);
  // If nobody can be asked, the scan after the job says so.
  if (bodies > 0) await chooseEmbeddings(session, bodies).catch(unlessUnasked);
  await tellHeadingFaults(session, job);
  if (!options.preview) {
    await settleFreeServers(session, job);
    await settleContext(session, job);
    const { isInteractive, takesDefaults } = session.terminal;
    const isTold = isInteractive || (!takesDefaults && wholeOf(job).requests.length > 1);
    if (isTold && !isAgreed && !(await agreesToCost(session, job)))
      throw new ProblemError({ code: "cancelled" });
    const { job: unlocked, locked } = await razor.jobs.withoutLocked(job);
    skipped.set(session, locked);
    return razor.jobs.start(unlocked);
  }
  const preview = await razor.jobs.preview(job);
  const { noModel, inFull, inPart, likely, byName, more } = words.preview;
  const listed = (title: string, paths: readonly string[]): string[] => {
    const rows = paths.slice(0, PATHS_LISTED);
    if (paths.length > PATHS_LISTED) rows.push(more(paths.length - PATHS_LISTED));
    return rows.length === 0 ? [] : [title, ...rows.map((row) => `  ${row}`)];
  };
  const { cost, shortOf } = preview;
  const say = words.budget;
  const lines = [
    ...(cost.tokens > 0 ? [say.predicted(say.estimate(cost)), say.basis(cost)] : []),
    ...(cost.isUnbounded ? [say.unbounded] : []),
    ...shortOf.map((one) => say.shortOf(one)),
    ...destinationsOf(preview, words),
    ...languageLines(preview, words),
    ...contextLines(preview, words),
    ...(preview.check ? [words.alsoChecked(preview.check.destination.modelName)] : []),
    ...(preview.embedder ? [words.alsoEmbedded(preview.embedder.modelName)] : []),
    ...listed(words.skipsLocked, preview.locked?.map(({ path }) => path) ?? []),
    ...listed(inFull, preview.sentInFull),
    ...listed(preview.context?.atMost ? likely : inPart, preview.sentInPart),
    ...listed(byName, preview.sentByName),
    ...(preview.context?.mode === "ask" ? [words.context.namesOnly] : []),
  ];
  throw new Previewed({
    json: { tasks: [], predicted_tokens: cost.tokens, predicted_usd: cost.usd, ...preview },
    lines: lines.length > 0 ? lines : [noModel],
  });
}
