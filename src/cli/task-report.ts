import { createPatch } from "diff";
import type { CliWords } from "../i18n/cli-words";
import { isNode, type NoteEntry } from "../notes/note-index";
import type { Problem } from "../ports/problem";
import type { FileEdit } from "../ports/vault";
import { isHeld, type TaskRecord } from "../queue/task";
import type { Report } from "./command";
import type { Session } from "./session";

export const diffOf = (edits: readonly FileEdit[]): string =>
  edits.map(({ path, before, after }) => createPatch(path, before ?? "", after ?? "")).join("");

export const taskLine = (task: TaskRecord, words: CliWords): string =>
  `${task.taskId}  ${words.statuses[task.status].padEnd(7)}  ${words.task(task)}: ${task.label}`;

/** A problem's cause and remedy, with what only the command line can add. */
export const explain = (problem: Problem, words: CliWords): string =>
  words.problem(problem) + (problem.code.startsWith("key-") ? `\n${words.hints.key}` : "");

/** Why a task has not completed, and the command that moves it on. Null if it has. */
export function obstacleTo(task: TaskRecord, { razor, words }: Session): string | null {
  const { status, reason, taskId } = task;
  const { hints } = words;
  if (status === "Waiting") {
    const { pause } = razor.queue.view();
    return pause && `${words.queuePaused(words.problem(pause))}\n${hints.resume()}`;
  }
  if (!reason || reason.code === "cancelled") return reason && words.problem(reason);
  let hint = reason.code === "paused-by-user" ? hints.resumeOne(taskId) : hints.resume();
  if (status === "Failed") hint = hints.retry(taskId);
  if (isHeld(task)) hint = hints.overlap(taskId);
  return `${explain(reason, words)}\n${hint}`;
}

/** Runs tasks to their end. At a terminal, a held task is put to the user there and then. */
export async function settle(
  session: Session,
  queued: readonly TaskRecord[],
): Promise<TaskRecord[]> {
  const { razor, terminal, words } = session;
  const postponed = new Set<string>();
  for (;;) {
    const tasks = await razor.log.settle(queued);
    const held = tasks.find((task) => isHeld(task) && !postponed.has(task.taskId));
    if (!held?.reason || !terminal.isInteractive) return tasks;
    terminal.say(diffOf((await razor.log.changesOf(held))?.files ?? []));
    const { later, mine, task } = words.questions.overlapChoices;
    const side = await terminal.choose(
      `${words.problem(held.reason)}\n${words.questions.overlap}`,
      [
        [null, later],
        ["user", mine],
        ["task", task],
      ] as const,
    );
    if (side) await razor.queue.resolve(held.taskId, side);
    else postponed.add(held.taskId);
  }
}

/** The report of a command that queued work: its tasks, and their notes as they now stand. */
export async function reportTasks(
  session: Session,
  queued: readonly TaskRecord[],
  existing: readonly NoteEntry[] = [],
): Promise<Report> {
  const { razor, words } = session;
  const tasks = await settle(session, queued);
  const index = await razor.notes.index();
  const written = [...new Set(tasks.flatMap((task) => index.withId(task.targetId)))];

  const lines = [
    ...tasks.map((task) => taskLine(task, words)),
    ...written.map(
      ({ path, node }) =>
        `${path} (${words.nodeType(node.nodeType)}, ${words.states[node.nodeState]})`,
    ),
    ...existing.flatMap((entry) => [
      words.existing(entry.path),
      ...(isNode(entry) && entry.node.nodeState === "Stub"
        ? [words.hints.generate(entry.path)]
        : []),
    ]),
  ];
  const writers = tasks.filter(
    (task) => task.undoPointer !== null && task.taskType !== "UndoExecution",
  );
  const [undoId, ...others] = new Set(writers.map((task) => task.parentTaskId ?? task.taskId));
  if (undoId && others.length === 0 && !session.options.dryRun)
    lines.push(words.hints.undo(undoId));

  const notes = [...new Set([...written, ...existing])].map(({ path, node }) => ({
    path,
    nodeId: node?.nodeId ?? null,
    nodeType: node?.nodeType ?? null,
    nodeState: node?.nodeState ?? null,
  }));
  return {
    json: { tasks, notes },
    lines: lines.length > 0 ? lines : [words.nothingToDo],
    failures: tasks.flatMap((task) => {
      const obstacle = obstacleTo(task, session);
      return obstacle === null ? [] : `${words.task(task)}: ${task.label}\n${obstacle}`;
    }),
  };
}
