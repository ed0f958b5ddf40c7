import {
  normalizePath,
  TFile,
  type App,
  type CachedMetadata,
  type FileStats,
  type TAbstractFile,
} from "obsidian";
import { bytesIn } from "../../core/ports/bytes";
import { digestOrNull } from "../../core/ports/digest";
import type { OtherVault, Reach } from "../../core/ports/linked-files";
import { onProblem } from "../../core/ports/problem";
import {
  asFileError,
  assertNoteSize,
  assertVaultPath,
  folderOf,
  isNote,
  spellingAmong,
  type BytesEdit,
  type FileEdit,
  type FileStamp,
  type Properties,
  type Vault,
} from "../../core/ports/vault";
import { DesktopFiles } from "./desktop-files";
import { NoteReader } from "./note-reader";
import { listNames } from "./obsidian-data-files";
import type { OpenNote } from "./open-note";

const BOM = "\uFEFF";

const stampOf = (path: string, { ctime, mtime, size }: FileStats): FileStamp => ({
  path,
  createdAt: Math.round(ctime),
  modifiedAt: Math.round(mtime),
  size,
});

/** Leaves `process` without a write. Returning its text instead could drop a BOM. */
class ChangedMeanwhile extends Error {}

/** The open vault. Asks the disk what exists, since Obsidian's list of files trails other programs. */
export class ObsidianVault implements Vault {
  private readonly reader: NoteReader;
  private readonly desktop: DesktopFiles | null;
  /** Index entries whose file has changed since. Obsidian replaces an entry when it catches up. */
  private readonly outdated = new WeakSet<CachedMetadata>();

  constructor(private readonly app: App) {
    this.reader = new NoteReader(app);
    this.desktop = DesktopFiles.of(app.vault.adapter);
  }

  list(): Promise<string[]> {
    return Promise.resolve(this.app.vault.getFiles().map((file) => file.path));
  }

  /** Obsidian lists a link to a file as a file. */
  symlinks(): Promise<ReadonlyMap<string, string>> {
    return Promise.resolve(new Map());
  }

  /** A phone's apps make no links. */
  async reachOf(folder: string): Promise<Reach> {
    return (await this.desktop?.reachOf(folder)) ?? (() => Promise.resolve(false));
  }

  async folderId(folder: string): Promise<string | null> {
    return (await this.desktop?.folderId(folder)) ?? null;
  }

  async otherVaultsOf(path: string): Promise<OtherVault[]> {
    return (await this.desktop?.otherVaultsOf(path)) ?? [];
  }

  stamps(takes = isNote): Promise<FileStamp[]> {
    const files = this.app.vault.getFiles().filter(({ path }) => takes(path));
    return Promise.resolve(files.map(({ path, stat }) => stampOf(path, stat)));
  }

  stamp(path: string): Promise<FileStamp | null> {
    return this.at(path, async () => {
      const stats = await this.app.vault.adapter.stat(path);
      if (stats?.type === "folder") throw new Error("it is a folder, not a file");
      return stats && stampOf(path, stats);
    });
  }

  readBytes(path: string): Promise<Uint8Array | null> {
    const { adapter } = this.app.vault;
    return this.at(
      path,
      async () => (await this.stamp(path)) && new Uint8Array(await adapter.readBinary(path)),
    );
  }

  read(path: string): Promise<string | null> {
    return this.at(path, async () => {
      const note = await this.reader.read(path);
      if (!note) return null;
      const { text } = note;
      if (text !== note.onDisk) assertNoteSize(path, bytesIn(text));
      return text;
    });
  }

  swap({ path, before, after, mode }: FileEdit): Promise<"written" | "conflict"> {
    return this.at(path, async () => {
      const written =
        before === null
          ? await this.create(path, after, mode)
          : await this.change(path, before, after);
      return written ? "written" : "conflict";
    });
  }

  swapBytes({ path, before, bytes, mode }: BytesEdit): Promise<"written" | "conflict"> {
    const { vault } = this.app;
    const data = bytes && new Uint8Array(bytes).buffer;
    return this.at(path, async () => {
      if (before === null) return (await this.create(path, data, mode)) ? "written" : "conflict";
      if ((await digestOrNull(await this.readBytes(path))) !== before) return "conflict";
      await (data ? vault.adapter.writeBinary(path, data) : this.trash(path));
      return "written";
    });
  }

  spelling(path: string): Promise<string | null> {
    return this.at(path, async () =>
      spellingAmong(await listNames(this.app.vault.adapter, folderOf(path)), path),
    );
  }

  createFolder(path: string): Promise<void> {
    return this.at(path, async () => {
      if (await this.isFolder(path)) return;
      await this.assertCreatable(path);
      await this.app.vault.createFolder(path);
    });
  }

  removeEmptyFolder(path: string): Promise<void> {
    const { adapter } = this.app.vault;
    return this.at(path, async () => {
      if (!(await this.isFolder(path)) || (await listNames(adapter, path)).length > 0) return;
      // A file may arrive after that look. The removal then fails, and the folder stays.
      const removal = this.desktop?.removeEmptyFolder(path) ?? adapter.rmdir(path, false);
      await removal.catch(() => undefined);
    });
  }

