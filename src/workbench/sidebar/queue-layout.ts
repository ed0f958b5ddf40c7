import type { Problem } from "../../core/ports/problem";
import { isHeld, type TaskGroup, type TaskRecord, type TaskStatus } from "../../core/queue/task";
import type { QueueView } from "../../core/queue/task-queue";

/** Tasks that stopped for one reason, and so have one fix. */
export type Stoppage = Readonly<{ problem: Problem; tasks: TaskRecord[] }>;

export type LiveGroup = Readonly<{ group: TaskGroup; tasks: TaskRecord[] }>;

/** The queue, sorted into what the user looks for. Each task is in one list, in running order. */
export interface QueueLayout {
  readonly held: readonly TaskRecord[];
  readonly failures: readonly Stoppage[];
  readonly running: readonly TaskRecord[];
  /** Waiting or paused. */
  readonly upNext: readonly TaskRecord[];
  /** Beside the lists: the groups of more than one note. */
  readonly groups: readonly LiveGroup[];
}

export function layOut({ tasks, groups }: QueueView): QueueLayout {
  const [held, running, upNext]: [TaskRecord[], TaskRecord[], TaskRecord[]] = [[], [], []];
  const failures = new Map<string, Stoppage>();
  const live = new Map<string | null, LiveGroup>(
    groups.filter(({ chains }) => chains > 1).map((group) => [group.groupId, { group, tasks: [] }]),
  );
  for (const task of tasks) {
    const { status, reason } = task;
    live.get(task.parentTaskId)?.tasks.push(task);
    if (status === "Failed" && reason) {
      const key = JSON.stringify(reason);
      const stoppage = failures.get(key) ?? { problem: reason, tasks: [] };
      failures.set(key, stoppage);
      stoppage.tasks.push(task);
    } else if (status === "Running") running.push(task);
    else (isHeld(task) ? held : upNext).push(task);
  }
  return { held, running, upNext, failures: [...failures.values()], groups: [...live.values()] };
}

type Tally = Readonly<Record<"running" | "waiting" | "paused" | "held" | "failed", number>>;

export function tallyOf({ tasks }: QueueView): Tally {
  const count = (wanted: TaskStatus): number =>
    tasks.filter(({ status }) => status === wanted).length;
  const held = tasks.filter(isHeld).length;
  const [running, waiting, failed] = [count("Running"), count("Waiting"), count("Failed")];
  return { running, waiting, paused: count("Paused") - held, held, failed };
}

export const idsOf = (tasks: readonly TaskRecord[]): string[] => tasks.map(({ taskId }) => taskId);
