import * as fs from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ShellPaths } from "../../core/commands/session";
import { assertNoteSize, decodeExactly, isNote, isPdf } from "../../core/ports/vault";
import { locateOnDisk } from "./locate.mts";
import { NodeDataFiles } from "./node-data-files.mts";
import { onDisk } from "./node-disk.mts";
import type { VaultLocation } from "./vault-location.mts";

/**
 * The vault path of what the shell would mean by `typed`, with one of these endings. Null when nothing
 * lies there, unless `typed` can only be a path from the working folder.
 */
function fromShell(
  location: VaultLocation,
  typed: string,
  endings: readonly string[],
): string | null {
  const { root, workingDir } = location;
  const path = relative(root, resolve(workingDir, typed)).split(sep).join("/");
  const ending = endings.find((one) => fs.existsSync(join(root, path) + one));
  if (ending !== undefined && typed.trim() !== "") return path + ending.replace(sep, "");
  return workingDir !== root && /^\.\.?(?:[\\/]|$)/.test(typed) ? path : null;
}

/** A note given by a path from the working folder, as a vault path. A name stays as it is. */
function noteArgument(location: VaultLocation, reference: string): string {
  const isName = location.workingDir === location.root && !isAbsolute(reference);
  const endings = isNote(reference) ? [""] : isPdf(reference) ? ["", ".md"] : [".md"];
  return (isName ? null : fromShell(location, reference, endings)) ?? reference;
}

/** The text of a file that lies wherever the shell says. `typed` is its name in a message. */
const readText = (file: string, typed: string): Promise<string> =>
  onDisk(typed, () => {
    assertNoteSize(typed, fs.statSync(file).size);
    return decodeExactly(typed, fs.readFileSync(file));
  });

/** Paths as the user types them in the folder `cwd`. */
export const shellPathsAt = (location: VaultLocation, cwd: string): ShellPaths => ({
  vaultRoot: location.root,
  pluginDir: location.pluginDir,
  note: (typed) => noteArgument(location, typed),
  folder: (typed) => fromShell(location, typed, [sep]) ?? typed.replace(/^\.(\/|$)|\/+$/g, ""),
  onDisk: (...typed) => resolve(cwd, ...typed),
  isFile: (typed) => fs.statSync(resolve(cwd, typed), { throwIfNoEntry: false })?.isFile() === true,
  locate: (typed) => locateOnDisk(location.root, resolve(cwd, typed)),
  readText: (typed) => readText(resolve(cwd, typed), typed),
  openFolder: (typed) => new NodeDataFiles(resolve(cwd, typed)),
});
