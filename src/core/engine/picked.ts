import { isInside } from "../ports/vault";
import { rolesIn, type NoteRole } from "./note-roles";
import type { Razor } from "./razor";

/** What the user picked in the file explorer, or typed. The empty folder is the whole vault. */
export type Picked = Readonly<{ notes: readonly string[]; folders: readonly string[] }>;

export interface PickedScope {
  readonly paths: readonly string[];
  readonly leftOut: readonly Readonly<{ path: string; reason: NoteRole }>[];
}

export const isUnder = (path: string, folder: string): boolean =>
  folder === "" || isInside(path, folder);

/** Every note that was picked by name, and the concepts that lie in the picked folders. */
export async function scopeOfPicked(
  razor: Razor,
  { notes = [], folders = [] }: Partial<Picked>,
): Promise<PickedScope> {
  const [index, roleOf] = [await razor.catalog.index(), await rolesIn(razor)];
  const paths = new Set(notes);
  const leftOut: PickedScope["leftOut"][number][] = [];
  for (const path of index.paths().sort()) {
    const holders = folders.filter((folder) => isUnder(path, folder));
    if (holders.length === 0 || paths.has(path)) continue;
    const reason = roleOf(path);
    // Proposed notes may well be concepts, and their folder may be one that the user writes in.
    const isWanted =
      (reason === "proposed" || reason === "filtered") &&
      holders.some((folder) => roleOf(`${folder}/`) === reason);
    if (reason === null || isWanted) paths.add(path);
    else leftOut.push({ path, reason });
  }
  return { paths: [...paths], leftOut };
}
