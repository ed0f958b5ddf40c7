import type { Razor } from "../../../core/engine/razor";
import type { NoteIndex } from "../../../core/notes/note-index";
import { groupBy } from "../../../core/ports/lists";
import { foldPath } from "../../../core/ports/vault";
import { quickHash } from "../../../core/similarity/hashes";
import type { FolderMarks } from "../ruling";
import type { Partners } from "./follow-notes";
import { EDITED_SHARE, NoteMarks } from "./note-marks";

const SAMPLES = 5;

export type FolderSighting = Readonly<{ folder: string; marks?: FolderMarks }>;

/** A path as the folder so many levels up, and a hash of the rest. */
function split(path: string, depth: number): { folder: string; place: number } {
  const parts = path.split("/");
  return {
    folder: parts.slice(0, -depth).join("/"),
    place: quickHash(foldPath(parts.slice(-depth).join("/"))),
  };
}

/** The sample goes by the hashes of the paths, so that it seldom changes as notes come and go. */
export async function folderMarksOf(razor: Razor, folder: string): Promise<FolderMarks> {
  const paths = folder === "" ? [] : (await razor.catalog.index()).pathsIn(folder);
  const placed = paths.map((path) => {
    const depth = path.split("/").length - folder.split("/").length;
    return { path, depth, place: split(path, depth).place };
  });
  const samples = [];
  for (const { path, ...where } of placed.sort((a, b) => a.place - b.place).slice(0, SAMPLES))
    samples.push({ ...(await razor.get(NoteMarks).of(path)), ...where });
  return { size: paths.length, samples };
}

/**
 * Where a folder is now, given how it was last seen and then how it was ruled on. Once it has no notes,
 * that is the folder with most of its sample. One that is much larger has only taken its notes in.
 */
export async function followFolder(
  razor: Razor,
  index: NoteIndex,
  seen: readonly FolderSighting[],
  partners: Partners,
  /** The rule's other folder, which may well hold the same texts. */
  other: string | null,
): Promise<string | null> {
  const standing = seen.find(({ folder }) => index.pathsIn(folder).length > 0);
  if (standing) return standing.folder;
  const { size = 0, samples = [] } = seen[0]?.marks ?? {};
  const votes: string[] = [];
  for (const sample of samples) {
    const folders = new Set<string>();
    for (const { path } of index.all()) {
      const { folder, place } = split(path, sample.depth);
      if (folder === "" || (place !== sample.place && !partners.has(path))) continue;
      if ((await razor.get(NoteMarks).resemblance(path, [sample])) >= EDITED_SHARE)
        folders.add(folder);
    }
    votes.push(...folders);
  }
  const [best] = [...groupBy(votes, String)]
    .filter(([, own]) => 2 * own.length >= samples.length)
    .filter(([folder]) => other === null || foldPath(folder) !== foldPath(other))
    .filter(([folder]) => index.pathsIn(folder).length <= 2 * size + SAMPLES)
    .sort(([, a], [, b]) => b.length - a.length);
  return best?.[0] ?? null;
}
