import type { CliWords } from "../../../i18n/cli-words";
import { LIMITS } from "../../../core/ports/limits";
import type { TaskRecord } from "../../../core/queue/task";
import { DEFAULT_PAIR_LIMIT } from "../../../features/consistency/contradictions";
import { ORIGINS, warnsOf, type Origin } from "../../../features/consistency/report";
import type { CommandTools, Report } from "../../../core/commands/command";
import { describeFinding, describeReport, evidenceOf, indented } from "../consistency-report";
import { findNote, findPaths } from "../../../core/commands/note-arguments";
import { choiceOption, wholeNumber } from "../options";
import { startJob, termsOf } from "../../../core/commands/preview";
import { findNeighbours, scan } from "../scanning";
import type { Session } from "../session";
import { failureOf, reportTasks, settle } from "../../../core/commands/task-report";

type MapOption = Readonly<{ map?: string }>;
type CheckOptions = MapOption &
  Readonly<{ principles?: string; related?: string[]; summary?: string; origin?: Origin }>;
type SearchOptions = Readonly<{ limit: number; list?: true }>;

export function addCheckCommands({ program, words, action }: CommandTools): void {
  const { cli } = words.consistency;
  const define = program.command.bind(program);
  define("check <note>")
    .description(cli.check)
    .option("--map <note>", cli.map)
    .option("--principles <note>", cli.principles)
    .option("--related <note...>", cli.related)
    .option("--summary <text>", cli.summary)
    .addOption(choiceOption(words, "--origin <origin>", cli.origin, ORIGINS))
    .action(action(check));
  define("contradictions")
    .description(cli.contradictions)
    .option("--limit <n>", cli.limit, wholeNumber(words, LIMITS.queuedTasks), DEFAULT_PAIR_LIMIT)
    .option("--list", cli.list)
    .action(action(contradictions));
  define("scaffold").description(cli.scaffold).action(action(scaffold));
  define("map <note> [summary]")
    .description(cli.listInMap)
    .option("--map <note>", cli.map)
    .action(action(listInMap));
}

const wordsOf = ({ words }: Session): CliWords["consistency"] => words.consistency;

const findOptional = async (session: Session, note?: string): Promise<string | undefined> =>
  note === undefined ? undefined : (await findNote(session, note)).path;

async function check(session: Session, note: string, options: CheckOptions): Promise<Report> {
  const { razor } = session;
  const words = wordsOf(session);
  const { path } = await findNote(session, note);
  const map = await findOptional(session, options.map);
  const principles = await findOptional(session, options.principles);
  const related = options.related && (await findPaths(session, options.related));
  if (!related) await findNeighbours(session);
  const job = await razor.consistency.check(path, { ...options, map, principles, related });
  const tasks = await settle(session, await startJob(session, job));
  const report = tasks[0] && (await razor.consistency.reportOf(tasks[0].taskId));
  if (!report) return reportTasks(session, tasks);

  const failures = report.verdict === "fail" ? [words.cli.failed(path)] : [];
  const listing = warnsOf(report, "not-listed") ? await offerEntry(session, path, map) : [];
  tasks.push(...listing);
  const listed = listing.length > 0 ? (await reportTasks(session, listing)).lines : [];
  const checks = report.checks.map((one) => ({
    ...one,
    evidence: evidenceOf(path, one, words).join("\n"),
  }));
  return {
    json: { tasks, ...report, checks, actions: words.actionsFor(report) },
    lines: [...describeReport(report, words), ...listed],
    failures: [...failures, ...tasks.flatMap((task) => failureOf(task, session))],
  };
}

/** Gives the task that lists the note in the map, if the user wants it listed. */
async function offerEntry(session: Session, path: string, map?: string): Promise<TaskRecord[]> {
  const { razor, terminal } = session;
  const { cli } = wordsOf(session);
  if (!terminal.isInteractive || !(await terminal.confirm(cli.addEntry, false))) return [];
  const summary = await terminal.text(cli.entrySummary, await razor.consistency.summaryOf(path));
  const job = await razor.consistency.addToMap(path, summary, map);
  return settle(session, await startJob(session, job));
}

async function contradictions(session: Session, { limit, list }: SearchOptions): Promise<Report> {
  const { razor, terminal, options } = session;
  const words = wordsOf(session);
  const said = words.contradictions;
  const { failures } = await scan(session);
  const plan = await razor.consistency.contradictions(limit);
  const { tokens, usd } = await razor.jobs.estimate(plan.job);
  const { predicted, estimate } = session.words.budget;
  const cost = `${said.calls(plan.pairs)} ${predicted(estimate({ tokens, usd }))}`;
  const asks = plan.pairs > 0 && !list;
  const terms = asks ? termsOf(await razor.jobs.preview(plan.job), session.words) : [];
  const question = [said.calls(plan.pairs), ...terms, session.words.duplicates.goOn].join("\n");
  const goesOn = asks && (options.preview ?? (await terminal.confirm(question, true)));
  const tasks = goesOn
    ? await settle(session, await startJob(session, plan.job, { isAgreed: true }))
    : [];

  const { judged, pairs, later, skipped } = goesOn
    ? await razor.consistency.contradictions(limit)
    : plan;
  const findings = judged.flatMap(({ a, b, finding }) => (finding ? { a, b, finding } : []));
  const unconfirmed = judged.filter(({ outcome }) => outcome === "unconfirmed");
  return {
    json: {
      tasks,
      cost: { pairs: plan.pairs, tokens, usd },
      findings: findings.map(({ a, b, finding: { noteQuote, otherQuote, reason } }) => ({
        a,
        b,
        quoteA: noteQuote,
        quoteB: otherQuote,
        reason,
      })),
      unconfirmed: unconfirmed.map(({ a, b }) => ({ a, b })),
      judged: judged.length,
      unjudged: pairs + later,
      skipped,
    },
    lines: [
      ...findings.flatMap(({ a, finding }, index) => [
        `${index + 1}.`,
        ...indented(describeFinding(a, finding, words)),
      ]),
      ...unconfirmed.map(({ a, b }) => said.unconfirmed(a, b)),
      said.found(findings.length, judged.length),
      ...(pairs + later > 0 ? [said.unjudged(pairs + later)] : []),
      ...(skipped > 0 ? [said.skipped(skipped)] : []),
      ...(list && pairs > 0 ? [cost] : []),
    ],
    failures: [...failures, ...tasks.flatMap((task) => failureOf(task, session))],
  };
}

async function scaffold(session: Session): Promise<Report> {
  const { consistency } = session.razor;
  const report = await reportTasks(session, await startJob(session, consistency.scaffold()));
  const guides = await consistency.guides();
  const paths = Object.values(guides).filter((path) => path !== null);
  return { ...report, json: { ...report.json, ...guides }, lines: [...paths, ...report.lines] };
}

async function listInMap(
  session: Session,
  note: string,
  summary: string | undefined,
  options: MapOption,
): Promise<Report> {
  const { consistency } = session.razor;
  const { path } = await findNote(session, note);
  const line = summary ?? (await consistency.summaryOf(path));
  const job = await consistency.addToMap(path, line, await findOptional(session, options.map));
  return reportTasks(session, await startJob(session, job));
}
