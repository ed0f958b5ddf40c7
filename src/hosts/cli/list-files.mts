import * as fs from "node:fs";
import { join, relative, sep } from "node:path";
import { joinPath, type FileStamp } from "../../core/ports/vault";
import { hasCode } from "./node-disk.mts";

const contains = (outer: string, inner: string): boolean =>
  join(inner, sep).startsWith(join(outer, sep));

/**
 * Every visible file under `root`, a real path. Like Obsidian, it follows a link to a folder only
 * when that folder overlaps none already listed, so a loop ends. A link to a file that is listed
 * anyway is only another name for it, and is given apart.
 */
export function listFiles(root: string): { files: string[]; symlinks: Map<string, string> } {
  const files: string[] = [];
  /** The path in the vault of each real folder that is listed with all beneath it. */
  const trees = new Map([[root, ""]]);
  const folders: string[] = [];
  const linkedFiles = new Map<string, string>();

  function follow(path: string): void {
    const target = fs.realpathSync.native(join(root, path));
    const stats = fs.statSync(target);
    if (stats.isFile()) linkedFiles.set(path, target);
    const overlaps = [...trees.keys()].some(
      (tree) => contains(tree, target) || contains(target, tree),
    );
    if (!stats.isDirectory() || overlaps) return;
    trees.set(target, path);
    folders.push(path);
  }

  function listedPathOf(target: string): string | undefined {
    const [tree, folder = ""] = [...trees].find(([tree]) => contains(tree, target)) ?? [];
    const parts = tree === undefined ? null : relative(tree, target).split(sep);
    return parts?.every((part) => !part.startsWith(".")) ? joinPath(folder, ...parts) : undefined;
  }

  function enter(folder: string): void {
    for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.name.startsWith(".")) continue;
      const path = joinPath(folder, entry.name);
      if (entry.isFile()) files.push(path);
      else if (entry.isDirectory()) folders.push(path);
      else if (entry.isSymbolicLink()) ifReachable(() => follow(path));
    }
  }

  enter("");
  for (const folder of folders) ifReachable(() => enter(folder));

  const symlinks = new Map<string, string>();
  const firstLinks = new Map<string, string>();
  for (const [path, target] of [...linkedFiles].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const listed = listedPathOf(target) ?? firstLinks.get(target);
    if (listed !== undefined) {
      symlinks.set(path, listed);
    } else {
      firstLinks.set(target, path);
      files.push(path);
    }
  }
  return { files, symlinks };
}

export function stampOf(path: string, stats: fs.Stats): FileStamp {
  const { birthtimeMs, mtimeMs, ctimeMs, size } = stats;
  // A program can put the modification time back, but not the time of that change.
  const modifiedAt = Math.round(Math.max(mtimeMs, ctimeMs));
  return { path, createdAt: Math.round(birthtimeMs), modifiedAt, size };
}

export function stampFiles(root: string, takes: (path: string) => boolean): FileStamp[] {
  const stamps: FileStamp[] = [];
  for (const path of listFiles(root).files.filter(takes))
    ifReachable(() => stamps.push(stampOf(path, fs.statSync(join(root, path)))));
  return stamps;
}

/** A broken link, or a folder that vanished or belongs to another user, stops no scan. */
function ifReachable(visit: () => void): void {
  try {
    visit();
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTDIR", "ELOOP", "EACCES", "EPERM")) throw error;
  }
}
