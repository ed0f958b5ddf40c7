import * as z from "zod";
import { dayOf, idPrefix, isId } from "../storage/ids";
import type { Format, JsonStore } from "../storage/json-store";
import { traceSchema } from "../trace/trace-schema";
import { taskGroupSchema, taskRecordSchema, type TaskGroup, type TaskRecord } from "./task";

const entrySchema = z.object({
  record: taskRecordSchema,
  result: z.unknown(),
  trace: traceSchema,
});

export type HistoryEntry = Readonly<z.infer<typeof entrySchema>>;

const entryFormat: Format<HistoryEntry> = { name: "history", version: 1, schema: entrySchema };
const groupFormat: Format<TaskGroup> = { name: "group", version: 1, schema: taskGroupSchema };

const FOLDER = "data/history";
const pathOf = (id: string): string => `${FOLDER}/${dayOf(id)}/${id}.json`;

/** Finished tasks and groups, a file each and a folder a day: finishing one reads no others. */
export class History {
  private readonly listeners = new Set<(task: TaskRecord) => void>();

  constructor(private readonly store: JsonStore) {}

  /** Tells of each record that this process enters or amends. Returns the unsubscriber. */
  subscribe(listener: (task: TaskRecord) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async find(taskId: string): Promise<HistoryEntry | null> {
    return isKind("task", taskId) ? this.store.read(pathOf(taskId), entryFormat) : null;
  }

  async save(entry: HistoryEntry): Promise<void> {
    await this.store.write(pathOf(entry.record.taskId), entryFormat, entry);
    for (const listener of this.listeners) listener(entry.record);
  }

  async amend(taskId: string, fields: Partial<TaskRecord>): Promise<void> {
    const entry = await this.find(taskId);
    if (entry) await this.save({ ...entry, record: { ...entry.record, ...fields } });
  }

  async findGroup(groupId: string): Promise<TaskGroup | null> {
    return isKind("group", groupId) ? this.store.read(pathOf(groupId), groupFormat) : null;
  }

  saveGroup(group: TaskGroup): Promise<void> {
    return this.store.write(pathOf(group.groupId), groupFormat, group);
  }

  /** Newest first, read only as far as the caller goes. */
  async *entries(): AsyncGenerator<HistoryEntry> {
    for (const day of (await this.days()).reverse()) {
      for (const id of (await this.store.listIds(`${FOLDER}/${day}`)).reverse()) {
        const entry = await this.find(id);
        if (entry) yield entry;
      }
    }
  }

  /** Removes the tasks of the days before that of `time`, unless needed, and the groups that are left with none. */
  async prune(time: number, isNeeded: (task: TaskRecord) => Promise<boolean>): Promise<void> {
    const firstKept = dayOf(idPrefix("task", time));
    for (const day of (await this.days()).filter((one) => one < firstKept).reverse()) {
      // Tasks sort after groups.
      for (const id of (await this.store.listIds(`${FOLDER}/${day}`)).reverse()) {
        const [entry, group] = [await this.find(id), await this.findGroup(id)];
        const isKept = entry
          ? await isNeeded(entry.record)
          : await this.holdsAny(group?.childTaskIds ?? []);
        if (!isKept) await this.store.remove(pathOf(id));
      }
    }
  }

  private async holdsAny(ids: readonly string[]): Promise<boolean> {
    for (const id of ids) if ((await this.store.files.size(pathOf(id))) !== null) return true;
    return false;
  }

  private async days(): Promise<string[]> {
    return (await this.store.files.list(FOLDER)).filter((name) => /^\d{8}$/.test(name)).sort();
  }
}

const isKind = (kind: string, id: string): boolean => isId(id) && id.startsWith(`${kind}-`);
