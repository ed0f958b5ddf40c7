import PQueue from "p-queue";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import { assertVaultPath, decodeExactly, type FileEdit } from "../ports/vault";
import { cutShortBytes, holdBytes, sideAt, swapFile } from "./binary-edits";
import { invert, type ChangeSet } from "./change-set";
import { narrowMode, settleMode, withModes } from "./file-modes";
import type { Side } from "./merge-text";
import { rebase, sameRecord, type Amend, type Conflict, type RebaseContext } from "./rebase";
import type { ChangeSnapshot, SnapshotStore } from "./snapshot-store";

export interface Commit {
  readonly taskId: string;
  readonly changes: ChangeSet;
  /** The user's choice for overlaps. Null reports them instead. */
  readonly prefer: Side | null;
  readonly sparesEdits?: boolean;
  readonly amend?: Amend;
  /** Gives each fitted edit, with any others that it calls for. */
  readonly withRepairs?: (edit: FileEdit) => Promise<readonly FileEdit[]>;
  /** The last step before the snapshot is saved. Throwing stops the commit with nothing written. */
  readonly beforeWrite: (snapshot: ChangeSnapshot, spared: readonly string[]) => Promise<void>;
}

export type CommitResult =
  | Readonly<{ kind: "applied"; snapshot: ChangeSnapshot; mergedFiles: number }>
  /** Nothing was written. */
  | Readonly<{ kind: "overlap"; paths: readonly string[] }>
  | Torn;

/** Partly applied, and `paths` match neither side. The snapshot stays open until the caller has recorded that, since a closed one means success. */
export type Torn = Readonly<{ kind: "torn"; snapshot: ChangeSnapshot; paths: readonly string[] }>;

/** By path, the text that a write of ours left when it was cut short. */
type Fragments = ReadonlyMap<string, string>;

/** How often a commit starts over because the user saved a file between its read and its write. */
const RACE_ATTEMPTS = 3;

/** The only code that changes the vault. Applies one change set at a time, wholly or not at all. */
export class ChangeWriter {
  private readonly turns = new PQueue({ concurrency: 1 });
  /** A roll-back that the disk cut short. It is finished before anything else is written. */
  private owed: (() => Promise<unknown>) | null = null;

  constructor(
    private readonly snapshots: SnapshotStore,
    private readonly context: RebaseContext,
    /** Told of every file that may have changed. */
    private readonly onWrite: (path: string) => void,
  ) {}

  /** Where the changes meet the user's newer text just now. Writes nothing. */
  async conflictsOf(changes: ChangeSet, sparesEdits: boolean): Promise<readonly Conflict[]> {
    return (await rebase(changes, { prefer: "user", sparesEdits }, this.context)).conflicts;
  }

  commit(commit: Commit): Promise<CommitResult> {
    const {
      taskId,
      changes,
      prefer,
      sparesEdits = false,
      amend,
      withRepairs,
      beforeWrite,
    } = commit;
    const rules = { prefer: prefer ?? "user", sparesEdits };
    return this.turns.add(async () => {
      await this.owed?.();
      const planned = { ...changes, files: changes.files.map(writable) };
      for (let attempt = 1; ; attempt++) {
        const rebased = await rebase(planned, rules, this.context, amend);
        const paths = [...new Set(rebased.conflicts.map(({ path }) => path))];
        if (prefer === null && paths.length > 0) return { kind: "overlap", paths };
        const fitted = rebased.changes.files;
        const repaired = withRepairs ? (await Promise.all(fitted.map(withRepairs))).flat() : fitted;
        const files = await withModes(repaired, planned.files, this.context.vault);
        const snapshot = await this.snapshots.draft(
          taskId,
          { ...rebased.changes, files },
          rebased.missingFolders,
        );
        await holdBytes(this.context, files, snapshot.snapshotId);
        await beforeWrite(snapshot, rebased.spared);
        await this.snapshots.open(snapshot);
        const result = await this.apply(snapshot, rebased.mergedFiles);
        if (result.kind !== "overlap" || attempt === RACE_ATTEMPTS) return result;
      }
    });
  }

