import * as z from "zod";
import { timestamp, type Clock } from "../ports/clock";
import { ProblemError, type Problem } from "../ports/problem";
import { hashJson } from "../storage/hash";
import { idMaker } from "../storage/ids";
import type { Format } from "../storage/json-store";
import {
  PRIORITIES,
  problemSchema,
  queuedTaskSchema,
  taskGroupSchema,
  update,
  type Priority,
  type QueuedTask,
  type TaskGroup,
  type TaskRequest,
} from "./task";

export const MAX_CONCURRENCY = 64;
const DEFAULT_CONCURRENCY = 3;

const storedQueueSchema = z.object({
  maxConcurrency: z.int().min(1).max(MAX_CONCURRENCY),
  pause: problemSchema.nullable(),
  tasks: z.array(queuedTaskSchema),
  groups: z.array(taskGroupSchema),
});

type StoredQueue = z.infer<typeof storedQueueSchema>;

export const queueFormat: Format<StoredQueue> = {
  name: "queue",
  version: 1,
  schema: storedQueueSchema,
};

interface Placement {
  readonly priority: Priority;
  readonly groupId: string | null;
  readonly runNow: boolean;
  readonly server?: string;
}

export const hashRequest = ({
  taskType,
  payload,
}: Pick<TaskRequest, "taskType" | "payload">): string => hashJson([taskType, payload]);

const rank = (task: QueuedTask): number => PRIORITIES.indexOf(task.record.priority);

/** The unfinished tasks in the order they will run: by priority, then first in, first out. */
export class QueueState {
  maxConcurrency = DEFAULT_CONCURRENCY;
  /** Why nothing starts, if the queue is paused. */
  pause: Problem | null = null;
  readonly groups = new Map<string, TaskGroup>();
  private order: QueuedTask[] = [];
  private readonly byId = new Map<string, QueuedTask>();
  private readonly byHash = new Map<string, QueuedTask>();
  private readonly newTaskId: () => string;
  readonly newGroupId: () => string;

  constructor(
    private readonly clock: Clock,
    private readonly forcedConcurrency: number | undefined,
  ) {
    this.newTaskId = idMaker("task", clock);
    this.newGroupId = idMaker("group", clock);
  }

  get tasks(): readonly QueuedTask[] {
    return this.order;
  }

  /** How many tasks this process runs at once. */
  get concurrency(): number {
    return this.forcedConcurrency ?? this.maxConcurrency;
  }

  load(stored: StoredQueue | null): void {
    this.maxConcurrency = stored?.maxConcurrency ?? DEFAULT_CONCURRENCY;
    this.pause = stored?.pause ?? null;
    this.order = stored?.tasks ?? [];
    for (const index of [this.groups, this.byId, this.byHash]) index.clear();
    for (const group of stored?.groups ?? []) this.groups.set(group.groupId, group);
    for (const task of this.order) this.index(task);
  }

  toStored(): StoredQueue {
    const { maxConcurrency, pause, order: tasks } = this;
    return { maxConcurrency, pause, tasks, groups: [...this.groups.values()] };
  }

  find(taskId: string): QueuedTask | undefined {
    return this.byId.get(taskId);
  }

  get(taskId: string): QueuedTask {
    const task = this.find(taskId);
    if (!task) throw new ProblemError({ code: "task-not-found", taskId });
    return task;
  }

  findIdentical(payloadHash: string): QueuedTask | undefined {
    return this.byHash.get(payloadHash);
  }

  add(
    request: TaskRequest,
    { priority, groupId, runNow, server }: Placement,
    payloadHash = hashRequest(request),
  ): QueuedTask {
    const task: QueuedTask = {
      record: {
        taskId: this.newTaskId(),
        taskType: request.taskType,
        action: request.action ?? null,
        label: request.label,
        targetId: request.targetId,
        parentTaskId: groupId,
        status: "Waiting",
        reason: null,
        priority,
        nodeState: request.nodeState ?? null,
        payloadHash,
        attempts: 0,
        notBefore: null,
        createdAt: timestamp(this.clock),
        startedAt: null,
        completedAt: null,
        undoPointer: null,
        paths: [],
        ...(server !== undefined && { server }),
      },
      payload: request.payload,
      runNow,
      transient: false,
      approved: false,
      prefer: null,
    };
    this.index(task);
    this.placeLast(task);
    this.groupOf(task)?.childTaskIds.push(task.record.taskId);
    return task;
  }

  remove(task: QueuedTask): void {
    if (!this.byId.delete(task.record.taskId)) return;
    this.byHash.delete(task.record.payloadHash);
    this.unplace(task);
  }

  groupOf({ record }: QueuedTask): TaskGroup | undefined {
    return record.parentTaskId === null ? undefined : this.groups.get(record.parentTaskId);
  }

  /** The task goes to the back of its new priority. */
  setPriority(task: QueuedTask, priority: Priority): void {
    this.unplace(task);
    update(task, { priority });
    this.placeLast(task);
  }

  /** Puts the task just before `next`, or last, and gives it the priority of that place. */
  move(task: QueuedTask, next: QueuedTask | null): void {
    if (task === next) return;
    update(task, { priority: (next ?? this.order.at(-1) ?? task).record.priority });
    this.unplace(task);
    this.order.splice(next ? this.order.indexOf(next) : this.order.length, 0, task);
  }

  /** Puts tasks of one priority in this order, within the places that they hold. */
  arrange(tasks: readonly QueuedTask[]): void {
    const [movers, next] = [new Set(tasks), tasks.values()];
    this.order = this.order.map((task) => (movers.has(task) && next.next().value) || task);
  }

  /** Whether the task is running, or will without the user doing anything. */
  isActive({ record, runNow }: QueuedTask): boolean {
    return record.status === "Running" || (record.status === "Waiting" && (runNow || !this.pause));
  }

  /** Makes every active task wait for the user, as after a restart. */
  suspend(reason: Problem): void {
    for (const task of this.order) {
      if (this.isActive(task)) update(task, { status: "Paused", reason });
    }
  }

  /** Takes over from a process that has ended. */
  inherit(): void {
    for (const task of this.order.filter(({ transient }) => transient)) this.remove(task);
    this.suspend({ code: "interrupted" });
  }

  private index(task: QueuedTask): void {
    this.byId.set(task.record.taskId, task);
    this.byHash.set(task.record.payloadHash, task);
  }

  private placeLast(task: QueuedTask): void {
    const previous = this.order.findLastIndex((other) => rank(other) <= rank(task));
    this.order.splice(previous + 1, 0, task);
  }

  private unplace(task: QueuedTask): void {
    this.order.splice(this.order.indexOf(task), 1);
  }
}
