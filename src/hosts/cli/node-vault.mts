import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { digestOrNull } from "../../core/ports/digest";
import {
  folderIdOnDisk,
  otherVaultsOnDisk,
  reachOnDisk,
  type OtherVault,
  type Reach,
} from "../../core/ports/linked-files";
import { ProblemError } from "../../core/ports/problem";
import {
  assertNoteSize,
  assertVaultPath,
  decodeExactly,
  isNote,
  spellingAmong,
  type BytesEdit,
  type FileEdit,
  type FileStamp,
  type Vault,
} from "../../core/ports/vault";
import { createFile, endRewrite, removeDrafts, replaceFile, rewriteFile } from "./file-writes.mts";
import { listFiles, stampFiles, stampOf } from "./list-files.mts";
import { hasCode, onDisk, unlessAbsent } from "./node-disk.mts";

/** A vault on disk. Reads follow symbolic links anywhere, as Obsidian's do; writes stay inside. */
export class NodeVault implements Vault {
  readonly writesWhole = true;
  private realRoot: string | undefined;

  constructor(private readonly rootDir: string) {}

  list(): Promise<string[]> {
    return onDisk(this.rootDir, () => listFiles(this.root).files);
  }

  symlinks(): Promise<ReadonlyMap<string, string>> {
    return onDisk(this.rootDir, () => listFiles(this.root).symlinks);
  }

  async reachOf(folder: string): Promise<Reach> {
    assertVaultPath(folder);
    return reachOnDisk(fs.promises, this.root, folder);
  }

  folderId(folder: string): Promise<string | null> {
    return folderIdOnDisk(fs.promises, join(this.root, folder));
  }

  otherVaultsOf(path: string): Promise<OtherVault[]> {
    return otherVaultsOnDisk(fs.promises, this.root, path);
  }

  stamps(takes = isNote): Promise<FileStamp[]> {
    return onDisk(this.rootDir, () => stampFiles(this.root, takes));
  }

  stamp(path: string): Promise<FileStamp | null> {
    return this.at(path, (file) => {
      const stats = statFile(file);
      return stats && stampOf(path, stats);
    });
  }

  readBytes(path: string): Promise<Uint8Array | null> {
    return this.at(path, (file) => statFile(file) && fs.readFileSync(file));
  }

  read(path: string): Promise<string | null> {
    return this.at(path, (file) => {
      const stats = statFile(file);
      if (!stats) return null;
      assertNoteSize(path, stats.size);
      return decodeExactly(path, fs.readFileSync(file));
    });
  }

  swap({ path, before, after, mode }: FileEdit): Promise<"written" | "conflict"> {
    return this.at(path, (file) => {
      const written =
        before === null
          ? this.create(path, file, after, mode)
          : this.change(path, file, Buffer.from(before), after);
      return written ? "written" : "conflict";
    });
  }

  async swapBytes({ path, before, bytes, mode }: BytesEdit): Promise<"written" | "conflict"> {
    const seen = before === null ? null : await this.readBytes(path);
    if ((await digestOrNull(seen)) !== before) return "conflict";
    const written = await this.at(path, (file) =>
      seen ? this.change(path, file, seen, bytes) : this.create(path, file, bytes, mode),
    );
    return written ? "written" : "conflict";
  }

  spelling(path: string): Promise<string | null> {
    return this.at(path, (file) => spellingOnDisk(path, file));
  }

  createFolder(path: string): Promise<void> {
    return this.at(path, (folder) => {
      if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
      this.resolveInside(path, dirname(folder));
      fs.mkdirSync(folder);
    });
  }

  removeEmptyFolder(path: string): Promise<void> {
    return this.at(path, (folder) => {
      try {
        this.resolveInside(path, dirname(folder));
        // Windows would remove a link to a folder, however full.
        if (fs.lstatSync(folder).isDirectory()) fs.rmdirSync(folder);
      } catch (error) {
        if (!hasCode(error, "ENOENT", "ENOTDIR", "ENOTEMPTY", "EEXIST")) throw error;
      }
    });
  }

  mode(path: string): Promise<number | undefined> {
    return this.at(path, (file) => unlessAbsent(() => fs.statSync(file).mode & 0o777) ?? undefined);
  }

  setMode(path: string, mode: number): Promise<void> {
    return this.at(path, (file) => {
      if (statFile(file)) fs.chmodSync(this.resolveInside(path, file), mode);
    });
  }

  async sweep(edits: readonly FileEdit[]): Promise<void> {
    const folders = new Set<string>();
    for (const { path, before, after } of edits) {
      await this.at(path, (file) => {
        const folder = this.findInside(dirname(file));
        const target = this.findInside(file);
        if (folder !== null) folders.add(folder);
        if (target === null || before === null || after === null) return;
        folders.add(dirname(target));
        endRewrite(target, [before, after]);
      });
    }
    for (const folder of folders) await onDisk(folder, () => removeDrafts(folder));
  }

  indexedProperties(path: string): undefined {
    assertVaultPath(path);
  }

  /** A command is too short-lived to watch. */
  watch(): () => void {
    return () => undefined;
  }

  private get root(): string {
    return (this.realRoot ??= fs.realpathSync.native(this.rootDir));
  }

  private at<T>(path: string, action: (file: string) => T): Promise<T> {
    return onDisk(path, () => {
      assertVaultPath(path);
      return action(join(this.root, path));
    });
  }

  private create(
    path: string,
    file: string,
    text: string | Uint8Array | null,
    mode?: number,
  ): boolean {
    if (spellingOnDisk(path, file) !== null) return false;
    if (text === null) return true;
    return createFile(join(this.resolveInside(path, dirname(file)), basename(file)), text, mode);
  }

  private change(
    path: string,
    file: string,
    expected: Uint8Array,
    after: string | Uint8Array | null,
  ): boolean {
    const stats = statFile(file);
    if (stats?.size !== expected.length) return false;
    const target = this.resolveInside(path, file);
    // Renaming and removing ask only the folder's permission, so ask the file's here.
    if ((stats.mode & 0o222) === 0) throw new Error("the file is read-only");
    fs.accessSync(target, fs.constants.W_OK);

    if (typeof after === "string") return rewriteFile(target, expected, after);
    this.resolveInside(path, dirname(file));
    if (!fs.readFileSync(target).equals(expected)) return false;
    if (after) replaceFile(target, after);
    else fs.unlinkSync(file);
    return true;
  }

  /** Where `location` really is. Refuses it when links lead out of the vault or into a hidden folder. */
  private resolveInside(path: string, location: string): string {
    const real = fs.realpathSync.native(location);
    if (!this.contains(real)) throw new ProblemError({ code: "outside-vault", path });
    return real;
  }

  /** Where `location` really is, or null if it is absent or no write may go there. */
  private findInside(location: string): string | null {
    const real = unlessAbsent(() => fs.realpathSync.native(location));
    return real !== null && this.contains(real) ? real : null;
  }

  private contains(real: string): boolean {
    const fromRoot = relative(this.root, real);
    return !isAbsolute(fromRoot) && !fromRoot.split(sep).some((part) => part.startsWith("."));
  }
}

function statFile(file: string): fs.Stats | null {
  const stats = unlessAbsent(() => fs.statSync(file));
  if (!stats || stats.isFile()) return stats;
  throw new Error(stats.isDirectory() ? "it is a folder, not a file" : "it is not a regular file");
}

const spellingOnDisk = (path: string, file: string): string | null =>
  spellingAmong(unlessAbsent(() => fs.readdirSync(dirname(file))) ?? [], path);
