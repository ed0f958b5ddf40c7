import { Argument } from "commander";
import { ProblemError } from "../../../core/ports/problem";
import { MAX_CONCURRENCY } from "../../../core/queue/queue-state";
import {
  isHeld,
  needsChoice,
  PRIORITIES,
  type Priority,
  type TaskRecord,
} from "../../../core/queue/task";
import type { CommandTools, Report } from "../../../core/commands/command";
import {
  describeCheck,
  describeConflicts,
  describeReview,
  hunkNumbers,
} from "../../../core/commands/held-tasks";
import { choiceOption, oneOf, UsageError, wholeNumber } from "../options";
import type { Session } from "../session";
import { failureOf, obstacleTo, reportTasks, taskLine } from "../../../core/commands/task-report";

export function addQueueCommands({ program, words, action }: CommandTools): void {
  const { help } = words;
  const queue = program.command("queue").description(help.queue);
  const define = queue.command.bind(queue);
  /** An action that changes the queue, and then shows it. */
  const steer = <Arguments extends unknown[]>(
    change: (session: Session, ...given: Arguments) => Promise<void>,
  ): ((...given: Arguments) => Promise<void>) =>
    action(async (session, ...given: Arguments) => {
      await change(session, ...given);
      return listQueue(session);
    });

  define("list", { isDefault: true }).description(help.queueList).action(action(listQueue));
  define("run [task...]").description(help.queueRun).action(action(runQueue));
  define("retry [task...]").description(help.queueRetry).action(action(retry));
  define("cancel [task...]").description(help.queueCancel).action(steer(cancel));
  define("pause [task...]")
    .description(help.queuePause)
    .action(
      steer(async (session, ids: string[]) => {
        const { queue } = session.razor;
        await (ids.length === 0 ? queue.pauseAll() : queue.pause(idsOf(named(session, ids))));
      }),
    );
  define("priority")
    .description(help.queuePriority)
    .addArgument(
      new Argument("<priority>", PRIORITIES.join(", ")).argParser(oneOf(words, PRIORITIES)),
    )
    .argument("<task...>")
    .action(
      steer((session, priority: Priority, ids: string[]) =>
        session.razor.queue.setPriority(idsOf(named(session, ids)), priority),
      ),
    );
  define("move <task> [before]")
    .description(help.queueMove)
    .action(
      steer(({ razor }, id: string, before?: string) => razor.queue.move(id, before ?? null)),
    );
  define("concurrency")
    .description(help.queueConcurrency)
    .argument("<n>", `1-${MAX_CONCURRENCY}`, wholeNumber(words, MAX_CONCURRENCY))
    .action(steer(({ razor }, tasks: number) => razor.queue.setMaxConcurrency(tasks)));
  define("review <task>")
    .description(help.queueReview)
    .option("--accept <hunks>", help.accept, hunkNumbers(words))
    .action(action(review));
  define("resolve <task>")
    .description(help.queueResolve)
    .addOption(
      choiceOption(words, "--keep <side>", help.keep, ["mine", "task"]).makeOptionMandatory(),
    )
    .action(
      action(async (session, taskId: string, { keep }: { keep: string }) => {
        const { queue, log } = session.razor;
        await queue.resolve(taskId, keep === "mine" ? "user" : "task");
        return reportTasks(session, [await log.get(taskId)]);
      }),
    );
}

const idsOf = (tasks: readonly TaskRecord[]): string[] => tasks.map((task) => task.taskId);

/** The queued tasks that have these ids, or belong to groups that do. */
function named({ razor }: Session, ids: readonly string[]): TaskRecord[] {
  const { tasks } = razor.queue.view();
  return ids.flatMap((id) => {
    const found = tasks.filter((task) => task.taskId === id || task.parentTaskId === id);
    if (found.length === 0) throw new ProblemError({ code: "task-not-found", taskId: id });
    return found;
  });
}

function listQueue(session: Session): Report {
  const { razor, words } = session;
  const view = razor.queue.view();
  const lines = view.tasks.flatMap((task) => {
    const priority = task.priority === "normal" ? "" : ` (${words.priorities[task.priority]})`;
    const obstacle = task.status === "Waiting" ? null : obstacleTo(task, session);
    return [
      taskLine(task, words) + priority,
      ...(obstacle?.split("\n") ?? []).map((line) => `    ${line}`),
    ];
  });
  if (lines.length === 0) lines.push(words.queueEmpty);
  if (view.pause) lines.push(words.queuePaused(words.problem(view.pause)), words.hints.resume());
  return { json: view, lines: [...lines, words.concurrency(view.maxConcurrency)] };
}

async function runQueue(session: Session, ids: string[]): Promise<Report> {
  const { queue } = session.razor;
  if (ids.length === 0) {
    const report = await reportTasks(session, await queue.resumeAll());
    // Held tasks are not resumed, but a script must not take the queue for finished.
    const held = queue.view().tasks.filter(isHeld);
    const failures = [
      ...(report.failures ?? []),
      ...held.flatMap((task) => failureOf(task, session)),
    ];
    return { ...report, failures: [...new Set(failures)] };
  }
  const tasks = named(session, ids);
  await queue.runNow(idsOf(tasks));
  return reportTasks(session, tasks);
}

async function retry(session: Session, ids: string[]): Promise<Report> {
  const { queue } = session.razor;
  const failed = queue.view().tasks.filter((task) => task.status === "Failed");
  const tasks = ids.length === 0 ? failed : named(session, ids);
  await queue.resume(idsOf(tasks));
  return reportTasks(session, tasks);
}

async function cancel(session: Session, ids: string[]): Promise<void> {
  const { razor, terminal, words } = session;
  const tasks = ids.length === 0 ? razor.queue.view().tasks : named(session, ids);
  const asks = ids.length === 0 && tasks.length > 0;
  if (asks && !(await terminal.confirm(words.questions.cancelAll(tasks.length), true))) return;
  await razor.queue.cancel(idsOf(tasks));
}

async function review(
  session: Session,
  taskId: string,
  { accept }: { accept?: number[] | "all" },
): Promise<Report> {
  const { razor, terminal, words } = session;
  const overlapping = razor.queue
    .view()
    .tasks.find((task) => task.taskId === taskId && needsChoice(task));
  if (overlapping && accept === undefined) {
    if (terminal.isInteractive) return reportTasks(session, [overlapping]);
    const conflicts = await razor.queue.conflictsOf(taskId);
    return {
      json: { tasks: [overlapping], conflicts },
      lines: [...describeConflicts(conflicts, words), words.hints.overlap(taskId)],
    };
  }
  const proposal = await razor.reviews.open(taskId);
  if (accept !== undefined) {
    const beyond = accept !== "all" && accept.some((position) => position >= proposal.hunks.length);
    if (beyond) throw new UsageError(words.usage.wholeNumber(proposal.hunks.length));
    await razor.reviews.accept(taskId, accept === "all" ? undefined : accept);
  } else if (!terminal.isInteractive && !terminal.takesDefaults) {
    const { task, ...rest } = proposal;
    return {
      json: { tasks: [task], review: rest },
      lines: [
        ...describeReview(proposal, words),
        ...describeCheck(proposal, words),
        words.hints.review(taskId),
      ],
    };
  }
  return reportTasks(session, [proposal.task]);
}
