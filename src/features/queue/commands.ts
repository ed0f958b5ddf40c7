import * as z from "zod";
import type { Report } from "../../core/commands/command";
import { oneOf, textField, wholeNumber } from "../../core/commands/fields";
import type { Session } from "../../core/commands/session";
import {
  failureOf,
  obstacleTo,
  pauseLines,
  reportTasks,
  taskLine,
} from "../../core/commands/task-report";
import { ProblemError } from "../../core/ports/problem";
import { MAX_CONCURRENCY } from "../../core/queue/queue-state";
import { isHeld, PRIORITIES, resumesWithQueue, type TaskRecord } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import { PRODUCT_ICON } from "../../workbench/product-icon";
import { queueWords } from "./words";

const command = commandsWith(queueWords);

/** Ids of tasks or of groups. None means all that the command applies to. */
const anyTasks = z.array(textField("id")).default([]);

export const queueCommands = [
  command("queue", { defaultsTo: "list", hasNoPreview: true, bearsDamage: true }),
  command("queue list", {
    worksInInnerVault: true,
    inApp: { name: "queue" },
    run: (_, session) => listQueue(session),
    actions: {
      "open-sidebar": {
        on: "palette",
        icon: PRODUCT_ICON,
        run: ({ shell }) => shell.revealSidebar(),
      },
    },
  }),
  command("queue run", {
    input: { task: anyTasks },
    args: ["task"],
    inApp: { name: "resume" },
    async run({ task: ids }, session) {
      if (ids.length === 0) return resumeAll(session);
      const tasks = named(session, ids);
      await session.razor.queue.runNow(idsOf(tasks));
      return follow(session, tasks);
    },
    actions: {
      "resume-queue": {
        on: "palette",
        icon: "play",
        when({ razor }) {
          const { pause, tasks } = razor.queue.view();
          return pause !== null || tasks.some(resumesWithQueue);
        },
        run: ({ razor, shell, words }) =>
          razor.queue.resumeAll().then(() => shell.notify(queueWords(words).resumed)),
      },
    },
  }),
  command("queue retry", {
    input: { task: anyTasks },
    args: ["task"],
    inApp: { name: "retry", flags: { task: "task" }, required: ["task"] },
    async run({ task: ids }, session) {
      const { queue } = session.razor;
      const failed = queue.view().tasks.filter((task) => task.status === "Failed");
      const tasks = ids.length === 0 ? failed : named(session, ids);
      await queue.resume(idsOf(tasks));
      return follow(session, tasks);
    },
  }),
  command("queue cancel", {
    input: { task: anyTasks },
    args: ["task"],
    worksInInnerVault: true,
    inApp: { name: "cancel", flags: { task: "task" }, required: ["task"] },
    async run({ task: ids }, session) {
      const { razor, terminal, words } = session;
      const tasks = ids.length === 0 ? razor.queue.view().tasks : named(session, ids);
      const asks = ids.length === 0 && tasks.length > 0;
      if (!asks || (await terminal.confirm(queueWords(words).cancelAll(tasks.length), true)))
        await razor.queue.cancel(idsOf(tasks));
      return listQueue(session);
    },
  }),
  command("queue pause", {
    input: { task: anyTasks },
    args: ["task"],
    worksInInnerVault: true,
    inApp: { name: "pause" },
    async run({ task: ids }, session) {
      const { queue } = session.razor;
      await (ids.length === 0 ? queue.pauseAll() : queue.pause(idsOf(named(session, ids))));
      return listQueue(session);
    },
    actions: {
      "pause-queue": {
        on: "palette",
        icon: "pause",
        when: ({ razor }) => !razor.queue.view().pause,
        run: ({ razor, shell, words }) =>
          razor.queue.pauseAll().then(() => shell.notify(queueWords(words).paused)),
      },
    },
  }),
  command("queue priority", {
    input: { priority: oneOf(PRIORITIES), task: z.array(z.string()).min(1) },
    args: ["priority", "task"],
    async run({ priority, task: ids }, session) {
      await session.razor.queue.setPriority(idsOf(named(session, ids)), priority);
      return listQueue(session);
    },
  }),
  command("queue move", {
    input: { task: z.string(), before: z.string().optional() },
    args: ["task", "before"],
    run: ({ task, before = null }, session) =>
      session.razor.queue.move(task, before).then(() => listQueue(session)),
  }),
  command("queue concurrency", {
    input: { n: wholeNumber(MAX_CONCURRENCY) },
    args: ["n"],
    run: ({ n }, session) =>
      session.razor.queue.setMaxConcurrency(n).then(() => listQueue(session)),
  }),
];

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
  const say = queueWords(words);
  const view = razor.queue.view();
  const lines = view.tasks.flatMap((task) => {
    const priority = task.priority === "normal" ? "" : ` (${words.priorities[task.priority]})`;
    const obstacle = task.status === "Waiting" ? null : obstacleTo(task, session);
    return [
      taskLine(task, words) + priority,
      ...(obstacle?.split("\n") ?? []).map((line) => `    ${line}`),
    ];
  });
  if (lines.length === 0) lines.push(say.empty);
  lines.push(...pauseLines(session), say.concurrency(view.maxConcurrency));
  return { json: view, lines };
}

/** Sees resumed tasks through. Where the app goes on with them by itself, it shows the queue. */
const follow = async (session: Session, tasks: readonly TaskRecord[]): Promise<Report> =>
  session.waits ? reportTasks(session, tasks) : listQueue(session);

async function resumeAll(session: Session): Promise<Report> {
  const { queue } = session.razor;
  const report = await follow(session, await queue.resumeAll());
  if (!session.waits) return report;
  // Held tasks are not resumed, but a script must not take the queue for finished.
  const held = queue.view().tasks.filter(isHeld);
  const failures = [
    ...(report.failures ?? []),
    ...held.flatMap((task) => failureOf(task, session)),
  ];
  return { ...report, failures: [...new Set(failures)] };
}
