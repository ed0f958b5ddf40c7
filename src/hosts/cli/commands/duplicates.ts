import { InvalidArgumentError, Option } from "commander";
import type { Comparison } from "../../../features/duplicates/comparison";
import type { DuplicatePair, Findings } from "../../../features/duplicates/duplicate-finder";
import { keyOf, namesIn } from "../../../features/duplicates/ruling";
import type { CliWords } from "../../../i18n/cli-words";
import { percent } from "../../../core/words/format";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { needsReview } from "../../../core/queue/task";
import type { Loss } from "../../../core/queue/task-handler";
import { POSSIBLE_THRESHOLD } from "../../../core/similarity/limits";
import type { CommandTools, Report } from "../../../core/commands/command";
import { describeLosses } from "../../../core/commands/held-tasks";
import {
  findNote,
  findPaths,
  folderArgument,
  readTextFile,
} from "../../../core/commands/note-arguments";
import { UsageError, wholeNumber } from "../options";
import { startJob } from "../../../core/commands/preview";
import { scan } from "../scanning";
import type { Session } from "../session";
import { reportTasks } from "../../../core/commands/task-report";

const PAIRS_LISTED = 30;
const LINES_COMPARED = 8;

type DistinctOptions = Readonly<{ folders?: true; all?: true; list?: true; forget?: true }>;

export function addDuplicateCommands({ program, words, action }: CommandTools): void {
  const { help } = words.duplicates;
  const define = program.command.bind(program);
  const threshold = (text: string): number => {
    const number = Number(text.replace(",", "."));
    if (number >= POSSIBLE_THRESHOLD && number <= 1) return number;
    throw new InvalidArgumentError(words.duplicates.threshold(POSSIBLE_THRESHOLD));
  };

  define("duplicates [note...]")
    .description(help.duplicates)
    .option("--threshold <x>", help.threshold, threshold)
    .action(action(duplicates));
  define("similar <note>")
    .description(help.similar)
    .option("--limit <n>", words.help.historyLimit, wholeNumber(words, 1_000), 10)
    .action(action(similar));
  define("merge <keep> <other...>")
    .description(help.merge)
    .option("--text <file>", words.help.text)
    .action(
      action(async (session, keep: string, others: string[], { text }: { text?: string }) => {
        const { resolver } = session.razor;
        const [kept = "", ...rest] = await findPaths(session, [keep, ...others]);
        if (text === undefined) return resolve(session, await resolver.merge(kept, rest));
        return resolve(
          session,
          await resolver.mergeTo(kept, rest, await readTextFile(session, text)),
        );
      }),
    );
  define("keep <keep> <other...>")
    .description(help.keep)
    .action(
      action(async (session, keep: string, others: string[]) => {
        const [kept = "", ...rest] = await findPaths(session, [keep, ...others]);
        const { resolver } = session.razor;
        const leftOut = await resolver.leftOutByKeep(kept, rest);
        if (session.terminal.isInteractive && !session.options.preview)
          await agreeToLosses(session, [
            ...leftOut,
            ...(await resolver.planKeep(kept, rest)).losses,
          ]);
        return resolve(session, await resolver.keep(kept, rest), leftOut);
      }),
    );
  define("distinct [note...]")
    .description(help.distinct)
    .option("--folders", help.folders)
    .addOption(new Option("--all", help.all).conflicts(["folders", "forget"]))
    .addOption(new Option("--list", help.list).conflicts(["all", "forget"]))
    .option("--forget", help.forget)
    .action(action(distinct));
}

async function duplicates(
  session: Session,
  notes: string[],
  { threshold }: { threshold?: number },
): Promise<Report> {
  const { razor, words } = session;
  const paths = await findPaths(session, notes);
  if (paths.length > 1) return compare(session, await razor.resolver.compare(paths));
  const { findings, report, failures } = await scan(session, threshold);
  const [path] = paths;
  const { clusters, pairs } = path === undefined ? findings : about(path, findings);
  const json = { clusters, pairs, noteCount: report.notes, skipped: report.skipped };
  if (path !== undefined && clusters[0]) {
    const compared = compare(session, await razor.resolver.compare(clusters[0].members));
    return { json: { ...json, ...compared.json }, lines: compared.lines, failures };
  }

  const said = words.duplicates;
  const possible = pairs.filter(({ tier }) => tier === "possible");
  const lines = [
    ...describeClusters({ clusters, pairs }, words),
    ...possible
      .slice(0, PAIRS_LISTED)
      .flatMap((pair) => describeMatch(said.possible, pair, [pair.a, pair.b], words)),
    ...(possible.length > PAIRS_LISTED ? [words.status.more(possible.length - PAIRS_LISTED)] : []),
    ...report.skipped.map(({ problem }) => words.problem(problem)),
    said.summary(report.notes, clusters.length, possible.length),
    ...(clusters.length > 0 ? [said.howToResolve] : []),
  ];
  return { json, lines, failures };
}

const describeMatch = (
  tier: string,
  { score, reasons }: DuplicatePair,
  paths: readonly string[],
  words: CliWords,
): string[] => [
  `${tier}  ${percent(score)}  ${words.reasons(reasons)}`,
  ...paths.map((path) => `  ${path}`),
];

