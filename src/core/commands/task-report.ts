import { citedShareOf, type CitedShare } from "../notes/cited-share";
import { isNode, type NoteEntry } from "../notes/note-index";
import { onProblem, type Problem } from "../ports/problem";
import { blocksWriting } from "../queue/proposal";
import type { Job } from "../queue/job";
import {
  actionIdOf,
  heldBodyTask,
  isHeld,
  needsReview,
  repeatsNote,
  type TaskRecord,
} from "../queue/task";
import { UNDO_EXECUTION } from "../queue/undo-task";
import type { CommandWords } from "../words/vocabulary";
import type { Report } from "./command";
import { answerHeld } from "./held-tasks";
import { runFlags } from "./run-profiles";
import type { Session } from "./session";
import { lockedLines, skippedIn, startJob } from "./start-job";

/** A command may take up a task that was waiting, which has an undo of its own. */
const UNDOS_HINTED = 3;

export const taskLine = (task: TaskRecord, words: CommandWords): string =>
  `${task.taskId}  ${words.statuses[task.status].padEnd(7)}  ${words.task(task)}: ${task.label}` +
  (task.spared ? ` (${words.spared(task.spared)})` : "");

/** A problem's cause and remedy, with what to type at a terminal. */
export const explain = (problem: Problem, words: CommandWords): string =>
  [
    words.problem(problem),
    ...(problem.code.startsWith("key-") ? [words.hints.key] : []),
    ...(problem.code === "locality-unknown" ? [words.hints.local] : []),
    ...(problem.code === "body-held" ? [words.hints.decide(problem.taskId)] : []),
    ...words.hint(problem),
  ].join("\n");

/** Commands to type, which are of use only in a shell. */
export const hinted = ({ shell }: Session, ...hints: string[]): string[] => (shell ? hints : []);

/** Why the queue is paused, and the command that resumes it. Empty while it runs. */
export function pauseLines(session: Session): string[] {
  const { razor, words } = session;
  const { pause } = razor.queue.view();
  if (!pause) return [];
  return [words.queuePaused(words.problem(pause)), ...hinted(session, words.hints.resume())];
}

/** Why a task has not completed, and the command that moves it on. Null if it has. */
export function obstacleTo(task: TaskRecord, session: Session): string | null {
  const { words, shell } = session;
  const { status, reason, taskId } = task;
  const { hints } = words;
  if (status === "Waiting") return pauseLines(session).join("\n") || null;
  if (!reason || reason.code === "cancelled" || !shell) return reason && words.problem(reason);
  let hint = reason.code === "paused-by-user" ? hints.resumeOne(taskId) : hints.resume();
  if (status === "Failed") hint = hints.retry(taskId);
  if (isHeld(task)) hint = (needsReview(task) ? hints.review : hints.overlap)(taskId);
  if (repeatsNote(task)) hint = hints.decide(taskId);
  const met = reason.code === "budget-exceeded" && reason.scope === "run" ? reason.unit : undefined;
  const flags = runFlags(session.options, met);
  hint += flags;
  if (reason.code === "review-needed" && blocksWriting(reason))
    hint += `\n${hints.toRecheck(taskId)}${flags}`;
  return `${explain(reason, words)}\n${hint}`;
}

/** The task's obstacle under its name, if it has one. */
export function failureOf(task: TaskRecord, session: Session): string[] {
  const obstacle = obstacleTo(task, session);
  return obstacle === null ? [] : [`${session.words.task(task)}: ${task.label}\n${obstacle}`];
}

/** Runs tasks to their end. A held task is put to the user there and then, where that is possible. */
export async function settle(
  session: Session,
  queued: readonly TaskRecord[],
): Promise<TaskRecord[]> {
  if (!session.waits) return session.razor.log.getAll(queued.map(({ taskId }) => taskId));
  const asked = new Set<string>();
  let awaited = queued;
  for (;;) {
    const tasks = await session.razor.log.settle(awaited);
    const question = ({ taskId, reason }: TaskRecord): string => `${taskId} ${reason?.code ?? ""}`;
    const held = tasks.find((task) => isHeld(task) && !asked.has(question(task)));
    // In the app, a held task waits in the sidebar for the user.
    if (!held || !session.shell) return tasks;
    asked.add(question(held));
    const instead = await answerHeld(session, held);
    if (instead.length > 0)
      awaited = [...awaited.filter(({ taskId }) => taskId !== held.taskId), ...instead];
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
  const wrote = tasks.filter((task) => task.undoPointer !== null);
  const isTold = session.shell !== null && !session.options.dryRun;
  if (wrote.length > 0 && isTold)
    await razor.gather("afterWrites", session, new Set(wrote.flatMap((task) => task.paths)));
  const index = await razor.catalog.index();
  const written = [
    ...new Set(tasks.flatMap((task) => index.at(task.targetId) ?? index.withId(task.targetId))),
  ];

  const shares = new Map<string, CitedShare>();
  for (const { path } of written) {
    const text = await razor.catalog.textAt(path).catch(onProblem(""));
    if (text.includes("[^")) shares.set(path, citedShareOf(text));
  }
  const describe = ({ path, node }: NoteEntry): string => {
    const share = shares.get(path);
    const facts = [
      ...(node ? [words.nodeType(node.nodeType), words.states[node.nodeState]] : []),
      ...(share?.cited ? [words.cited(share)] : []),
    ];
    return facts.length > 0 ? `${path} (${facts.join(", ")})` : path;
  };
  const toWrite = ({ path, node }: NoteEntry): string => {
    const held = heldBodyTask(razor.queue.view().tasks, node?.nodeId);
    return held ? words.hints.decide(held.taskId) : words.hints.generate(path);
  };

  const locked = skippedIn(session);
  const lines = [
    ...tasks.map((task) => taskLine(task, words)),
    ...written.map(describe),
    ...lockedLines(locked, words),
    ...existing.flatMap((entry) => [
      words.existing(entry.path),
      ...(isNode(entry) && entry.node.nodeState === "Stub" ? hinted(session, toWrite(entry)) : []),
    ]),
  ];
  const writers = wrote.filter((task) => task.taskType !== UNDO_EXECUTION);
  const undoIds = [...new Set(writers.map(actionIdOf))];
  if (undoIds.length <= UNDOS_HINTED && isTold) lines.push(...undoIds.map(words.hints.undo));
  if (tasks.length > 0 && isTold)
    lines.push(...(await razor.gather("reminders", session, tasks)).flat());

  const notes = [...new Set([...written, ...existing])].map(({ path, node }) => ({
    path,
    nodeId: node?.nodeId ?? null,
    nodeType: node?.nodeType ?? null,
    nodeState: node?.nodeState ?? null,
    ...(shares.get(path)?.cited && shares.get(path)),
  }));
  const ownIds = new Set(queued.filter((task) => !repeatsNote(task)).map((task) => task.taskId));
  return {
    json: { tasks, notes, ...(locked.length > 0 && { locked }) },
    lines: lines.length > 0 ? lines : [words.nothingToDo],
    // A member of the group that the user took out, or a body that they merged or discarded, is no failure.
    failures: tasks
      .filter(({ taskId, reason }) => reason?.code !== "cancelled" || ownIds.has(taskId))
      .flatMap((task) => failureOf(task, session)),
  };
}

/** Starts a job, sees it through and reports on it. */
export const runJob = async (session: Session, job: Job): Promise<Report> =>
  reportTasks(session, await startJob(session, job));