  /**
   * Settles snapshots that a dead process left open: one that was wholly applied is closed, and any
   * other is rolled back. Returns those that need the user.
   */
  recover(): Promise<Torn[]> {
    return this.turns.add(async () => {
      this.owed = null;
      const torn: Torn[] = [];
      for (const snapshot of (await this.snapshots.listOpen()).reverse()) {
        await this.context.vault.sweep?.(snapshot.changes.files);
        if (await this.isApplied(snapshot.changes)) {
          await this.finish(snapshot);
          continue;
        }
        const cut = await this.findCutShort(snapshot);
        const left = await this.rollBack(snapshot, snapshot.changes.files, cut);
        if (left) torn.push(left);
      }
      return torn;
    });
  }

  private async apply(snapshot: ChangeSnapshot, mergedFiles: number): Promise<CommitResult> {
    const { vault, records } = this.context;
    const touched: FileEdit[] = [];
    let raced: string | null = null;
    try {
      for (const folder of snapshot.createdFolders) await vault.createFolder(folder);
      for (const edit of snapshot.changes.files) {
        await this.markWriting(snapshot, edit);
        touched.push(edit);
        // Two names of one file: writing the first has written the second.
        if ((await this.swap(edit)) || (await this.isHardLinked(edit, touched))) continue;
        touched.pop();
        raced = edit.path;
        break;
      }
      if (raced === null) {
        await records.setMany(snapshot.changes.records);
        await this.finish(snapshot);
        return { kind: "applied", snapshot, mergedFiles };
      }
    } catch (error) {
      const torn = await this.rollBack(snapshot, touched, await this.leftBy(touched.at(-1)));
      if (torn) return torn;
      throw error;
    }
    return (
      (await this.rollBack(snapshot, touched, new Map())) ?? { kind: "overlap", paths: [raced] }
    );
  }

  private async isHardLinked(edit: FileEdit, written: readonly FileEdit[]): Promise<boolean> {
    const { path, before, after } = edit;
    const hasTwin = written.some(
      (other) => other.path !== path && other.before === before && other.after === after,
    );
    return hasTwin && before !== null && after !== null && (await this.readSide(edit)) === after;
  }

  private async finish({ snapshotId, changes }: ChangeSnapshot): Promise<void> {
    for (const edit of changes.files) await settleMode(edit, this.context.vault);
    for (const folder of changes.emptiedFolders) await this.context.vault.removeEmptyFolder(folder);
    await this.snapshots.close(snapshotId);
  }

  private async isApplied({ files, records }: ChangeSet): Promise<boolean> {
    for (const edit of files) if ((await this.readSide(edit)) !== edit.after) return false;
    const current = await this.context.records.getMany(records);
    return records.every(({ after }, index) => sameRecord(current[index], after));
  }

  /** What a write that failed just now has left of its own text. */
  private async leftBy(edit: FileEdit | undefined): Promise<Fragments> {
    if (!edit || this.context.vault.writesWhole) return new Map();
    if (edit.isBinary) return new Map(await this.binaryFragment(edit));
    const current = await this.readSide(edit);
    return new Map(isStartOf(edit.after, current) ? [[edit.path, current]] : []);
  }

  private async binaryFragment(edit: FileEdit): Promise<(readonly [string, string])[]> {
    const digest = await cutShortBytes(this.context, edit);
    return digest === null ? [] : [[edit.path, digest]];
  }

  /**
   * The user has had time to edit since the death, so a short note is taken for our own work only if
   * it was being written and breaks off within a line. Whichever text may be replaced gets a copy.
   */
  private async findCutShort(snapshot: ChangeSnapshot): Promise<Fragments> {
    const { snapshotId, changes } = snapshot;
    const suspects = new Set(await this.snapshots.mayBeCut(snapshot));
    const fragments = new Map<string, string>();
    for (const edit of changes.files.filter(({ path }) => suspects.has(path))) {
      const { path, before, after } = edit;
      const current = await this.readSide(edit);
      if (current === null || current === before || current === after) continue;
      if (edit.isBinary) {
        for (const [, digest] of await this.binaryFragment(edit)) fragments.set(path, digest);
        continue;
      }
      // A roll-back writes `before`, and may have died too.
      const wholes = [before ?? "", after ?? ""].filter((side) => isStartOf(side, current));
      if (current !== undefined && wholes.some((whole) => breaksOffInLine(whole, current))) {
        if (current !== "") await this.snapshots.keepCopy(snapshotId, path, current);
        fragments.set(path, current);
      } else if (before !== null && (current === undefined || wholes.length > 0)) {
        // The user decides. If this was our doing after all, the note's end must outlive the snapshot.
        await this.snapshots.keepCopy(snapshotId, path, before);
      }
    }
    return fragments;
  }