/** Each cluster under its closest pair, which is the first of its pairs to come. */
function describeClusters({ clusters, pairs }: Findings, words: CliWords): string[] {
  const untold = new Map(clusters.flatMap(({ members }) => members.map((path) => [path, members])));
  return pairs.flatMap((pair) => {
    const members = pair.tier === "likely" ? untold.get(pair.a) : undefined;
    for (const path of members ?? []) untold.delete(path);
    return members ? describeMatch(words.duplicates.likely, pair, members, words) : [];
  });
}

const about = (path: string, { clusters, pairs }: Findings): Findings => ({
  clusters: clusters.filter(({ members }) => members.includes(path)),
  pairs: pairs.filter(({ a, b }) => a === path || b === path),
});

function compare({ words }: Session, comparison: Comparison): Report {
  const said = words.duplicates;
  const lines = comparison.notes.flatMap(({ path, body, backlinks }) => [
    `${path}  (${said.backlinks(backlinks)}${path === comparison.survivor ? `, ${said.survivor}` : ""})`,
    ...body
      .split(/\r?\n/)
      .filter(Boolean)
      .slice(0, LINES_COMPARED)
      .map((line) => `  | ${line}`),
  ]);
  return { json: comparison, lines: [...lines, said.howToResolve] };
}

async function similar(
  session: Session,
  note: string,
  { limit }: { limit: number },
): Promise<Report> {
  const { razor, words } = session;
  const { path } = await findNote(session, note);
  const { findings, failures } = await scan(session);
  const { clusters, pairs: known } = about(path, findings);
  const pairs = (await razor.duplicates.similarTo(path, limit)).map(
    ({ path: b, score, reasons }) => {
      const tier = known.find((pair) => pair.a === b || pair.b === b)?.tier ?? "possible";
      return { a: path, b, score, tier, reasons };
    },
  );
  const lines = pairs.map(
    ({ b, score, reasons }) => `${percent(score).padStart(4)}  ${b}  (${words.reasons(reasons)})`,
  );
  return {
    json: { clusters, pairs },
    lines: lines.length > 0 ? lines : [words.duplicates.noneSimilar],
    failures,
  };
}

async function agreeToLosses({ terminal, words }: Session, losses: readonly Loss[]): Promise<void> {
  if (losses.length === 0) return;
  terminal.say(describeLosses(losses, words).join("\n"));
  if (!(await terminal.confirm(words.duplicates.goOn, true)))
    throw new ProblemError({ code: "cancelled" });
}

/** A merge that `--yes` accepts is never shown, so what it dropped is listed afterwards. */
async function resolve(session: Session, job: Job, leftOut?: readonly Loss[]): Promise<Report> {
  const { razor, words } = session;
  const tasks = await startJob(session, job);
  const held = (await razor.log.settle(tasks)).find(needsReview);
  const reviewed = held && (await razor.reviews.open(held.taskId)).losses;
  const report = await reportTasks(session, tasks);
  const losses = reviewed ?? (await razor.resolver.lossesOf(tasks[0]?.taskId ?? ""));
  return {
    ...report,
    json: { ...report.json, losses, leftOut },
    lines: [
      ...report.lines,
      ...(report.failures?.length ? [] : describeLosses([...(leftOut ?? []), ...losses], words)),
    ],
  };
}

async function distinct(
  session: Session,
  names: string[],
  options: DistinctOptions,
): Promise<Report> {
  const { razor, words } = session;
  if (options.list) {
    const rulings = razor.resolver.rulings().map(namesIn);
    return { json: { rulings }, lines: rulings.map((ruling) => ruling.join("  ≠  ")) };
  }
  const [fewest, most] = options.all ? [0, 0] : [2, options.folders ? 2 : Infinity];
  if (names.length < fewest || names.length > most)
    throw new UsageError(words.duplicates.distinctWhat);
  const rule = options.folders ? ruleOnFolders : ruleOnNotes;
  return reportTasks(session, await startJob(session, await rule(session, names, options)));
}

async function ruleOnNotes(
  session: Session,
  names: readonly string[],
  { all, forget }: DistinctOptions,
): Promise<Job> {
  const { resolver } = session.razor;
  if (all) {
    const { clusters } = (await scan(session)).findings;
    return resolver.distinct(clusters.map(({ members }) => members));
  }
  const paths = await findPaths(session, names);
  return forget ? resolver.forget(await resolver.rulingsOn(paths)) : resolver.distinct([paths]);
}

async function ruleOnFolders(
  session: Session,
  names: readonly string[],
  { forget }: DistinctOptions,
): Promise<Job> {
  const { resolver, editing } = session.razor;
  const [a = "", b = ""] = names.map((name) => folderArgument(session, name));
  const key = keyOf({ folders: [a, b] });
  if (forget) return resolver.forget(resolver.rulings().filter((ruling) => keyOf(ruling) === key));
  for (const folder of [a, b]) {
    if ((await editing.notesIn(folder)).length === 0)
      throw new ProblemError({ code: "note-not-found", name: `${folder}/` });
  }
  return resolver.distinctFolders(a, b);
}
