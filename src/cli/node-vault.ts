import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { LIMITS } from "../ports/limits";
import { ProblemError } from "../ports/problem";
import {
  assertVaultPath,
  decodeExactly,
  fileNameOf,
  folderOf,
  foldPath,
  joinPath,
  type FileEdit,
  type FileStamp,
  type Vault,
} from "../ports/vault";
import { listFiles, stampNotes } from "./list-files";
import { hasCode, onDisk, unlessAbsent } from "./node-disk";

const DRAFT = /^\.cognitive-razor-[\da-f-]{36}\.tmp$/;

/** A vault on disk. Reads follow symbolic links anywhere, as Obsidian's do; writes stay inside. */
export class NodeVault implements Vault {
  private realRoot: string | undefined;

  constructor(private readonly rootDir: string) {}

  list(): Promise<string[]> {
    return onDisk(this.rootDir, () => listFiles(this.root).files);
  }

  symlinks(): Promise<ReadonlyMap<string, string>> {
    return onDisk(this.rootDir, () => listFiles(this.root).symlinks);
  }

  stamps(): Promise<FileStamp[]> {
    return onDisk(this.rootDir, () => stampNotes(this.root));
  }

  read(path: string): Promise<string | null> {
    return this.at(path, (file) => {
      const stats = statFile(file);
      if (!stats) return null;
      if (stats.size > LIMITS.noteBytes) {
        throw new ProblemError({ code: "note-too-large", path, limitBytes: LIMITS.noteBytes });
      }
      return decodeExactly(path, fs.readFileSync(file));
    });
  }

  swap({ path, before, after }: FileEdit): Promise<"written" | "conflict"> {
    return this.at(path, (file) => {
      const written =
        before === null ? this.create(path, file, after) : this.change(path, file, before, after);
      return written ? "written" : "conflict";
    });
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

  sweep(folder: string): Promise<void> {
    return onDisk(folder, () => {
      if (folder !== "") assertVaultPath(folder);
      const real = unlessAbsent(() => this.resolveInside(folder, join(this.root, folder)));
      if (real === null) return;
      for (const name of fs.readdirSync(real))
        if (DRAFT.test(name)) fs.unlinkSync(join(real, name));
    });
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

  private create(path: string, file: string, text: string | null): boolean {
    if (spellingOnDisk(path, file) !== null) return false;
    if (text === null) return true;
    return withDraft(this.resolveInside(path, dirname(file)), text, (draft) => {
      try {
        fs.linkSync(draft, file); // Unlike a rename, this cannot overwrite.
      } catch {
        // Either the name was just taken, or the disk has no hard links, as on FAT.
        if (fs.lstatSync(file, { throwIfNoEntry: false })) return false;
        fs.renameSync(draft, file);
      }
      return true;
    });
  }

  private change(path: string, file: string, before: string, after: string | null): boolean {
    const stats = statFile(file);
    const expected = Buffer.from(before);
    if (stats?.size !== expected.length) return false;
    const target = this.resolveInside(path, file);
    // Renaming and removing ask only the folder's permission, so ask the file's here.
    if ((stats.mode & 0o222) === 0) throw new Error("the file is read-only");
    fs.accessSync(target, fs.constants.W_OK);

    const isUnchanged = (): boolean => fs.readFileSync(target).equals(expected);
    if (after === null) {
      this.resolveInside(path, dirname(file));
      if (!isUnchanged()) return false;
      fs.unlinkSync(file);
      return true;
    }
    const replace = (draft: string): boolean => {
      fs.chmodSync(draft, stats.mode); // The umask may have narrowed it.
      if (!isUnchanged()) return false;
      fs.renameSync(draft, target);
      return true;
    };
    return withDraft(dirname(target), after, replace, stats.mode);
  }

  /** Where `location` really is. Refuses it when links lead out of the vault or into a hidden folder. */
  private resolveInside(path: string, location: string): string {
    const real = fs.realpathSync.native(location);
    const fromRoot = relative(this.root, real);
    if (isAbsolute(fromRoot) || fromRoot.split(sep).some((part) => part.startsWith("."))) {
      throw new ProblemError({ code: "outside-vault", path });
    }
    return real;
  }
}

function statFile(file: string): fs.Stats | null {
  const stats = unlessAbsent(() => fs.statSync(file));
  if (!stats || stats.isFile()) return stats;
  throw new Error(stats.isDirectory() ? "it is a folder, not a file" : "it is not a regular file");
}

function spellingOnDisk(path: string, file: string): string | null {
  const names = unlessAbsent(() => fs.readdirSync(dirname(file))) ?? [];
  if (names.includes(fileNameOf(path))) return path;
  const folded = foldPath(fileNameOf(path));
  const name = names.find((candidate) => foldPath(candidate) === folded);
  return name === undefined ? null : joinPath(folderOf(path), name);
}

/** Hands `publish` a whole, hidden copy of `text`, and removes whatever is left of it afterwards. */
function withDraft(
  folder: string,
  text: string,
  publish: (draft: string) => boolean,
  mode = 0o666,
): boolean {
  const draft = join(folder, `.cognitive-razor-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, text, { flag: "wx", mode });
    return publish(draft);
  } finally {
    unlessAbsent(() => fs.unlinkSync(draft));
  }
}
