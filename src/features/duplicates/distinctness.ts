import type { Razor } from "../../core/engine/razor";
import { lazy } from "../../core/ports/lazy";
import { append } from "../../core/ports/lists";
import { foldPath, isInside } from "../../core/ports/vault";
import type { Distinctness, ScoredPair } from "../../core/similarity/clusters";
import { hashJson } from "../../core/storage/hash";
import { memberOf, pathsOf } from "./members";
import { rulingSchema, type Ruling } from "./ruling";
import { folderMarksOf, followFolder, type FolderSighting } from "./rulings/follow-folder";
import { followNotes, type Moves, type Partners } from "./rulings/follow-notes";
import { NoteMarks } from "./rulings/note-marks";

/** Each ruling as the last scan found it, by the ruling's hash. So changes may add up to any size. */
const LAST_SEEN = "ruling_sightings";

type Pair = Pick<ScoredPair, "a" | "b">;

/** A ruling, and where each of its notes or folders is now. Null is gone. */
export type FollowedRuling = Readonly<{
  ruling: Ruling;
  lastSeen: Ruling;
  places: readonly (string | null)[];
}>;

export async function rulingOn(razor: Razor, paths: readonly string[]): Promise<Ruling> {
  const notes = [];
  for (const name of paths) {
    const note = await razor.catalog.find(name);
    notes.push({ ...memberOf(note), ...(await razor.get(NoteMarks).of(note.path)) });
  }
  return { notes };
}

export const rulingBetween = async (razor: Razor, a: string, b: string): Promise<Ruling> => ({
  folders: [a, b],
  marks: [await folderMarksOf(razor, a), await folderMarksOf(razor, b)],
});

/**
 * What has been both renamed and edited is sought among `pairs`. With null, for a quick answer about
 * the last scan's notes, a folder is taken to be where that scan found it.
 */
export async function followRulings(
  razor: Razor,
  pairs: readonly Pair[] | null,
  unwritten: readonly Ruling[] = [],
): Promise<FollowedRuling[]> {
  const rulings = [...Object.values(razor.settings.current.distinctRulings), ...unwritten];
  if (rulings.length === 0) return [];
  const partners = new Map<string, string[]>();
  for (const { a, b } of pairs ?? []) {
    append(partners, a, b);
    append(partners, b, a);
  }
  const stored = await razor.records.all(LAST_SEEN);
  const known = rulings.map((ruling) => ({
    ruling,
    lastSeen: rulingSchema.safeParse(stored.get(hashJson(ruling))).data ?? ruling,
  }));
  // To follow files takes a look at the whole vault, so it is done once, and not for a quick answer.
  const moves = lazy(() => {
    const versions = pairs ? known.flatMap((one) => [one.ruling, one.lastSeen]) : [];
    return razor.catalog.movesOf(
      versions.flatMap((one) => ("notes" in one ? pathsOf(one.notes) : [])),
    );
  });
  const followed: FollowedRuling[] = [];
  for (const { ruling, lastSeen } of known) {
    const places =
      pairs === null && "folders" in lastSeen
        ? lastSeen.folders
        : await placesOf(razor, [lastSeen, ruling], partners, moves);
    followed.push({ ruling, lastSeen, places });
  }
  return followed;
}

async function placesOf(
  razor: Razor,
  versions: readonly [Ruling, Ruling],
  partners: Partners,
  moves: Moves,
): Promise<(string | null)[]> {
  const index = await razor.catalog.index();
  const [, ruling] = versions;
  if ("notes" in ruling) {
    const sightings = ruling.notes.map((_, at) =>
      versions.flatMap((one) => ("notes" in one ? (one.notes[at] ?? []) : [])),
    );
    return followNotes(razor, index, sightings, partners, moves);
  }
  const side = (at: 0 | 1): FolderSighting[] =>
    versions.flatMap((one) =>
      "folders" in one ? { folder: one.folders[at], marks: one.marks?.[at] } : [],
    );
  const first = await followFolder(razor, index, side(0), partners, side(1)[0]?.folder ?? null);
  return [first, await followFolder(razor, index, side(1), partners, first)];
}

/** The ruling under the names that its notes or folders have now. */
export const asNamedNow = ({ lastSeen, places }: FollowedRuling): Ruling =>
  "notes" in lastSeen
    ? { notes: lastSeen.notes.map((note, at) => ({ ...note, path: places[at] ?? note.path })) }
    : {
        ...lastSeen,
        folders: [places[0] ?? lastSeen.folders[0], places[1] ?? lastSeen.folders[1]],
      };

/** Notes how each ruling stands. What is gone stays as it was last seen, since a sync may bring it back. */
export async function rememberSightings(
  razor: Razor,
  followed: readonly FollowedRuling[],
): Promise<void> {
  const stored = await razor.records.all(LAST_SEEN);
  const edits = new Map<string, Ruling | null>([...stored.keys()].map((key) => [key, null]));
  for (const one of followed) {
    const [key, now] = [hashJson(one.ruling), await sightingOf(razor, one)];
    if (hashJson(now) === hashJson(one.lastSeen)) edits.delete(key);
    else edits.set(key, now);
  }
  if (edits.size === 0) return;
  const records = [...edits].map(([key, after]) => ({ collection: LAST_SEEN, key, after }));
  await razor.queue.withVaultLock(() => razor.records.setMany(records));
}

async function sightingOf(razor: Razor, followed: FollowedRuling): Promise<Ruling> {
  const { lastSeen, places } = followed;
  if ("folders" in lastSeen) {
    const [a = null, b = null] = places;
    return a === null || b === null ? asNamedNow(followed) : rulingBetween(razor, a, b);
  }
  const notes = [];
  for (const [at, note] of lastSeen.notes.entries()) {
    const path = places[at];
    const marks = path ? await razor.get(NoteMarks).of(path) : null;
    // An excluded note has no print, and its new name is not recorded either.
    notes.push(path && marks?.print ? { ...note, path, ...marks } : note);
  }
  return { notes };
}

type Folders = readonly [string, string];

/** An empty folder is the whole vault. Where one folder holds the other, a note belongs to the inner. */
const sideOf = (path: string, [x, y]: Folders): string | undefined =>
  (x.length < y.length ? [y, x] : [x, y]).find((folder) => folder === "" || isInside(path, folder));

function areApart(a: string, b: string, folders: Folders): boolean {
  const [one, other] = [sideOf(a, folders), sideOf(b, folders)];
  const isOneFolder = foldPath(folders[0]) === foldPath(folders[1]);
  return one !== undefined && other !== undefined && (one !== other || isOneFolder);
}

export function distinctnessIn(followed: readonly FollowedRuling[]): Distinctness {
  const ruledWith = new Map<string, Set<string | null>[]>();
  const folderRules: Folders[] = [];
  for (const one of followed) {
    const [named, paths] = [asNamedNow(one), new Set(one.places)];
    if ("folders" in named) folderRules.push(named.folders);
    else for (const path of paths) if (path !== null) append(ruledWith, path, paths);
  }
  return {
    isDistinct: (a, b) =>
      (ruledWith.get(a) ?? []).some((paths) => paths.has(b)) ||
      folderRules.some((folders) => areApart(a, b, folders)),
    kindOf: (path) =>
      ruledWith.has(path)
        ? path
        : JSON.stringify(folderRules.map((folders) => sideOf(path, folders))),
  };
}
