import * as z from "zod";
import { NODE_STATES } from "../notes/node-types";
import { isRecord } from "../ports/json";
import { ProblemError, type Problem } from "../ports/problem";
import { idSchema } from "../storage/ids";

export const PRIORITIES = ["high", "normal", "low"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const problemSchema = z.custom<Problem>(
  (value) => isRecord(value) && typeof value.code === "string",
);

export const taskRecordSchema = z.object({
  taskId: idSchema,
  taskType: z.string(),
  /** Tells apart the uses of one task type, such as promote and demote. */
  action: z.string().nullable(),
  /** The name of the note or concept, for people. */
  label: z.string(),
  /** Usually a `nodeId`. Tasks with one target never run together. */
  targetId: z.string(),
  /** The id of the task's group. */
  parentTaskId: idSchema.nullable(),
  status: z.enum([
    "Waiting",
    "Running",
    "Paused",
    "Completed",
    "Failed",
    "UndoPending",
    "Reverted",
  ]),
  /** Why the task is Paused or Failed, or is Waiting to try again. */
  reason: problemSchema.nullable(),
  priority: z.enum(PRIORITIES),
  /** The target's state when the task was queued or, once it has written, afterwards. */
  nodeState: z.enum(NODE_STATES).nullable(),
  payloadHash: z.string(),
  attempts: z.number(),
  /** The retry timer. */
  notBefore: z.iso.datetime().nullable(),
  createdAt: z.string(),
  startedAt: z.string().nullable(),
  completedAt: z.string().nullable(),
  /** The id of the task's snapshot. */
  undoPointer: idSchema.nullable(),
  /** The files that the task wrote. */
  paths: z.array(z.string()),
  /**
   * The files in which the user's later text stayed, so that the task was not carried out in full or,
   * if it is Reverted, not undone in full.
   */
  spared: z.array(z.string()).optional(),
  /** The server that was named for the run which queued it, in place of the usual provider. */
  server: z.string().optional(),
});

/** A task as users and scripts see it. */
export type TaskRecord = Readonly<z.infer<typeof taskRecordSchema>>;
export type TaskStatus = TaskRecord["status"];

export const queuedTaskSchema = z.object({
  record: taskRecordSchema,
  payload: z.unknown(),
  /** Runs even while the queue is paused. */
  runNow: z.boolean(),
  /** Someone waits for its answer, so it ends with their process and is never resumed. */
  transient: z.boolean().default(false),
  /** The user accepted the proposal in its journal. */
  approved: z.boolean(),
  /** The user's answer to an overlap. */
  prefer: z.enum(["user", "task"]).nullable(),
});

/** An unfinished task. Its `record` is replaced, never changed, so a view can compare by identity. */
export type QueuedTask = Omit<z.infer<typeof queuedTaskSchema>, "record"> & { record: TaskRecord };

export function update(task: QueuedTask, fields: Partial<TaskRecord>): void {
  task.record = { ...task.record, ...fields };
}

export const taskRequestSchema = z.object({
  taskType: z.string(),
  action: z.string().optional(),
  label: z.string(),
  targetId: z.string(),
  nodeState: z.enum(NODE_STATES).optional(),
  /** Two requests of one type with equal payloads are the same work. */
  payload: z.unknown(),
});

export type TaskRequest = Readonly<z.infer<typeof taskRequestSchema>>;

export const taskGroupSchema = z.object({
  groupId: idSchema,
  label: z.string(),
  childTaskIds: z.array(idSchema),
  /** How many tasks it began with. Each is followed by its sequels, one at a time. */
  chains: z.int().default(1),
  constraints: z.record(z.string(), z.union([z.string(), z.number()])),
});

/** For display, progress and undo. It does not affect scheduling. */
export type TaskGroup = z.infer<typeof taskGroupSchema>;

const LABELS_SHOWN = 3;

/** A new group, named after the first few things it works on. */
export function groupOf(
  members: readonly Readonly<{ label: string }>[],
  constraints: TaskGroup["constraints"] = {},
): Pick<TaskGroup, "label" | "constraints"> {
  const labels = [...new Set(members.map((member) => member.label))];
  const shown = labels.length > LABELS_SHOWN ? [...labels.slice(0, LABELS_SHOWN), "…"] : labels;
  return { label: shown.join(", "), constraints };
}

/** What the user asked for in one go: the task's group, or else the task. */
export const actionIdOf = ({ parentTaskId, taskId }: TaskRecord): string => parentTaskId ?? taskId;

export const needsReview = ({ status, reason }: TaskRecord): boolean =>
  status === "Paused" && reason?.code === "review-needed";

/** Its proposal loses text or changes code, so no default accepts it. */
export const needsPerson = ({ reason }: TaskRecord): boolean =>
  reason?.code === "review-needed" && (reason.loses || reason.changesCode === true);

/** The user has to choose whose text stays. */
export const needsChoice = ({ status, reason }: TaskRecord): boolean =>
  status === "Paused" && (reason?.code === "overlap" || reason?.code === "write-interrupted");

/** Its new body repeats a note that exists. */
export const repeatsNote = ({ status, reason }: TaskRecord): boolean =>
  status === "Paused" && reason?.code === "likely-duplicate";

/** The task whose body for this node waits for the user. */
export const heldBodyTask = (
  tasks: readonly TaskRecord[],
  nodeId: string | undefined,
): TaskRecord | undefined => tasks.find((task) => task.targetId === nodeId && repeatsNote(task));

/** Refuses to pay for a node's body while one waits for the user. */
export function assertNoHeldBody(tasks: readonly TaskRecord[], nodeId: string): void {
  const held = heldBodyTask(tasks, nodeId);
  if (held) throw new ProblemError({ code: "body-held", taskId: held.taskId, name: held.label });
}

/** A held task has written nothing, and waits for the user to decide on its proposal. */
export const isHeld = (task: TaskRecord): boolean =>
  needsReview(task) || needsChoice(task) || repeatsNote(task);

const LIFTED_BY_USER: readonly Problem["code"][] = [
  "budget-exceeded",
  "needs-repair",
  "count-not-kept",
  "rule-folder-missing",
  "rule-folder-replaced",
  "excluded-folder-gone",
  "excluded-match-moved",
  "excluded-files-unreadable",
];

/** A refusal of our own that the user can lift, so the task waits for them. */
export const stopsCalls = ({ code }: Problem): boolean => LIFTED_BY_USER.includes(code);

/** It has met something that the user did not ask for, and cannot go on without them. */
export const isStuck = ({ status, reason }: TaskRecord): boolean =>
  status === "Failed"
    ? reason?.code !== "cancelled"
    : reason !== null && (reason.code === "credit-exhausted" || stopsCalls(reason));

/** Paused, but neither by the user singly nor for the user to answer. */
export const resumesWithQueue = (task: TaskRecord): boolean =>
  task.status === "Paused" && !isHeld(task) && task.reason?.code !== "paused-by-user";
