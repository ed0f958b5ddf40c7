import * as z from "zod";
import type { ChangeSet } from "../changes/change-set";
import type { SnapshotStore } from "../changes/snapshot-store";
import { ProblemError } from "../ports/problem";
import type { TraceEvent } from "../trace/events";
import type { History } from "./history";
import { actionIdOf, type TaskGroup, type TaskRecord } from "./task";
import type { TaskQueue } from "./task-queue";
import { UNDO_EXECUTION, undoPayloadSchema, type UndoPayload } from "./undo-task";

const metSchema = z.object({ existingPaths: z.array(z.string()) });

/** Every task as it stands now, whether in the queue or the history. Reads only, and needs no lock. */
export class TaskLog {
  constructor(
    private readonly queue: TaskQueue,
    private readonly history: History,
    private readonly snapshots: SnapshotStore,
  ) {}

  async find(taskId: string): Promise<TaskRecord | undefined> {
    return (await this.getAll([taskId]))[0];
  }

  async get(taskId: string): Promise<TaskRecord> {
    const task = await this.find(taskId);
    if (!task) throw new ProblemError({ code: "task-not-found", taskId });
    return task;
  }

  async findGroup(groupId: string): Promise<TaskGroup | null> {
    const queued = this.queue.view().groups.find((group) => group.groupId === groupId);
    return queued ?? this.history.findGroup(groupId);
  }

  /** The task with this id, or all tasks of the group with it. */
  async tasksOf(id: string): Promise<TaskRecord[]> {
    const group = await this.findGroup(id);
    return group ? this.getAll(group.childTaskIds) : [await this.get(id)];
  }

  /** Waits until these tasks, and the others of their groups, are done or need the user. Returns them all. */
  async settle(tasks: readonly TaskRecord[]): Promise<TaskRecord[]> {
    const ids = new Set(tasks.map(actionIdOf));
    await this.queue.until((task) => ids.has(actionIdOf(task)));
    const taskIds: string[] = [];
    for (const id of ids) taskIds.push(...((await this.findGroup(id))?.childTaskIds ?? [id]));
    return this.getAll(taskIds);
  }

  /** Finished tasks, newest first, read only as far as the caller goes. */
  async *finished(): AsyncGenerator<TaskRecord> {
    const undoing = this.undoing();
    for await (const { record } of this.history.entries()) yield withUndoStatus(record, undoing);
  }

  /** Tells of each task that finishes, is undone or is restored here. Returns the unsubscriber. */
  onFinished(listener: (task: TaskRecord) => void): () => void {
    return this.history.subscribe(listener);
  }

  async resultOf(taskId: string): Promise<unknown> {
    return (await this.history.find(taskId))?.result;
  }

  /** The notes that a completed task found its concept to have, so that it wrote none. */
  async notesMetBy(taskId: string): Promise<string[]> {
    return metSchema.safeParse(await this.resultOf(taskId)).data?.existingPaths ?? [];
  }

  async traceOf(taskId: string): Promise<readonly TraceEvent[]> {
    return (await this.queue.traceOf(taskId)) ?? (await this.history.find(taskId))?.trace ?? [];
  }

  /** What a task wrote or, if it is held, wants to write. Null when that is not kept. */
  async changesOf(task: TaskRecord): Promise<ChangeSet | null> {
    if (task.undoPointer === null)
      return (await this.queue.proposalOf(task.taskId))?.changes ?? null;
    return (await this.snapshots.read(task.undoPointer))?.changes ?? null;
  }

  /** In bytes. Null when the task wrote nothing, was undone or is past the retention period. */
  async snapshotSize({ undoPointer }: TaskRecord): Promise<number | null> {
    return undoPointer === null ? null : this.snapshots.size(undoPointer);
  }

  /** The undos that are queued and may yet succeed. */
  pendingUndos(): UndoPayload[] {
    return this.queue
      .pendingPayloads(UNDO_EXECUTION)
      .map((payload) => undoPayloadSchema.parse(payload));
  }

  /** Ids that name no task are left out. */
  async getAll(taskIds: readonly string[]): Promise<TaskRecord[]> {
    const queued = new Map(this.queue.view().tasks.map((task) => [task.taskId, task]));
    const undoing = this.undoing();
    const tasks: TaskRecord[] = [];
    for (const taskId of taskIds) {
      const task = queued.get(taskId) ?? (await this.history.find(taskId))?.record;
      if (task) tasks.push(withUndoStatus(task, undoing));
    }
    return tasks;
  }

  private undoing(): Set<string> {
    return new Set(this.pendingUndos().map((undo) => undo.taskId));
  }
}

/** UndoPending is derived from the queue, not stored, so that no crash can leave a task stuck in it. */
const withUndoStatus = (task: TaskRecord, undoing: ReadonlySet<string>): TaskRecord =>
  undoing.has(task.taskId) ? { ...task, status: "UndoPending" } : task;
