import * as fs from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import type { OutsidePlace } from "../../core/commands/session";
import { otherVaultsOnDisk } from "../../core/ports/linked-files";
import { listFiles } from "./list-files.mts";
import { onDisk, unlessAbsent } from "./node-disk.mts";

const slashed = (path: string): string => path.split(sep).join("/");

function pathWithin(root: string, file: string): string | null {
  const path = relative(root, file);
  return isAbsolute(path) || path.split(sep)[0] === ".." ? null : slashed(path);
}

/** `ShellPaths.locate`. Whatever is in the vault, by its spelling or through links, is given as that. */
export function locateOnDisk(root: string, place: string): Promise<string | OutsidePlace | null> {
  return onDisk(place, () => {
    const real = unlessAbsent(() => fs.realpathSync.native(place));
    if (real === null) return null;
    const realRoot = fs.realpathSync.native(root);
    const inVault = pathWithin(root, place) ?? pathWithin(realRoot, real);
    if (inVault !== null) return inVault;

    const fileAt = (file: string): OutsidePlace["files"][number] => {
      const path = pathWithin(realRoot, fs.realpathSync.native(file));
      if (path !== null) return { path };
      const name = basename(file);
      const stats = fs.statSync(file);
      return {
        name,
        // A device or a pipe might never end.
        size: stats.isFile() ? stats.size : 0,
        bytes: () => onDisk(name, () => fs.readFileSync(file)),
        otherVaults: () =>
          otherVaultsOnDisk(fs.promises, realRoot, slashed(relative(realRoot, file))),
      };
    };
    const isFolder = fs.statSync(real).isDirectory();
    const files = isFolder
      ? listFiles(real)
          .files.sort()
          .map((path) => join(real, path))
      : [place];
    return { isFolder, files: files.map(fileAt) };
  });
}
