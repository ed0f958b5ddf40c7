import { bytesIn } from "../ports/bytes";
import { digestOrNull } from "../ports/digest";
import type { OtherVault, Reach } from "../ports/linked-files";
import { ProblemError, problemOf } from "../ports/problem";
import {
  folderOf,
  foldPath,
  isNote,
  type BytesEdit,
  type FileEdit,
  type FileStamp,
  type Properties,
  type Vault,
} from "../ports/vault";
import { sideAt } from "./binary-edits";

/** Reads through to another vault, and keeps every write in memory. A dry run works on one. */
export class OverlayVault implements Vault {
  /** For each path written: what the base held, and what the overlay holds. */
  private readonly edits = new Map<string, FileEdit>();
  /** What each binary edit leaves in its file. */
  private readonly binaries = new Map<string, Uint8Array | null>();
  /** Folders created (true) or removed (false) here. */
  private readonly folders = new Map<string, boolean>();

  constructor(private readonly base: Vault) {}

  /** The net effect of all writes. */
  changes(): FileEdit[] {
    return [...this.edits.values()].filter((edit) => edit.before !== edit.after);
  }

  async list(): Promise<string[]> {
    const paths = new Set([...(await this.base.list()), ...this.edits.keys()]);
    return [...paths].filter((path) => !this.isRemoved(path));
  }

  symlinks(): Promise<ReadonlyMap<string, string>> {
    return this.base.symlinks();
  }

  async reachOf(folder: string): Promise<Reach> {
    return (await this.base.reachOf?.(folder)) ?? (() => Promise.resolve(false));
  }

  async folderId(folder: string): Promise<string | null> {
    return (await this.base.folderId?.(folder)) ?? null;
  }

  async otherVaultsOf(path: string): Promise<OtherVault[]> {
    return (await this.base.otherVaultsOf?.(path)) ?? [];
  }

  async stamps(takes = isNote): Promise<FileStamp[]> {
    const stamps = new Map((await this.base.stamps(takes)).map((stamp) => [stamp.path, stamp]));
    for (const { path, after } of this.edits.values()) {
      const createdAt = stamps.get(path)?.createdAt ?? 0;
      const size = this.binaries.get(path)?.length ?? bytesIn(after ?? "");
      if (after === null || !takes(path)) stamps.delete(path);
      else stamps.set(path, { path, createdAt, modifiedAt: 0, size });
    }
    return [...stamps.values()];
  }

  async stamp(path: string): Promise<FileStamp | null> {
    if (!this.edits.has(path)) return this.base.stamp(path);
    return (await this.stamps((other) => other === path))[0] ?? null;
  }

  async readBytes(path: string): Promise<Uint8Array | null> {
    const edit = this.edits.get(path);
    if (!edit) return this.base.readBytes(path);
    if (edit.isBinary) return this.binaries.get(path)?.slice() ?? null;
    return edit.after === null ? null : new TextEncoder().encode(edit.after);
  }

  async read(path: string): Promise<string | null> {
    const edit = this.edits.get(path);
    if (edit?.isBinary && edit.after !== null) throw new ProblemError({ code: "not-utf8", path });
    return edit ? edit.after : this.base.read(path);
  }

  async swap(edit: FileEdit): Promise<"written" | "conflict"> {
    const { path, before, after, isBinary } = edit;
    const expected =
      before === null ? (await this.spelling(path)) === null : await this.holds(edit);
    if (expected && before === null && after !== null) await this.assertParentExists(path);
    const earlier = this.edits.get(path);
    if (!expected || (earlier && earlier.after !== before)) return "conflict";
    this.edits.set(path, {
      path,
      before: earlier ? earlier.before : before,
      after,
      ...(isBinary && { isBinary }),
    });
    return "written";
  }

  async swapBytes({ path, before, bytes }: BytesEdit): Promise<"written" | "conflict"> {
    const result = await this.swap({
      path,
      before,
      after: await digestOrNull(bytes),
      isBinary: true,
    });
    if (result === "written") this.binaries.set(path, bytes);
    return result;
  }

  async spelling(path: string): Promise<string | null> {
    const inBase = await this.base.spelling(path);
    const matches = [...this.edits.keys(), ...this.folders.keys(), ...(inBase ? [inBase] : [])]
      .filter((known) => foldPath(known) === foldPath(path))
      .filter((known) => !this.isRemoved(known));
    return matches.includes(path) ? path : (matches[0] ?? null);
  }

  async createFolder(path: string): Promise<void> {
    if ((await this.spelling(path)) !== path) {
      await this.assertParentExists(path);
      this.folders.set(path, true);
    } else if (await this.isFile(path)) {
      throw new ProblemError({ code: "file-error", path, detail: "it is a file, not a folder" });
    }
  }

  /** Only a folder made here: the overlay cannot see hidden files in the base's. */
  async removeEmptyFolder(path: string): Promise<void> {
    if ((await this.base.spelling(path)) !== null) return;
    const occupied = [...this.edits.keys(), ...this.folders.keys()].some(
      (known) => known.startsWith(`${path}/`) && !this.isRemoved(known),
    );
    if (!occupied) this.folders.set(path, false);
  }

  indexedProperties(path: string): Properties | undefined {
    return this.edits.has(path) ? undefined : this.base.indexedProperties(path);
  }

  watch(listener: (path: string) => void): () => void {
    return this.base.watch(listener);
  }

  /** A file that is no longer text, or has grown too large, has changed. */
  private holds(edit: FileEdit): Promise<boolean> {
    return sideAt(this, edit).then(
      (current) => current === edit.before,
      (error: unknown) => {
        if (["not-utf8", "note-too-large"].includes(problemOf(error).code)) return false;
        throw error;
      },
    );
  }

  /** Reading a folder is a `file-error`. */
  private isFile(path: string): Promise<boolean> {
    return this.read(path).then(
      (text) => text !== null,
      (error: unknown) => problemOf(error).code !== "file-error",
    );
  }

  private async assertParentExists(path: string): Promise<void> {
    const parent = folderOf(path);
    if (parent === "" || (await this.spelling(parent)) !== null) return;
    throw new ProblemError({ code: "file-error", path, detail: "its folder does not exist" });
  }

  private isRemoved(path: string): boolean {
    return this.edits.get(path)?.after === null || this.folders.get(path) === false;
  }
}
