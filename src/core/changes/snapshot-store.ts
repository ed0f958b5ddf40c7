import * as z from "zod";
import { timestamp, type Clock } from "../ports/clock";
import { ProblemError } from "../ports/problem";
import { hashJson } from "../storage/hash";
import { idMaker, idPrefix, idSchema } from "../storage/ids";
import { DAMAGED_FOLDER, type Format, type JsonStore } from "../storage/json-store";
import { changeSetSchema, type ChangeSet } from "./change-set";

const snapshotSchema = z.object({
  snapshotId: idSchema,
  taskId: idSchema,
  targetPaths: z.array(z.string()),
  createdAt: z.string(),
  /** Relative to the plugin's folder. */
  storagePath: z.string(),
  /** Covers `changes` and `createdFolders`. */
  checksum: z.string(),
  /** Exactly what was written, with the text it replaced. */
  changes: changeSetSchema,
  createdFolders: z.array(z.string()).readonly(),
  /** Whether a file that can be cut short is marked before it is written. */
  marksWrites: z.boolean().optional(),
});

export type ChangeSnapshot = Readonly<z.infer<typeof snapshotSchema>>;

const snapshotFormat: Format<ChangeSnapshot> = {
  name: "snapshot",
  version: 1,
  schema: snapshotSchema,
};

const markFormat: Format<{ path: string }> = {
  name: "write-mark",
  version: 1,
  schema: z.object({ path: z.string() }),
};

const copyFormat: Format<{ path: string; text: string }> = {
  name: "note-copy",
  version: 1,
  schema: z.object({ path: z.string(), text: z.string() }),
};

const MARKS = "data/writing";
const CLOSED = "data/snapshots";
const OPEN = "data/snapshots/open";

const pathIn = (folder: string, snapshotId: string): string => `${folder}/${snapshotId}.json`;

/**
 * One file to a snapshot, never rewritten, so that a sync conflict can lose none. A snapshot is open
 * while its changes are being applied, and closed once they all are.
 */
export class SnapshotStore {
  private newId: (() => string) | undefined;

  constructor(
    private readonly store: JsonStore,
    private readonly clock: Clock,
  ) {}

  /** Describes a snapshot without saving it. */
  async draft(
    taskId: string,
    changes: ChangeSet,
    createdFolders: readonly string[],
  ): Promise<ChangeSnapshot> {
    // Undo goes by the order of these ids, so it must not rest on the clock alone.
    this.newId ??= idMaker("snapshot", this.clock, (await this.listIds()).at(-1));
    const snapshotId = this.newId();
    return {
      snapshotId,
      taskId,
      targetPaths: changes.files.map((edit) => edit.path),
      createdAt: timestamp(this.clock),
      storagePath: pathIn(CLOSED, snapshotId),
      checksum: hashJson([changes, createdFolders]),
      changes,
      createdFolders,
      marksWrites: true,
    };
  }

  /** Resolves only once the snapshot has been read back whole. */
  async open(snapshot: ChangeSnapshot): Promise<void> {
    const path = pathIn(OPEN, snapshot.snapshotId);
    await this.store.write(path, snapshotFormat, snapshot);
    if (!(await this.readVerified(path))) throw new ProblemError({ code: "snapshot-missing" });
  }

  /** Records which file of an open snapshot is written next. */
  markWriting(snapshotId: string, path: string): Promise<void> {
    return this.store.write(pathIn(MARKS, snapshotId), markFormat, { path });
  }

  /** The files that the death of this snapshot's process can have cut short. */
  async mayBeCut({ snapshotId, marksWrites, targetPaths }: ChangeSnapshot): Promise<string[]> {
    if (!marksWrites) return targetPaths;
    const mark = await this.store.read(pathIn(MARKS, snapshotId), markFormat);
    return mark ? [mark.path] : [];
  }

  /** Keeps a text of the note at `path` among the damaged files, which are reported and never expire. */
  keepCopy(snapshotId: string, path: string, text: string): Promise<void> {
    const name = `${snapshotId}-${hashJson([path, text]).slice(0, 8)}`;
    return this.store.write(pathIn(DAMAGED_FOLDER, name), copyFormat, { path, text });
  }

  async close(snapshotId: string): Promise<void> {
    await this.store.remove(pathIn(MARKS, snapshotId));
    await this.store.move(pathIn(OPEN, snapshotId), pathIn(CLOSED, snapshotId));
  }

  /** Drops an open snapshot whose changes are not in the vault. */
  async abandon(snapshotId: string): Promise<void> {
    await this.store.remove(pathIn(MARKS, snapshotId));
    await this.store.remove(pathIn(OPEN, snapshotId));
  }

  /** Oldest first. */
  async listOpen(): Promise<ChangeSnapshot[]> {
    const snapshots: ChangeSnapshot[] = [];
    for (const snapshotId of await this.store.listIds(OPEN)) {
      const snapshot = await this.readVerified(pathIn(OPEN, snapshotId));
      if (snapshot) snapshots.push(snapshot);
      else await this.abandon(snapshotId);
    }
    return snapshots;
  }

  /** A closed snapshot whose checksum holds, or null when it is gone. */
  read(snapshotId: string): Promise<ChangeSnapshot | null> {
    return this.readVerified(pathIn(CLOSED, snapshotId));
  }

  /** Closed snapshots, in the order in which they were applied. */
  listIds(): Promise<string[]> {
    return this.store.listIds(CLOSED);
  }

  /** Whether it is still there, open or closed. */
  async has(snapshotId: string): Promise<boolean> {
    const isOpen = (await this.store.files.size(pathIn(OPEN, snapshotId))) !== null;
    return isOpen || (await this.size(snapshotId)) !== null;
  }

  /** In bytes; null when the snapshot is gone. */
  size(snapshotId: string): Promise<number | null> {
    return this.store.files.size(pathIn(CLOSED, snapshotId));
  }

  remove(snapshotId: string): Promise<void> {
    return this.store.remove(pathIn(CLOSED, snapshotId));
  }

  async prune(before: number, needed: ReadonlySet<string>): Promise<void> {
    const oldestKept = idPrefix("snapshot", before);
    for (const snapshotId of await this.listIds()) {
      if (snapshotId < oldestKept && !needed.has(snapshotId)) await this.remove(snapshotId);
    }
  }

  private async readVerified(path: string): Promise<ChangeSnapshot | null> {
    const snapshot = await this.store.read(path, snapshotFormat);
    if (snapshot && snapshot.checksum !== hashJson([snapshot.changes, snapshot.createdFolders])) {
      throw await this.store.setAside(path, "checksum mismatch");
    }
    return snapshot;
  }
}
