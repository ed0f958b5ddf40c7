import type { SnapshotStore } from "../changes/snapshot-store";
import { ProblemError } from "../ports/problem";
import { AT_ONCE } from "./job";
import { groupOf, type TaskRecord, type TaskRequest } from "./task";
import type { TaskLog } from "./task-log";
import type { TaskQueue } from "./task-queue";
import { undoPayloadSchema, undoRequest } from "./undo-task";

/** Chooses what an undo or a redo takes back, and queues it. */
export class Undo {
  constructor(
    private readonly queue: TaskQueue,
    private readonly log: TaskLog,
    private readonly snapshots: SnapshotStore,
  ) {}

  /**
   * Undoes a task, or a group newest first; with `targetId`, only the group's work on that note.
   * What was still to follow on their notes is cancelled.
   */
  async byId(id: string, targetId?: string): Promise<TaskRecord[]> {
    const members = async (): Promise<TaskRecord[]> =>
      (await this.log.tasksOf(id)).filter((task) => task.targetId === (targetId ?? task.targetId));
    await this.queue.recover();
    const named = await members();
    if (named[0]?.taskId === id) await this.assertUndoable(named[0]);
    await this.cancelSequels(named);

    const undoable: TaskRecord[] = [];
    for (const task of await members()) {
      if ((await this.log.snapshotSize(task)) !== null) undoable.push(task);
    }
    if (undoable.length === 0) throw new ProblemError({ code: "nothing-to-undo" });
    undoable.sort((a, b) => ((a.undoPointer ?? "") < (b.undoPointer ?? "") ? 1 : -1));
    return this.submit(undoable);
  }

  /** Undoes the task that wrote last. Undos are skipped. */
  async last(): Promise<TaskRecord[]> {
    for await (const task of this.undoable()) {
      if (task.action !== "undo") return this.byId(task.taskId);
    }
    throw new ProblemError({ code: "nothing-to-undo" });
  }

  /** Undoes every task that can be, newest first. Undos are skipped. */
  async all(): Promise<TaskRecord[]> {
    const tasks: TaskRecord[] = [];
    for await (const task of this.undoable()) if (task.action !== "undo") tasks.push(task);
    await this.cancelSequels(tasks);
    return this.submit(tasks);
  }

  /** Takes back the latest undo. */
  async redo(): Promise<TaskRecord[]> {
    for await (const task of this.undoable())
      if (task.action === "undo") return this.submit([task]);
    throw new ProblemError({ code: "nothing-to-redo" });
  }

  /** Tasks whose snapshot is kept, the latest writer first. A redo counts as the task it restored. */
  private async *undoable(): AsyncGenerator<TaskRecord> {
    await this.queue.recover();
    for (const snapshotId of (await this.snapshots.listIds()).reverse()) {
      const snapshot = await this.snapshots.read(snapshotId);
      const writer = snapshot && (await this.log.find(snapshot.taskId));
      if (writer?.undoPointer === snapshotId) yield await this.original(writer);
    }
  }

  private async original(task: TaskRecord): Promise<TaskRecord> {
    if (task.action !== "redo") return task;
    const { restoresTaskId } = undoPayloadSchema.parse(await this.log.resultOf(task.taskId));
    return (await this.log.find(restoresTaskId ?? task.taskId)) ?? task;
  }

  private async assertUndoable(task: TaskRecord): Promise<void> {
    if (task.undoPointer === null)
      throw new ProblemError({ code: "not-undoable", taskId: task.taskId });
    if ((await this.log.snapshotSize(task)) === null) {
      throw new ProblemError({ code: "snapshot-missing" });
    }
  }

  private async cancelSequels(tasks: readonly TaskRecord[]): Promise<void> {
    const chainOf = (task: TaskRecord): string =>
      `${task.parentTaskId ?? task.taskId} ${task.targetId}`;
    const chains = new Set(tasks.map(chainOf));
    const sequels = (): string[] =>
      this.queue
        .view()
        .tasks.filter((task) => chains.has(chainOf(task)))
        .map((task) => task.taskId);
    // A task that was too late to cancel may have queued another.
    for (let ids = sequels(); ids.length > 0; ids = sequels()) await this.queue.cancel(ids);
  }

  private async submit(tasks: readonly TaskRecord[]): Promise<TaskRecord[]> {
    const requests: TaskRequest[] = [];
    for (const named of tasks) {
      const task = await this.original(named);
      const undone = undoPayloadSchema.safeParse(await this.log.resultOf(task.taskId));
      requests.push(undoRequest(task, undone.data?.taskId ?? null));
    }
    const group = tasks.length > 1 ? groupOf(tasks) : undefined;
    return this.queue.submit(requests, { ...AT_ONCE, group });
  }
}
