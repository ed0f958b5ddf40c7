import type { SnapshotStore } from "../changes/snapshot-store";
import { ProblemError } from "../ports/problem";
import { timeOf } from "../storage/ids";
import { AT_ONCE } from "./job";
import { actionIdOf, groupOf, type TaskRecord, type TaskRequest } from "./task";
import type { TaskLog } from "./task-log";
import type { TaskQueue } from "./task-queue";
import { undoPayloadSchema, undoRequest } from "./undo-task";

/** Tells the tasks that are of one action and one note with any of these. */
function followsAnyOf(tasks: readonly TaskRecord[]): (task: TaskRecord) => boolean {
  const chainOf = (task: TaskRecord): string => `${actionIdOf(task)} ${task.targetId}`;
  const chains = new Set(tasks.map(chainOf));
  return (task) => chains.has(chainOf(task));
}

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
    const isWholeGroup = named[0]?.taskId !== id && targetId === undefined;
    await this.cancelQueued(
      isWholeGroup ? (task) => task.parentTaskId === id : followsAnyOf(named),
    );

    const undoable: TaskRecord[] = [];
    for (const task of await members()) {
      if ((await this.log.snapshotSize(task)) !== null) undoable.push(task);
    }
    if (undoable.length === 0) throw new ProblemError({ code: "nothing-to-undo" });
    undoable.sort((a, b) => ((a.undoPointer ?? "") < (b.undoPointer ?? "") ? 1 : -1));
    return this.submit(undoable);
  }

  /**
   * Undoes all that is left of the user's last action that wrote, and cancels the rest of it. An earlier
   * action does not become the last by writing on in the background. Undos are skipped.
   */
  async last(): Promise<TaskRecord[]> {
    let latest: { id: string; at: number } | null = null;
    let nextWroteAt = Infinity;
    for await (const { writer, wroteAt } of this.writers()) {
      const clockWasSetBack = wroteAt > nextWroteAt;
      // No task was asked for after it wrote. Where times cannot be compared, the order of writing decides.
      if (latest && (wroteAt <= latest.at || clockWasSetBack)) break;
      nextWroteAt = wroteAt;
      if (writer.action === "undo") continue;
      const at = await this.askedAt(writer);
      if (!latest || at > latest.at) latest = { id: actionIdOf(writer), at };
    }
    if (!latest) throw new ProblemError({ code: "nothing-to-undo" });
    return this.byId(latest.id);
  }

  /** Undoes every task that can be, newest first. Undos are skipped. */
  async all(): Promise<TaskRecord[]> {
    const tasks: TaskRecord[] = [];
    for await (const { writer } of this.writers()) {
      if (writer.action !== "undo") tasks.push(await this.original(writer));
    }
    await this.cancelQueued(followsAnyOf(tasks));
    return this.submit(tasks);
  }

  /** Takes back the whole of the latest undo. */
  async redo(): Promise<TaskRecord[]> {
    for await (const { writer } of this.writers()) {
      if (writer.action === "undo") return this.byId(actionIdOf(writer));
    }
    throw new ProblemError({ code: "nothing-to-redo" });
  }

  /** Tasks whose snapshot is kept, the latest writer first. */
  private async *writers(): AsyncGenerator<Readonly<{ writer: TaskRecord; wroteAt: number }>> {
    await this.queue.recover();
    for (const snapshotId of (await this.snapshots.listIds()).reverse()) {
      const snapshot = await this.snapshots.read(snapshotId);
      if (!snapshot) continue;
      const writer = await this.log.find(snapshot.taskId);
      if (writer?.undoPointer === snapshotId)
        yield { writer, wroteAt: Date.parse(snapshot.createdAt) };
    }
  }

  /** When the user last had a hand in a task: by starting its action, or by accepting or resuming it. */
  private async askedAt(task: TaskRecord): Promise<number> {
    const decision = (await this.log.traceOf(task.taskId)).findLast(
      (event) => event.type === "governance_decision" && event.payload.trigger === "USER",
    );
    return decision ? Date.parse(decision.at) : timeOf(actionIdOf(task));
  }

  /** A redo counts as the task that it restored. */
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

  private async cancelQueued(matches: (task: TaskRecord) => boolean): Promise<void> {
    const queued = (): string[] =>
      this.queue
        .view()
        .tasks.filter(matches)
        .map((task) => task.taskId);
    // A task that was too late to cancel may have queued another.
    for (let ids = queued(); ids.length > 0; ids = queued()) await this.queue.cancel(ids);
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
