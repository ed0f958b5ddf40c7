import * as z from "zod";
import { UsageError, type Report } from "../../core/commands/command";
import { oneOf, positionsField } from "../../core/commands/fields";
import { diffOf } from "../../core/commands/layout";
import { describeCheck, describeConflicts, describeReview } from "../../core/commands/held-tasks";
import { runFlags } from "../../core/commands/run-profiles";
import type { Session } from "../../core/commands/session";
import { failureOf, reportTasks } from "../../core/commands/task-report";
import { isHeld, needsChoice, repeatsNote, type TaskRecord } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import { openHeldTask } from "../../workbench/review/open-held-task";
import type { Workbench } from "../../workbench/workbench";
import { queueWords } from "./words";

const command = commandsWith(queueWords);

function openFirstHeld(workbench: Workbench, tasks: readonly TaskRecord[]): void {
  const held = tasks.find(isHeld);
  if (held) openHeldTask(workbench, held);
}

/** The answers to a task that waits for the user. */
export const heldCommands = [
  command("queue review", {
    input: { task: z.string(), accept: positionsField.optional() },
    args: ["task"],
    run: ({ task, accept }, session) => review(session, task, accept),
    actions: {
      review: {
        on: "note",
        icon: "file-diff",
        rank: "urgent",
        inEditorMenu: true,
        when: ({ tasks }) => tasks.some(isHeld),
        run: (workbench, { status }) => openFirstHeld(workbench, status.tasks),
      },
      "review-next": {
        on: "palette",
        icon: "file-diff",
        when: ({ razor }) => razor.queue.view().tasks.some(isHeld),
        run: (workbench) => openFirstHeld(workbench, workbench.razor.queue.view().tasks),
      },
    },
  }),
  command("queue resolve", {
    input: { task: z.string(), keep: oneOf(["mine", "task"]) },
    args: ["task"],
    async run({ task, keep }, session) {
      const { queue, log } = session.razor;
      await queue.resolve(task, keep === "mine" ? "user" : "task");
      return reportTasks(session, [await log.get(task)]);
    },
  }),
];

async function review(
  session: Session,
  taskId: string,
  accept?: number[] | "all",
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
  const repeating = razor.queue
    .view()
    .tasks.find((task) => task.taskId === taskId && repeatsNote(task));
  if (repeating) {
    if (terminal.isInteractive || accept !== undefined) return reportTasks(session, [repeating]);
    const { files = [] } = (await razor.log.changesOf(repeating)) ?? {};
    return {
      json: { tasks: [repeating], files },
      lines: [diffOf(files), ...failureOf(repeating, session)],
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
        ...(await describeCheck(session, proposal)),
        words.hints.review(taskId) + runFlags(session.options),
      ],
    };
  }
  return reportTasks(session, [proposal.task]);
}
