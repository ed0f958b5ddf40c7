import * as z from "zod";
import { UsageError, type Report } from "../../../core/commands/command";
import { flag, noteField, textField } from "../../../core/commands/fields";
import { describeLosses } from "../../../core/commands/held-tasks";
import { findFolder, findNote, shellOf, type Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks, runJob } from "../../../core/commands/task-report";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { needsReview } from "../../../core/queue/task";
import type { Loss } from "../../../core/queue/task-handler";
import { commandWords } from "../../../core/words/vocabulary";
import { commandsWith } from "../../../workbench/command-table";
import { DuplicateResolver } from "../duplicate-resolver";
import { keyOf, namesIn } from "../ruling";
import { openClusterOf } from "../ui/compare-dialog";
import { duplicateWords } from "../words";
import { scanWithProgress } from "./scanning";

const command = commandsWith(duplicateWords);

const members = { keep: noteField(), others: z.array(noteField()).min(1) };

export const mergeCommand = command("merge", {
  input: { ...members, text: textField("file").optional() },
  args: ["keep", "others"],
  actions: {
    "resolve-duplicate": {
      on: "note",
      icon: "git-merge",
      rank: "urgent",
      when: ({ isLocked }) => isLocked,
      run: (workbench, { status }) => openClusterOf(workbench, status.path),
    },
  },
  job({ keep, others, text }, razor) {
    if (text !== undefined) throw new UsageError(commandWords(razor.words).usage.terminalOnly);
    return razor.get(DuplicateResolver).merge(keep, others);
  },

  async run({ keep, others, text }, session) {
    const resolver = session.razor.get(DuplicateResolver);
    if (text === undefined) return resolve(session, await resolver.merge(keep, others));
    const body = await shellOf(session).readText(text);
    return resolve(session, await resolver.mergeTo(keep, others, body));
  },
});

export const keepCommand = command("keep", {
  input: members,
  args: ["keep", "others"],
  job: ({ keep, others }, razor) => razor.get(DuplicateResolver).keep(keep, others),

  async run({ keep, others }, session) {
    const resolver = session.razor.get(DuplicateResolver);
    const leftOut = await resolver.leftOutByKeep(keep, others);
    if (session.terminal.isInteractive && !session.options.preview)
      await agreeToLosses(session, [...leftOut, ...(await resolver.planKeep(keep, others)).losses]);
    return resolve(session, await resolver.keep(keep, others), leftOut);
  },
});

export const distinctCommand = command("distinct", {
  input: {
    note: z.array(textField()).default([]),
    folders: flag,
    all: flag,
    list: flag,
    forget: flag,
  },
  args: ["note"],

  async run({ note: names, ...flags }, session) {
    const { razor, words } = session;
    for (const [one, other] of EXCLUSIVE_FLAGS)
      if (flags[one] && flags[other])
        throw new UsageError(words.usage.notBoth(`--${one}`, `--${other}`));
    const { folders, all, list, forget = false } = flags;
    const resolver = razor.get(DuplicateResolver);
    if (list) {
      const rulings = (await resolver.listed()).map(({ named }) => namesIn(named));
      return { json: { rulings }, lines: rulings.map((ruling) => ruling.join("  ≠  ")) };
    }
    const [fewest, most] = all ? [0, 0] : [2, folders ? 2 : Infinity];
    if (names.length < fewest || names.length > most)
      throw new UsageError(duplicateWords(words).terminal.distinctWhat);
    if (!all)
      return runJob(session, await (folders ? ruleOnFolders : ruleOnNotes)(session, names, forget));
    const { clusters } = await scanWithProgress(session);
    return runJob(session, await resolver.distinct(clusters.map((cluster) => cluster.members)));
  },
});

const EXCLUSIVE_FLAGS = [
  ["all", "folders"],
  ["all", "forget"],
  ["list", "all"],
  ["list", "forget"],
] as const;

async function agreeToLosses({ terminal, words }: Session, losses: readonly Loss[]): Promise<void> {
  if (losses.length === 0) return;
  terminal.say(describeLosses(losses, words).join("\n"));
  if (!(await terminal.confirm(words.questions.goOn, true)))
    throw new ProblemError({ code: "cancelled" });
}

/** A merge that `--yes` accepts is never shown, so what it dropped is listed afterwards. */
async function resolve(session: Session, job: Job, leftOut?: readonly Loss[]): Promise<Report> {
  const { razor, words } = session;
  const tasks = await startJob(session, job);
  const held = (await razor.log.settle(tasks)).find(needsReview);
  const reviewed = held && (await razor.reviews.open(held.taskId)).losses;
  const { json, lines, failures } = await reportTasks(session, tasks);
  const losses = reviewed ?? (await razor.get(DuplicateResolver).lossesOf(tasks[0]?.taskId ?? ""));
  const listed = failures?.length ? [] : describeLosses([...(leftOut ?? []), ...losses], words);
  return { json: { ...json, losses, leftOut }, lines: [...lines, ...listed], failures };
}

async function ruleOnNotes(
  session: Session,
  names: readonly string[],
  forget: boolean,
): Promise<Job> {
  const resolver = session.razor.get(DuplicateResolver);
  const paths: string[] = [];
  for (const name of names) paths.push((await findNote(session, name)).path);
  return forget ? resolver.forget(await resolver.rulingsOn(paths)) : resolver.distinct([paths]);
}

async function ruleOnFolders(
  session: Session,
  names: readonly string[],
  forget: boolean,
): Promise<Job> {
  const resolver = session.razor.get(DuplicateResolver);
  const [a = "", b = ""] = names.map((name) => findFolder(session, name));
  const key = keyOf({ folders: [a, b] });
  if (forget) {
    const meant = (await resolver.listed()).filter(({ ruling, named }) =>
      [ruling, named].map(keyOf).includes(key),
    );
    return resolver.forget(meant.map(({ ruling }) => ruling));
  }
  const index = await session.razor.catalog.index();
  const empty = [a, b].find((folder) => index.pathsIn(folder).length === 0);
  if (empty !== undefined) throw new ProblemError({ code: "note-not-found", name: `${empty}/` });
  return resolver.distinctFolders(a, b);
}
