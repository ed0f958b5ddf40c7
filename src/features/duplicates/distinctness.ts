import type { Razor } from "../../core/engine/razor";
import { append } from "../../core/ports/lists";
import { foldPath, isInside } from "../../core/ports/vault";
import type { ScoredPair } from "../../core/similarity/clusters";
import { hashJson } from "../../core/storage/hash";
import { memberOf } from "./members";
import { rulingSchema, type Ruling } from "./ruling";
import { folderMarksOf, followFolder, type FolderSighting } from "./rulings/follow-folder";
import { followNotes, type Partners } from "./rulings/follow-notes";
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
  const followed: FollowedRuling[] = [];
  for (const ruling of rulings) {
    const lastSeen = rulingSchema.safeParse(stored.get(hashJson(ruling))).data ?? ruling;
    const places =
      pairs === null && "folders" in lastSeen
        ? lastSeen.folders
        : await placesOf(razor, [lastSeen, ruling], partners);
    followed.push({ ruling, lastSeen, places });
  }
  return followed;
}

async function placesOf(
  razor: Razor,
  versions: readonly [Ruling, Ruling],
  partners: Partners,
): Promise<(string | null)[]> {
  const index = await razor.catalog.index();
  const [, ruling] = versions;
  if ("notes" in ruling) {
    const sightings = ruling.notes.map((_, at) =>
      versions.flatMap((one) => ("notes" in one ? (one.notes[at] ?? []) : [])),
    );
    return followNotes(razor, index, sightings, partners);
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

/** An empty folder is the whole vault. Where one folder holds the other, a note belongs to the inner. */
function areApart(a: string, b: string, [x, y]: readonly [string, string]): boolean {
  const [outer, inner] = x.length < y.length ? [x, y] : [y, x];
  const sideOf = (path: string): string | undefined =>
    [inner, outer].find((folder) => folder === "" || isInside(path, folder));
  const [one, other] = [sideOf(a), sideOf(b)];
  return one !== undefined && other !== undefined && (one !== other || foldPath(x) === foldPath(y));
}

/** Tells whether the user has ruled two notes distinct. */
export function distinctnessIn(
  followed: readonly FollowedRuling[],
): (a: string, b: string) => boolean {
  const ruledWith = new Map<string, Set<string | null>[]>();
  const folderRules: (readonly [string, string])[] = [];
  for (const one of followed) {
    const [named, paths] = [asNamedNow(one), new Set(one.places)];
    if ("folders" in named) folderRules.push(named.folders);
    else for (const path of paths) if (path !== null) append(ruledWith, path, paths);
  }
  return (a, b) =>
    (ruledWith.get(a) ?? []).some((paths) => paths.has(b)) ||
    folderRules.some((folders) => areApart(a, b, folders));
}
