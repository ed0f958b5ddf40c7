import type { Razor } from "../../../core/engine/razor";
import type { NoteIndex } from "../../../core/notes/note-index";
import type { RuledNote } from "../ruling";
import { EDITED_SHARE, NoteMarks } from "./note-marks";

/** One note as it was last seen, then as it was ruled on. */
export type Sightings = readonly RuledNote[];

/** For each note that resembles another, those others. Only these can be locked, so only these are searched. */
export type Partners = ReadonlyMap<string, readonly string[]>;

/** Where files that had these paths are now, by their trails. Asked for only when a note is missed. */
export type Moves = () => Promise<ReadonlyMap<string, string>>;

/** Two fingerprints of nearly one text give shares that differ by this much. */
const SHARE_NOISE = 0.1;
/** While a note's path is still in use, only this much of its text shows that it has moved. */
const MOVED_SHARE = 0.9;

/**
 * Where a ruling's notes are now, in their order; null for one that is gone. A note is known by its id,
 * by its path and text, by its file, by its text under another name, or else by its path alone.
 */
export async function followNotes(
  razor: Razor,
  index: NoteIndex,
  notes: readonly Sightings[],
  partners: Partners,
  moves: Moves,
): Promise<(string | null)[]> {
  const marks = razor.get(NoteMarks);
  const pathsLeft = (seen: Sightings): string[] =>
    seen.map(({ path }) => path).filter((path) => index.at(path));
  const places: (string | null)[] = [];
  for (const seen of notes) {
    const [byId, copy] = index.withId(seen[0]?.nodeId ?? "");
    let place = byId && !copy ? byId.path : null;
    // Where it was ruled on comes first, so that a note which an undo brings back is found again.
    for (const path of pathsLeft(seen).reverse())
      if (place === null && (await marks.resemblance(path, seen)) >= EDITED_SHARE) place = path;
    places.push(place);
  }
  if (!places.includes(null)) return places;

  const taken = new Set(places);
  const place = (at: number, path: string | null | undefined): void => {
    if (places[at] !== null || !path || taken.has(path)) return;
    places[at] = path;
    taken.add(path);
  };
  const moved = await moves();
  for (const [at, seen] of notes.entries())
    for (const { path } of seen) place(at, index.at(moved.get(path) ?? "")?.path);

  // A note that is still at its path may have been rewritten, so it too shows where to look.
  const beside = [...places, ...notes.flatMap(pathsLeft)].flatMap(
    (path) => partners.get(path ?? "") ?? [],
  );
  const candidates = new Set(places.some(Boolean) ? beside : partners.keys());
  const stayed = notes.filter((_, at) => places[at] !== null).flat();
  const claims: { at: number; path: string; share: number }[] = [];
  for (const [at, seen] of notes.entries()) {
    if (places[at] !== null) continue;
    const least = pathsLeft(seen).length > 0 ? MOVED_SHARE : EDITED_SHARE;
    for (const path of candidates) {
      const share = await marks.resemblance(path, seen);
      if (share < least) continue;
      // The ruled notes were alike, so a copy of one that stayed resembles the missing one too.
      const rival = await marks.resemblance(path, stayed);
      if (rival <= share + (rival === 1 ? 0 : SHARE_NOISE)) claims.push({ at, path, share });
    }
  }
  for (const { at, path } of claims.sort((a, b) => b.share - a.share)) place(at, path);
  notes.forEach((seen, at) => pathsLeft(seen).forEach((path) => place(at, path)));
  return places;
}
