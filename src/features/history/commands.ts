import * as z from "zod";
import { UsageError, type Report } from "../../core/commands/command";
import { flag, textField, wholeNumber } from "../../core/commands/fields";
import { diffOf } from "../../core/commands/layout";
import type { Session } from "../../core/commands/session";
import { reportTasks, taskLine } from "../../core/commands/task-report";
import type { TaskRecord } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import type { Workbench } from "../../workbench/workbench";
import { historyWords } from "./words";

const LISTED = { byDefault: 100, inApp: 20, most: 1_000_000 };

const command = commandsWith(historyWords);

export const historyCommands = [
  command("history", {
    input: {
      task: z.string().optional(),
      limit: wholeNumber(LISTED.most).default(LISTED.byDefault),
    },
    args: ["task"],
    bearsDamage: true,
    worksInInnerVault: true,
    inApp: { name: "history", flags: { limit: "limit" }, otherwise: { limit: LISTED.inApp } },
    run: ({ task, limit }, session) =>
      task === undefined ? listHistory(session, limit) : showTasks(session, task),
  }),
  command("undo", {
    input: { task: textField("id").optional(), last: flag, all: flag },
    args: ["task"],
    hasNoPreview: true,
    bearsDamage: true,
    worksInInnerVault: true,
    inApp: { name: "undo", flags: { task: "task" }, otherwise: { last: true }, waits: true },
    async run({ task, last, all }, session) {
      const { undo } = session.razor;
      if ([task, last, all].filter((given) => given !== undefined).length !== 1)
        throw new UsageError(historyWords(session.words).undoWhat);
      if (task !== undefined) return reportTasks(session, await undo.byId(task));
      return reportTasks(session, await (last ? undo.last() : undo.all()));
    },
    actions: {
      undo: {
        on: "palette",
        icon: "undo-2",
        run: async (workbench) => announce(workbench, await workbench.razor.undo.last(), "undone"),
      },
    },
  }),
  command("redo", {
    hasNoPreview: true,
    bearsDamage: true,
    inApp: { name: "redo", waits: true },
    run: async (_, session) => reportTasks(session, await session.razor.undo.redo()),
    actions: {
      redo: {
        on: "palette",
        icon: "redo-2",
        run: async (workbench) => announce(workbench, await workbench.razor.undo.redo(), "redone"),
      },
    },
  }),
];

async function listHistory({ razor, words }: Session, limit: number): Promise<Report> {
  const tasks: TaskRecord[] = [];
  for await (const task of razor.log.finished()) if (tasks.push(task) === limit) break;
  const lines =
    tasks.length === 0 ? [historyWords(words).empty] : tasks.map((task) => taskLine(task, words));
  return { json: { tasks }, lines: [...lines, words.retention(razor.settings.current)] };
}

async function showTasks({ razor, words }: Session, id: string): Promise<Report> {
  const tasks = await razor.log.tasksOf(id);
  const lines: string[] = [];
  const details: object[] = [];
  for (const task of tasks) {
    const { taskId, reason } = task;
    const diff = diffOf((await razor.log.changesOf(task))?.files ?? []);
    const snapshotBytes = await razor.log.snapshotSize(task);
    details.push({ taskId, diff, snapshotBytes, trace: await razor.log.traceOf(taskId) });
    lines.push(taskLine(task, words));
    if (reason) lines.push(words.problem(reason));
    if (diff) lines.push(diff);
  }
  return { json: { tasks, details }, lines };
}

/** Tells what was taken back. An undo that fails or is held is announced like any other task. */
async function announce(
  { razor, shell, words }: Workbench,
  queued: readonly TaskRecord[],
  outcome: "undone" | "redone",
): Promise<void> {
  const done = (await razor.log.settle(queued)).filter(({ status }) => status === "Completed");
  const names = [...new Set(done.map(({ label }) => label))];
  if (names.length > 0) shell.notify(historyWords(words)[outcome](names));
}
