import { InvalidArgumentError } from "commander";
import type { Comparison } from "../../duplicates/comparison";
import type { Findings } from "../../duplicates/duplicate-finder";
import { keyOf, namesIn } from "../../duplicates/ruling";
import { percent } from "../../i18n/format";
import { ProblemError } from "../../ports/problem";
import type { Job } from "../../queue/job";
import { POSSIBLE_THRESHOLD } from "../../similarity/limits";
import type { CommandTools, Report } from "../command";
import { describeLosses } from "../held-tasks";
import { findPaths, folderArgument } from "../note-arguments";
import { UsageError, wholeNumber } from "../options";
import { startJob } from "../preview";
import { scan } from "../scanning";
import type { Session } from "../session";
import { reportTasks } from "../task-report";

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
  for (const how of ["merge", "keep"] as const) {
    define(`${how} <keep> <other...>`)
      .description(help[how])
      .action(
        action(async (session, keep: string, others: string[]) => {
          const [kept = "", ...rest] = await findPaths(session, [keep, ...others]);
          return resolve(session, await session.razor.resolver[how](kept, rest));
        }),
      );
  }
  define("distinct [note...]")
    .description(help.distinct)
    .option("--folders", help.folders)
    .option("--all", help.all)
    .option("--list", help.list)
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
  const cluster = paths[0] === undefined ? null : await razor.duplicates.lockOf(paths[0]);
  if (cluster) return compare(session, await razor.resolver.compare(cluster.members));

  const { clusters, pairs } = paths[0] === undefined ? findings : about(paths[0], findings);
  const said = words.duplicates;
  const why = ({ score, reasons }: (typeof pairs)[number]): string =>
    `${percent(score)}  ${words.reasons(reasons)}`;
  const bestPairOf = new Map(
    pairs
      .filter(({ tier }) => tier === "likely")
      .reverse()
      .map((pair) => [pair.a, pair]),
  );
  const possible = pairs.filter(({ tier }) => tier === "possible");
  const lines = [
    ...clusters.flatMap(({ members }) => {
      const [pair] = members.flatMap((member) => bestPairOf.get(member) ?? []);
      return [
        `${said.likely}  ${pair ? why(pair) : ""}`,
        ...members.map((member) => `  ${member}`),
      ];
    }),
    ...possible
      .slice(0, PAIRS_LISTED)
      .flatMap((pair) => [`${said.possible}  ${why(pair)}`, `  ${pair.a}`, `  ${pair.b}`]),
    ...(possible.length > PAIRS_LISTED ? [words.status.more(possible.length - PAIRS_LISTED)] : []),
    ...report.skipped.map(({ problem }) => words.problem(problem)),
    said.summary(report.notes, clusters.length, possible.length),
    ...(clusters.length > 0 ? [said.howToResolve] : []),
  ];
  return {
    json: { clusters, pairs, noteCount: report.notes, skipped: report.skipped },
    lines,
    failures,
  };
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
  const { path } = await razor.notes.find(note);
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

async function resolve(session: Session, job: Job): Promise<Report> {
  const tasks = await startJob(session, job);
  const report = await reportTasks(session, tasks);
  const losses = await session.razor.resolver.lossesOf(tasks[0]?.taskId ?? "");
  return {
    ...report,
    json: { ...report.json, losses },
    lines: [...report.lines, ...describeLosses(losses, session.words)],
  };
}

async function distinct(
  session: Session,
  names: string[],
  options: DistinctOptions,
): Promise<Report> {
  const { razor, words } = session;
  const { resolver } = razor;
  if (options.list) {
    const rulings = resolver.rulings().map(namesIn);
    return { json: { rulings }, lines: rulings.map((ruling) => ruling.join("  ≠  ")) };
  }
  const run = async (job: Job): Promise<Report> =>
    reportTasks(session, await startJob(session, job));
  if (options.all) {
    const { clusters } = (await scan(session)).findings;
    return run(await resolver.distinct(clusters.map(({ members }) => members)));
  }
  if (names.length < 2 || (options.folders && names.length > 2))
    throw new UsageError(words.duplicates.distinctWhat);

  if (options.folders) {
    const [a = "", b = ""] = names.map(folderArgument);
    const key = keyOf({ folders: [a, b] });
    if (options.forget)
      return run(resolver.forget(resolver.rulings().filter((ruling) => keyOf(ruling) === key)));
    for (const name of [a, b]) {
      if ((await razor.editing.notesIn(name)).length === 0)
        throw new ProblemError({ code: "note-not-found", name: `${name}/` });
    }
    return run(resolver.distinctFolders(a, b));
  }
  const paths = await findPaths(session, names);
  if (!options.forget) return run(await resolver.distinct([paths]));
  return run(
    resolver.forget(
      resolver.rulings().filter((ruling) => paths.every((path) => namesIn(ruling).includes(path))),
    ),
  );
}
