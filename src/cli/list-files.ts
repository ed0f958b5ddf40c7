import * as fs from "node:fs";
import { join, sep } from "node:path";
import { joinPath } from "../ports/vault";
import { hasCode } from "./node-disk";

const contains = (outer: string, inner: string): boolean =>
  join(inner, sep).startsWith(join(outer, sep));

/**
 * Every visible file under `root`, a real path. Like Obsidian, it follows a link to a folder only
 * when that folder overlaps none already listed, so a loop ends.
 */
export function listFiles(root: string): string[] {
  const files: string[] = [];
  const trees = [root];
  const folders: string[] = [];

  function follow(path: string): void {
    const target = fs.realpathSync.native(join(root, path));
    const stats = fs.statSync(target);
    if (stats.isFile()) files.push(path);
    const overlaps = trees.some((tree) => contains(tree, target) || contains(target, tree));
    if (!stats.isDirectory() || overlaps) return;
    trees.push(target);
    folders.push(path);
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
  return files;
}

/** A broken link, or a folder that vanished or belongs to another user, stops no scan. */
function ifReachable(visit: () => void): void {
  try {
    visit();
  } catch (error) {
    if (!hasCode(error, "ENOENT", "ENOTDIR", "ELOOP", "EACCES", "EPERM")) throw error;
  }
}
