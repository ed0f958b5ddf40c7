import type { TaskRecord } from "../../../core/queue/task";
import type { CommandTools, Report } from "../../../core/commands/command";
import { diffOf } from "../../../core/commands/diffs";
import { UsageError, wholeNumber } from "../options";
import type { Session } from "../session";
import { reportTasks, taskLine } from "../../../core/commands/task-report";

const LISTED_BY_DEFAULT = 100;

type HistoryOptions = Readonly<{ limit: number }>;
type UndoOptions = Readonly<{ last?: true; all?: true }>;

export function addHistoryCommands({ program, words, action }: CommandTools): void {
  const { help } = words;
  program
    .command("history [task]")
    .description(help.history)
    .option("--limit <n>", help.historyLimit, wholeNumber(words, 1_000_000), LISTED_BY_DEFAULT)
    .action(
      action((session, id: string | undefined, options: HistoryOptions) =>
        id === undefined ? listHistory(session, options) : showTasks(session, id),
      ),
    );
  program
    .command("undo [task]")
    .description(help.undo)
    .option("--last", help.undoLast)
    .option("--all", help.undoAll)
    .action(action(undo));
  program
    .command("redo")
    .description(help.redo)
    .action(action(async (session) => reportTasks(session, await session.razor.undo.redo())));
}

async function listHistory({ razor, words }: Session, { limit }: HistoryOptions): Promise<Report> {
  const tasks: TaskRecord[] = [];
  for await (const task of razor.log.finished()) if (tasks.push(task) === limit) break;
  const lines =
    tasks.length === 0 ? [words.historyEmpty] : tasks.map((task) => taskLine(task, words));
  return {
    json: { tasks },
    lines: [...lines, words.retention(razor.settings.current)],
  };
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
    lines.push(
      ...[taskLine(task, words), reason ? words.problem(reason) : "", diff].filter(Boolean),
    );
  }
  return { json: { tasks, details }, lines };
}

async function undo(
  session: Session,
  id: string | undefined,
  { last, all }: UndoOptions,
): Promise<Report> {
  const { undo } = session.razor;
  if ([id, last, all].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError(session.words.usage.undoWhat);
  }
  if (id !== undefined) return reportTasks(session, await undo.byId(id));
  return reportTasks(session, await (last ? undo.last() : undo.all()));
}
