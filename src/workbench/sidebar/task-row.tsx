import type { ComponentProps, VNode } from "preact";
import { isHeld, PRIORITIES, type TaskRecord, type TaskStatus } from "../../core/queue/task";
import { menuEntries } from "../actions";
import { TaskAccount } from "../budget/task-account";
import { Icon, IconButton } from "../controls";
import { TaskSummary } from "../job-summary";
import { openHeldTask } from "../review/open-held-task";
import { sidebarWords, useWords } from "../words";
import { useWorkbench, type MenuEntry, type Workbench } from "../workbench";

const STATUS_ICONS: Readonly<Record<TaskStatus, string>> = {
  Waiting: "clock",
  Running: "loader-2",
  Paused: "pause-circle",
  Completed: "check",
  Failed: "alert-circle",
  UndoPending: "loader-2",
  Reverted: "undo-2",
};

export interface TaskRowProps {
  readonly task: TaskRecord;
  /** Why it is not running, where its own record does not say. */
  readonly waitsFor?: string;
  /** Its menu's entries for reordering. */
  readonly moves?: readonly MenuEntry[];
  readonly item?: ComponentProps<"li">;
}

/** The reasons that a row's own status, or a message above it, has told already. */
const TOLD_ELSEWHERE = ["paused-by-user", "interrupted", "credit-exhausted", "budget-exceeded"];

/** One unfinished task, with the button that it most likely needs and a menu of the rest. */
export function TaskRow({ task, waitsFor, moves = [], item }: TaskRowProps): VNode {
  const workbench = useWorkbench();
  const { razor, words, shell } = workbench;
  const { queue: say } = useWords(sidebarWords);
  const { taskId, label, status, reason, priority, attempts } = task;
  const entries = ordersFor(workbench, task);
  const [first] = entries;
  const held = isHeld(task);

  const facts = [
    words.task(task),
    status === "Running" && attempts > 1 && say.attempt(attempts),
    !held && (waitsFor ?? words.statuses[status]),
    priority !== "normal" && status !== "Running" && say.priority(words.priorities[priority]),
  ];
  const explains = reason && status !== "Failed" && !TOLD_ELSEWHERE.includes(reason.code);
  const dialogEntry = (title: string, icon: string, content: VNode): MenuEntry => ({
    title,
    icon,
    run: () => shell.openDialog({ title: label, content: () => content }),
  });
  const menu = [...moves, ...entries];
  if (razor.modelTaskTypes.includes(task.taskType))
    menu.push(dialogEntry(say.whatIsSent, "send", <TaskSummary taskId={taskId} />));
  if (task.startedAt !== null)
    menu.push(
      dialogEntry(
        words.budget.report.explain,
        "list-tree",
        <TaskAccount id={taskId} label={label} />,
      ),
    );
  return (
    <li
      class="razor-item razor-task"
      data-status={held ? "Held" : status}
      data-task={taskId}
      {...item}
    >
      <Icon name={held ? "eye" : STATUS_ICONS[status]} spins={status === "Running"} />
      <div class="razor-grow">
        <div class="razor-clip" title={label}>
          {label}
        </div>
        <div class="razor-muted">{facts.filter(Boolean).join(" · ")}</div>
        {explains && <div class="razor-muted">{words.problem(reason)}</div>}
      </div>
      {held && (
        <button
          type="button"
          class="razor-small mod-cta"
          onClick={() => openHeldTask(workbench, task)}
        >
          {say.review}
        </button>
      )}
      {status === "Paused" && !held && first && (
        <IconButton icon="play" label={`${first.title}: ${label}`} onPress={first.run} />
      )}
      <IconButton
        icon="more-horizontal"
        label={say.actions(label)}
        onPress={(button) => shell.showMenu(button, menu)}
      />
    </li>
  );
}

/** Exactly the orders that the task's status allows, the likeliest first. */
function ordersFor(workbench: Workbench, task: TaskRecord): MenuEntry[] {
  const { razor, words } = workbench;
  const { queue } = razor;
  const messages = sidebarWords(words);
  const say = messages.queue;
  const ids = [task.taskId];
  const entry = menuEntries(workbench);

  const cancel = entry(messages.cancel, "x", () => queue.cancel(ids));
  const pause = entry(say.pause, "pause", () => queue.pause(ids));
  if (isHeld(task)) return [cancel];
  if (task.status === "Running") return [pause, cancel];
  if (task.status === "Failed")
    return [
      entry(say.retry, "rotate-cw", () => queue.resume(ids)),
      { ...cancel, title: say.dismiss },
    ];
  return [
    task.status === "Paused" ? entry(say.resume, "play", () => queue.resume(ids)) : pause,
    entry(say.runNow, "zap", () => queue.runNow(ids)),
    cancel,
    ...PRIORITIES.map((priority) => ({
      ...entry(say.priority(words.priorities[priority]), "flag", () =>
        queue.setPriority(ids, priority),
      ),
      checked: priority === task.priority,
    })),
  ];
}
