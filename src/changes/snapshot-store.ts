import * as z from "zod";
import { timestamp, type Clock } from "../ports/clock";
import { ProblemError } from "../ports/problem";
import { hashJson } from "../storage/hash";
import { idMaker, idPrefix, idSchema } from "../storage/ids";
import type { Format, JsonStore } from "../storage/json-store";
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
});

export type ChangeSnapshot = Readonly<z.infer<typeof snapshotSchema>>;

const snapshotFormat: Format<ChangeSnapshot> = {
  name: "snapshot",
  version: 2,
  schema: snapshotSchema,
};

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
    };
  }

  /** Resolves only once the snapshot has been read back whole. */
  async open(snapshot: ChangeSnapshot): Promise<void> {
    const path = pathIn(OPEN, snapshot.snapshotId);
    await this.store.write(path, snapshotFormat, snapshot);
    if (!(await this.readVerified(path))) throw new ProblemError({ code: "snapshot-missing" });
  }

  close(snapshotId: string): Promise<void> {
    return this.store.move(pathIn(OPEN, snapshotId), pathIn(CLOSED, snapshotId));
  }

  /** Drops an open snapshot whose changes are not in the vault. */
  abandon(snapshotId: string): Promise<void> {
    return this.store.remove(pathIn(OPEN, snapshotId));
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
