import {
  fileNameOf,
  folderOf,
  foldPath,
  isNote,
  joinPath,
  type FileEdit,
  type Vault,
} from "../ports/vault";
import type { BinaryStore } from "../storage/binary-store";
import { hashJson } from "../storage/hash";
import type { RecordStore } from "../storage/record-store";
import { sideAt } from "./binary-edits";
import type { ChangeSet, RecordEdit } from "./change-set";
import type { MergeRules } from "./merge-note";
import type { Overlap } from "./merge-text";
import { reconcile } from "./reconcile";
import { afterRenames, type LinkReach } from "./renamed-links";

export interface RebaseContext {
  readonly vault: Vault;
  readonly records: RecordStore;
  readonly binaries: BinaryStore;
  /** Where the note that had this text at `path` is now, if it was moved or renamed. */
  readonly follow: (path: string, text: string) => Promise<string | null>;
  readonly reach: LinkReach;
  /** Where the user's version of a file is kept when they choose the task's. */
  readonly archiveFolder: () => string;
}

/** Two texts for one place in a file or a record. */
export type Conflict = Overlap & Readonly<{ path: string }>;

export interface Rebased {
  /** Every `before` is what the vault held just now. */
  readonly changes: ChangeSet;
  /** The folders to create first, outermost first. */
  readonly missingFolders: readonly string[];
  /** Where the user's newer work and the task's meet. `changes` settles them by the preference. */
  readonly conflicts: readonly Conflict[];
  /** The files in which the user's text stays instead of some of the change. */
  readonly spared: readonly string[];
  readonly mergedFiles: number;
}

/** A last touch to a planned edit of a note, once it is fitted onto the newest text. */
export type Amend = (edit: FileEdit) => FileEdit;

/** Hashed only where the order of keys may be all that differs, since a change may hold thousands. */
export const sameRecord = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a ?? null) === JSON.stringify(b ?? null) ||
  (a !== null && b !== null && hashJson(a) === hashJson(b));

/** Fits a change set, planned some time ago, onto the vault as it is now. Writes nothing. */
export async function rebase(
  planned: ChangeSet,
  rules: MergeRules,
  context: RebaseContext,
  amend: Amend = (edit) => edit,
): Promise<Rebased> {
  const { prefer } = rules;
  const places = new Places(context.vault);
  const files: FileEdit[] = [];
  const records: RecordEdit[] = [];
  const conflicts: Conflict[] = [];
  const spared: string[] = [];
  const reached = new Set<string>();
  let mergedFiles = 0;
  let creationDeclined = false;

  for (const original of planned.files) {
    const { path, current } = await locate(original, places, reached, context);
    const isChangedNote = isNote(path) && current !== null && current !== original.before;
    // The other half of a move or a merge has the links as they were, so a removal still asks.
    const edit =
      isChangedNote && (original.after !== null || rules.sparesEdits)
        ? await afterRenames(original, { path, text: current }, context.reach)
        : original;
    if (edit.givesWay && current !== edit.before) continue;
    // Two spellings of one file: removing the old one would remove the new.
    if (reached.has(path)) {
      conflicts.push({ path, user: current ?? "", task: edit.after ?? "" });
      continue;
    }
    reached.add(path);
    const { after, overlaps, isPartial } = reconcile(edit, current, rules);
    for (const overlap of overlaps) conflicts.push({ path, ...overlap });
    if (isPartial) spared.push(path);
    creationDeclined ||= edit.before === null && after !== edit.after;
    // A move whose first half gave way to the user's file keeps its source.
    if (after === current || (after === null && creationDeclined)) continue;
    if (current !== edit.before) mergedFiles++;
    if (overlaps.length > 0 && prefer === "task" && current !== null) {
      const copy = await places.forCopy(context.archiveFolder(), fileNameOf(path));
      files.push({ path: copy, before: null, after: current, isBinary: edit.isBinary });
    }
    const place = current === null ? await places.forNew(path) : path;
    // A note that has changed since may hold other private text, so an undo does not open it up.
    const formerMode = after === edit.after ? edit.formerMode : undefined;
    const fitted = { ...edit, path: place, before: current, after, formerMode };
    files.push(edit.before === null ? fitted : amend(fitted));
  }

  const stored = await context.records.getMany(planned.records);
  for (const [index, edit] of planned.records.entries()) {
    const current = stored[index];
    if (sameRecord(current, edit.after)) continue;
    const overlapped = !sameRecord(current, edit.before);
    if (overlapped) {
      const [user, task] = [JSON.stringify(current), JSON.stringify(edit.after)];
      conflicts.push({ path: `${edit.collection}: ${edit.key}`, user, task });
    }
    if (!overlapped || prefer === "task") records.push({ ...edit, before: current });
  }

  return {
    changes: { files, records, emptiedFolders: planned.emptiedFolders },
    missingFolders: [...places.missingFolders.values()],
    conflicts,
    spared,
    mergedFiles,
  };
}

/** A note is not followed to a path that an earlier edit `reached`: that move is already made. */
async function locate(
  edit: FileEdit,
  places: Places,
  reached: ReadonlySet<string>,
  { vault, follow }: RebaseContext,
): Promise<{ path: string; current: string | null }> {
  if (edit.before === null) {
    const path = await places.existing(edit.path);
    const current = path === null ? null : await sideAt(vault, { ...edit, path });
    return { path: path ?? edit.path, current };
  }
  const current = await sideAt(vault, edit);
  const movedTo =
    current === edit.before || edit.isBinary ? null : await follow(edit.path, edit.before);
  return movedTo === null || reached.has(movedTo)
    ? { path: edit.path, current }
    : { path: movedTo, current: await vault.read(movedTo) };
}

/** Finds paths as the disk spells them, so that no file or folder gets a twin in another case. */
class Places {
  /** By folded path. */
  readonly missingFolders = new Map<string, string>();
  private readonly spellings = new Map<string, string | null>([["", ""]]);
  private readonly copies = new Set<string>();

  constructor(private readonly vault: Vault) {}

  async existing(path: string): Promise<string | null> {
    const known = this.spellings.get(path);
    if (known !== undefined) return known;
    const folder = await this.existing(folderOf(path));
    const found =
      folder === null ? null : await this.vault.spelling(joinPath(folder, fileNameOf(path)));
    this.spellings.set(path, found);
    return found;
  }

  async forNew(path: string): Promise<string> {
    return joinPath(await this.folder(folderOf(path)), fileNameOf(path));
  }

  /** The suffix keeps the copy from capturing links to the note itself. */
  async forCopy(folder: string, fileName: string): Promise<string> {
    for (let number = 1; ; number++) {
      const path = joinPath(folder, fileName.replace(/(\.[^.]+)?$/, ` (copy ${number})$1`));
      if (this.copies.has(foldPath(path)) || (await this.existing(path)) !== null) continue;
      this.copies.add(foldPath(path));
      return this.forNew(path);
    }
  }

  private async folder(path: string): Promise<string> {
    const known = this.missingFolders.get(foldPath(path)) ?? (await this.existing(path));
    if (known !== null) return known;
    const missing = await this.forNew(path);
    this.missingFolders.set(foldPath(path), missing);
    return missing;
  }
}
