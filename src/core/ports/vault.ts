import { LIMITS } from "./limits";
import type { OtherVault, Reach } from "./linked-files";
import { messageOf, ProblemError } from "./problem";

/**
 * One file's change. Null means absent, so an edit also creates and removes. Text stands for exact
 * bytes: it is strict UTF-8, with the BOM and line ends as they are on disk.
 */
export type FileEdit = Readonly<{
  path: string;
  before: string | null;
  after: string | null;
  /** The file's permission bits, where they matter. A task gives the most that it may have, and the writer settles them. */
  mode?: number;
  /** The bits that a changed file had, if they change too. */
  formerMode?: number;
  /** The rest of its change set can do without it, so it is left out if the file is no longer as `before`. */
  givesWay?: true;
  /** The file is no text. Each side is then the `digestOf` its bytes, which a `BinaryStore` keeps. */
  isBinary?: true;
}>;

/** A binary `FileEdit`, with the bytes that its `after` stands for. */
export type BytesEdit = Pick<FileEdit, "path" | "before" | "mode"> &
  Readonly<{ bytes: Uint8Array | null }>;

export type Properties = Readonly<Record<string, unknown>>;

/** Of a file as it is saved. Times are in whole milliseconds, and 0 where the disk does not say. `size` is in bytes. */
export type FileStamp = Readonly<{
  path: string;
  createdAt: number;
  modifiedAt: number;
  size: number;
}>;

/**
 * The user's files. Paths are relative to the vault, with forward slashes. Every method refuses a
 * path that fails `assertVaultPath`, and reports the disk's refusals as `file-error`.
 */
export interface Vault {
  /** True where a `swap` is never left half done. Elsewhere a death or a full disk may leave the start of `after`. */
  readonly writesWhole?: boolean;
  /** Every file outside hidden folders, in no particular order, and under one name only. */
  list(): Promise<string[]>;
  /** The symbolic links that `list` leaves out, each with the listed file that it leads to. */
  symlinks(): Promise<ReadonlyMap<string, string>>;
  /**
   * Tells which paths lead, through symbolic or hard links, to a file that `folder` holds or leads to.
   * Only a host that can see links has it.
   */
  reachOf?(folder: string): Promise<Reach>;
  /** Stays the same when a folder is renamed. Null where it is absent, or the disk cannot tell. */
  folderId?(folder: string): Promise<string | null>;
  /** The other vaults that hold this file on the disk. */
  otherVaultsOf?(path: string): Promise<OtherVault[]>;
  /** When each listed note, or each file that it `takes`, was created and last changed, and its size. Reads none. */
  stamps(takes?: (path: string) => boolean): Promise<FileStamp[]>;
  /** The same of one file. Null means absent. */
  stamp(path: string): Promise<FileStamp | null>;
  /**
   * The file as the user last left it, which includes typing that an editor has not saved yet. Saves
   * nothing. Null means absent. Throws `not-utf8` or `note-too-large` rather than return anything
   * inexact.
   */
  read(path: string): Promise<string | null>;
  /** Any file as it is saved. Null means absent. Ask `stamp` for its size first. */
  readBytes(path: string): Promise<Uint8Array | null>;
  /**
   * Writes only while the file still equals `edit.before`, except that an editor may hold newer text
   * in other lines: that stays, as if typed just after the write. The parent folder must exist.
   */
  swap(edit: FileEdit): Promise<"written" | "conflict">;
  /** The same for a file that is no text. */
  swapBytes(edit: BytesEdit): Promise<"written" | "conflict">;
  /**
   * How the last part of `path` is really spelt, when its folder holds a file or folder of that name
   * in any letter case or Unicode form: the whole path with that spelling, or null. An exact match wins.
   */
  spelling(path: string): Promise<string | null>;
  /** Creates one folder, if absent. Its parent must exist. */
  createFolder(path: string): Promise<void>;
  /** Removes a folder only if it exists and holds nothing at all, hidden files included. */
  removeEmptyFolder(path: string): Promise<void>;
  /** A file's permission bits. Undefined when it is absent, or the host has none. */
  mode?(path: string): Promise<number | undefined>;
  /** Sets them. A host that has `mode` has this too. */
  setMode?(path: string, mode: number): Promise<void>;
  /** Tidies what a `swap` of any of these, or of their inverses, left when it died. Only a host whose writes can leave anything has it. */
  sweep?(edits: readonly FileEdit[]): Promise<void>;
  /** A note's properties from the host's own index, to spare a read. Undefined when it has none. */
  indexedProperties(path: string): Properties | undefined;
  /** Reports each file that appears, changes or goes, where the host can tell. Returns the unsubscriber. */
  watch(listener: (path: string) => void): () => void;
}

/** Refuses paths that are absolute, climb out of the vault or enter a hidden folder. */
export function assertVaultPath(path: string): void {
  const escapes =
    /[\\\0]|^[a-z]:\//i.test(path) ||
    path.split("/").some((part) => part === "" || part.startsWith("."));
  if (escapes) throw new ProblemError({ code: "outside-vault", path });
}

/** Equal for two names that some file system, or Obsidian's link matching, treats as one. */
export const foldPath = (path: string): string => path.normalize("NFC").toLowerCase();

/** Whether `path` is `folder` or lies beneath it, in any letter case. */
export const isInside = (path: string, folder: string): boolean =>
  foldPath(`${path}/`).startsWith(foldPath(`${folder}/`));

/** The folder of a path; empty at the vault's root. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const isNote = (path: string): boolean => /\.md$/i.test(path);

export const isPdf = (path: string): boolean => /\.pdf$/i.test(path);

/** The files that can be searched, written from and cited. */
export const isNoteOrPdf = (path: string): boolean => isNote(path) || isPdf(path);

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const joinPath = (...parts: string[]): string => parts.filter(Boolean).join("/");

/** Answers `Vault.spelling`, given the names in the path's folder. */
export function spellingAmong(names: readonly string[], path: string): string | null {
  if (names.includes(fileNameOf(path))) return path;
  const folded = foldPath(fileNameOf(path));
  const name = names.find((candidate) => foldPath(candidate) === folded);
  return name === undefined ? null : joinPath(folderOf(path), name);
}

export function assertNoteSize(path: string, bytes: number): void {
  const { noteBytes: limitBytes } = LIMITS;
  if (bytes > limitBytes) throw new ProblemError({ code: "note-too-large", path, limitBytes });
}

/** Runs a host's file calls, and reports the disk's refusals as `file-error`. */
export async function asFileError<T>(path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof ProblemError) throw error;
    throw new ProblemError({ code: "file-error", path, detail: messageOf(error) });
  }
}

const exactUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Text that encodes back to the same bytes, or `not-utf8`. */
export function decodeExactly(path: string, bytes: ArrayBuffer | Uint8Array): string {
  try {
    return exactUtf8.decode(bytes);
  } catch {
    throw new ProblemError({ code: "not-utf8", path });
  }
}