  /** Takes back whichever of `touched` were written. Returns null once the vault is as before. */
  private async rollBack(
    snapshot: ChangeSnapshot,
    touched: readonly FileEdit[],
    fragments: Fragments,
  ): Promise<Torn | null> {
    this.owed = () => this.rollBack(snapshot, touched, fragments);
    const { vault, records } = this.context;
    const inverse = invert({ ...snapshot.changes, files: touched }, snapshot.createdFolders);
    const paths: string[] = [];
    for (const edit of inverse.files) {
      const current = await this.readSide(edit);
      if (current === edit.after) continue;
      const isOurs =
        current !== undefined && (current === edit.before || current === fragments.get(edit.path));
      const restored = isOurs && (await this.restore({ ...edit, before: current }, snapshot));
      if (!restored) paths.push(edit.path);
    }
    for (const edit of invert(snapshot.changes, []).files)
      if (!paths.includes(edit.path)) await settleMode(edit, vault);
    const stored = await records.getMany(inverse.records);
    await records.setMany(
      inverse.records.filter(({ before }, index) => sameRecord(stored[index], before)),
    );
    if (paths.length === 0) {
      for (const folder of inverse.emptiedFolders) await vault.removeEmptyFolder(folder);
      await this.snapshots.abandon(snapshot.snapshotId);
    }
    this.owed = null;
    return paths.length > 0 ? { kind: "torn", snapshot, paths } : null;
  }

  /** Puts a file back, and first the folders that went with it. False if that cannot be done. */
  private async restore(edit: FileEdit, snapshot: ChangeSnapshot): Promise<boolean> {
    // A disk too full for the mark may still have room for the note.
    await this.markWriting(snapshot, edit).catch(() => undefined);
    const folders = snapshot.changes.emptiedFolders.filter((folder) =>
      edit.path.startsWith(`${folder}/`),
    );
    try {
      for (const folder of folders.reverse()) await this.context.vault.createFolder(folder);
      return await this.swap(edit);
    } catch {
      return false;
    }
  }

  private async markWriting({ snapshotId }: ChangeSnapshot, edit: FileEdit): Promise<void> {
    if (!this.context.vault.writesWhole) await this.snapshots.markWriting(snapshotId, edit.path);
  }

  private async swap(edit: FileEdit): Promise<boolean> {
    try {
      await narrowMode(edit, this.context.vault);
      return (await swapFile(this.context, edit)) === "written";
    } finally {
      this.onWrite(edit.path);
    }
  }

  /** Undefined, which matches no side of any edit, for a file torn in the middle of a character. */
  private readSide(edit: FileEdit): Promise<string | null | undefined> {
    return sideAt(this.context.vault, edit).catch(() => undefined);
  }
}

const isStartOf = (whole: string | null, text: string | null | undefined): text is string =>
  typeof text === "string" && whole?.startsWith(text) === true;

/** A write stops anywhere, and most often before its first byte. Deleting lines leaves whole ones. */
const breaksOffInLine = (whole: string, start: string): boolean =>
  start === "" || !/[\r\n]/.test(whole.slice(start.length - 1, start.length + 1));

/** Refuses what could not be read back, and gives `after` the form that the disk will return. */
function writable(edit: FileEdit): FileEdit {
  const { path, after } = edit;
  assertVaultPath(path);
  if (after === null) return edit;
  const bytes = new TextEncoder().encode(after);
  if (bytes.length > LIMITS.noteBytes) {
    throw new ProblemError({ code: "note-too-large", path, limitBytes: LIMITS.noteBytes });
  }
  return { ...edit, after: decodeExactly(path, bytes) };
}