  mode(path: string): Promise<number | undefined> {
    return this.at(path, async () =>
      this.desktop && (await this.app.vault.adapter.exists(path))
        ? this.desktop.mode(path)
        : undefined,
    );
  }

  setMode(path: string, mode: number): Promise<void> {
    return this.at(path, async () => {
      if (await this.app.vault.adapter.exists(path)) await this.desktop?.chmod(path, mode);
    });
  }

  indexedProperties(path: string): Properties | undefined {
    assertVaultPath(path);
    const entry = this.app.metadataCache.getCache(path);
    if (!entry || this.outdated.has(entry)) return undefined;
    // Broken YAML leaves a section but no properties, and only a read can say what is wrong.
    return entry.frontmatter ?? (entry.sections?.[0]?.type === "yaml" ? undefined : {});
  }

  watch(listener: (path: string) => void): () => void {
    const { vault, metadataCache, workspace } = this.app;
    const report = (file: TAbstractFile, path = file.path): void => {
      // While the app starts, every existing file is announced as created.
      if (file instanceof TFile && workspace.layoutReady) listener(path);
    };
    const vaultEvents = [
      vault.on("create", (file) => report(file)),
      vault.on("delete", (file) => report(file)),
      vault.on("modify", (file) => {
        this.markIndexOutdated(file.path);
        report(file);
      }),
      vault.on("rename", (file, oldPath) => {
        report(file, oldPath);
        report(file);
      }),
    ];
    const indexed = metadataCache.on("changed", (file) => report(file));
    return () => {
      for (const event of vaultEvents) vault.offref(event);
      metadataCache.offref(indexed);
    };
  }

  private at<T>(path: string, action: () => Promise<T>): Promise<T> {
    return asFileError(path, () => {
      assertVaultPath(path);
      return action();
    });
  }

  private async create(
    path: string,
    text: string | ArrayBuffer | null,
    mode?: number,
  ): Promise<boolean> {
    if ((await this.spelling(path)) !== null) return false;
    if (text === null) return true;
    await this.assertCreatable(path);
    try {
      if (this.desktop && mode !== undefined) await this.desktop.create(path, text, mode);
      else if (typeof text === "string") await this.app.vault.create(path, text);
      else await this.app.vault.createBinary(path, text);
      return true;
    } catch (error) {
      if (error instanceof Error && error.message.includes("already exists")) return false;
      throw error;
    }
  }

  private async change(path: string, before: string, after: string | null): Promise<boolean> {
    const note = await this.readToChange(path);
    if (!note) return false;
    const edited = after === null ? null : await note.edit(before, after);
    if (edited === "written") this.markIndexOutdated(path);
    if (edited) return edited === "written";
    const saved = (await note.save()) ? await this.readToChange(path) : note;
    if (saved?.onDisk !== before) return false;
    return after === null ? this.remove(path, saved) : this.replace(path, saved, after);
  }

  /** Null too for a note that is no longer text, or too large: it has changed. */
  private readToChange(path: string): Promise<OpenNote | null> {
    return this.reader.readToChange(path).catch(onProblem(null));
  }

  private async remove(path: string, note: OpenNote): Promise<boolean> {
    if (note.mayHoldTyping) return false;
    await this.trash(path);
    return true;
  }

  private async trash(path: string): Promise<void> {
    const { vault, fileManager } = this.app;
    const file = vault.getFileByPath(path);
    await (file ? fileManager.trashFile(file) : vault.adapter.remove(path));
  }

  /** Writes the file itself, and leaves it to any views to load it. */
  private async replace(path: string, note: OpenNote, after: string): Promise<boolean> {
    const before = note.onDisk;
    const restoreSelections = note.rememberSelections(after);
    const { vault } = this.app;
    const file = vault.getFileByPath(path);
    const exchange = (text: string): string => {
      if (text !== before && BOM + text !== before) throw new ChangedMeanwhile();
      if (note.text !== before) throw new ChangedMeanwhile();
      this.markIndexOutdated(path);
      return after;
    };
    try {
      await (file ? vault.process(file, exchange) : vault.adapter.process(path, exchange));
    } catch (error) {
      if (error instanceof ChangedMeanwhile) return false;
      throw error;
    }
    // A `process` that hides the BOM sees no change in its removal, and may skip the write.
    if (file && before === BOM + after) await vault.modify(file, after);
    if (note.isOpen && (await this.readToChange(path))?.isLoaded) restoreSelections();
    return true;
  }

  private async isFolder(path: string): Promise<boolean> {
    return path === "" || (await this.app.vault.adapter.stat(path))?.type === "folder";
  }

  /** Obsidian would make missing parents or respell the name, and undo would know of neither. */
  private async assertCreatable(path: string): Promise<void> {
    if (!(await this.isFolder(folderOf(path)))) throw new Error("its folder does not exist");
    if (normalizePath(path) !== path) throw new Error("Obsidian would spell this name differently");
  }

  private markIndexOutdated(path: string): void {
    const entry = this.app.metadataCache.getCache(path);
    if (entry) this.outdated.add(entry);
  }
}
