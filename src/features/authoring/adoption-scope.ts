import { isInside } from "../../core/ports/vault";

/** Why a note is no concept. A `guide` is the map or the principles; a workflow `proposed` some, and Obsidian's settings `filtered` others. */
export type NonConcept =
  "template" | "archive" | "lesson" | "workflow" | "guide" | "proposed" | "filtered";

export type NonConcepts = (path: string) => NonConcept | null;

/** What the user picked. The empty folder is the whole vault. */
export type Picked = Readonly<{ notes?: readonly string[]; folders?: readonly string[] }>;

export interface AdoptionScope {
  readonly paths: readonly string[];
  readonly leftOut: readonly Readonly<{ path: string; reason: NonConcept }>[];
}

export const isUnder = (path: string, folder: string): boolean =>
  folder === "" || isInside(path, folder);

/** Every note that was picked by name, and the concepts among `all` that lie in the picked folders. */
export function scopeOf(
  { notes = [], folders = [] }: Picked,
  all: readonly string[],
  nonConcept: NonConcepts,
): AdoptionScope {
  const paths = new Set(notes);
  const leftOut: AdoptionScope["leftOut"][number][] = [];
  for (const path of [...all].sort()) {
    const holders = folders.filter((folder) => isUnder(path, folder));
    if (holders.length === 0 || paths.has(path)) continue;
    const reason = nonConcept(path);
    // Proposed notes may well be concepts, and their folder may be one that the user writes in.
    const isWanted =
      (reason === "proposed" || reason === "filtered") &&
      holders.some((folder) => nonConcept(`${folder}/`) === reason);
    if (reason === null || isWanted) paths.add(path);
    else leftOut.push({ path, reason });
  }
  return { paths: [...paths], leftOut };
}
