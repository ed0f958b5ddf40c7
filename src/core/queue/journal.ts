import * as z from "zod";
import { timestamp, type Clock } from "../ports/clock";
import { coalesce } from "../storage/coalesce";
import { idSchema } from "../storage/ids";
import type { Format, JsonStore } from "../storage/json-store";
import type { TraceEntry, TraceEvent } from "../trace/events";
import { traceSchema } from "../trace/trace-schema";
import { queuedTaskSchema, type TaskRecord } from "./task";
import { taskOutcomeSchema } from "./task-handler";

const journalSchema = z.object({
  trace: traceSchema,
  /** Results of paid steps, by step. */
  replies: z.record(z.string(), z.unknown()),
  /** What the task last wanted written. */
  proposal: taskOutcomeSchema.nullable(),
  /** Set just before the proposal is written, with all that recovery needs to finish the task. */
  commit: z.object({ snapshotId: idSchema, task: queuedTaskSchema }).nullable(),
});

type JournalContents = z.infer<typeof journalSchema>;

const journalFormat: Format<JournalContents> = {
  name: "journal",
  version: 1,
  schema: journalSchema,
};

const FOLDER = "data/journals";
const pathOf = (taskId: string): string => `${FOLDER}/${taskId}.json`;

const eventOf = (taskId: string, sequence: number, at: string, entry: TraceEntry): TraceEvent => ({
  eventId: `${taskId}/${sequence}`,
  sequence,
  at,
  ...entry,
});

/** How every trace begins. */
export const queuedEvent = ({ taskId, taskType, priority, createdAt }: TaskRecord): TraceEvent =>
  eventOf(taskId, 0, createdAt, {
    type: "task_queued",
    severity: 1,
    payload: { taskType, priority },
  });

/** What an unfinished task has done so far. Kept apart so that `queue_state.json` stays small. */
export class Journal {
  readonly save: () => Promise<void>;

  constructor(
    private readonly taskId: string,
    readonly contents: JournalContents,
    store: JsonStore,
    private readonly clock: Clock,
  ) {
    this.save = coalesce(() => store.write(pathOf(taskId), journalFormat, contents));
  }

  /** Adds an event in memory; `save` stores it. */
  record(entry: TraceEntry): void {
    const { trace } = this.contents;
    trace.push(eventOf(this.taskId, trace.length, timestamp(this.clock), entry));
  }
}

export class Journals {
  constructor(
    private readonly store: JsonStore,
    private readonly clock: Clock,
  ) {}

  async find(taskId: string): Promise<Journal | null> {
    const contents = await this.store.read(pathOf(taskId), journalFormat);
    return contents && new Journal(taskId, contents, this.store, this.clock);
  }

  /** The task's journal, begun if it has none. */
  async open(task: TaskRecord): Promise<Journal> {
    const blank = { trace: [queuedEvent(task)], replies: {}, proposal: null, commit: null };
    return (
      (await this.find(task.taskId)) ?? new Journal(task.taskId, blank, this.store, this.clock)
    );
  }

  listIds(): Promise<string[]> {
    return this.store.listIds(FOLDER);
  }

  remove(taskId: string): Promise<void> {
    return this.store.remove(pathOf(taskId));
  }
}
