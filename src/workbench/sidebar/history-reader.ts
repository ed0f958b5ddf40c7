import { actionIdOf, type TaskRecord } from "../../core/queue/task";
import type { TaskLog } from "../../core/queue/task-log";

export const HISTORY_FILTERS = ["all", "changes", "undone", "failed"] as const;
export type HistoryFilter = (typeof HISTORY_FILTERS)[number];

export const FILTER_TESTS: Readonly<Record<HistoryFilter, (task: TaskRecord) => boolean>> = {
  all: () => true,
  changes: ({ undoPointer }) => undoPointer !== null,
  undone: ({ status }) => status === "Reverted",
  failed: ({ status, reason }) => status === "Failed" && reason?.code !== "cancelled",
};

/** A task, or the tasks of one group, newest first. */
export type HistoryItem = Readonly<{ id: string; tasks: readonly [TaskRecord, ...TaskRecord[]] }>;

export type HistoryPage = Readonly<{ items: readonly HistoryItem[]; hasOlder: boolean }>;

/** Reads each finished task once, and only as far back as a page needs. */
export class HistoryReader {
  private readonly known = new Map<string, TaskRecord>();
  private readonly unread: AsyncGenerator<TaskRecord>;
  private isExhausted = false;

  constructor(log: Pick<TaskLog, "finished">) {
    this.unread = log.finished();
  }

  /** Takes in a task that has finished or changed since. */
  learn(task: TaskRecord): void {
    this.known.set(task.taskId, task);
  }

  /** The newest `wanted` tasks that match, by group. Once `signal` aborts it reads no further. */
  async page(
    matches: (task: TaskRecord) => boolean,
    wanted: number,
    signal: AbortSignal,
  ): Promise<HistoryPage> {
    let found = [...this.known.values()].filter(matches).length;
    while (found <= wanted && !this.isExhausted && !signal.aborted) {
      const next = await this.unread.next();
      if (next.done) this.isExhausted = true;
      else if (!this.known.has(next.value.taskId)) {
        this.learn(next.value);
        if (matches(next.value)) found++;
      }
    }

    const tasks = [...this.known.values()]
      .filter(matches)
      .sort((a, b) => (a.taskId < b.taskId ? 1 : -1));
    const groups = new Map<string, [TaskRecord, ...TaskRecord[]]>();
    for (const task of tasks.slice(0, wanted)) {
      const id = actionIdOf(task);
      if (!groups.get(id)?.push(task)) groups.set(id, [task]);
    }
    const items = [...groups].map(([id, members]) => ({ id, tasks: members }));
    return { items, hasOlder: tasks.length > wanted };
  }
}
