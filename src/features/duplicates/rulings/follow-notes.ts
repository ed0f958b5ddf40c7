import type { Razor } from "../../../core/engine/razor";
import type { NoteIndex } from "../../../core/notes/note-index";
import { onProblem } from "../../../core/ports/problem";
import type { RuledNote } from "../ruling";
import { EDITED_SHARE, NoteMarks } from "./note-marks";

/** One note as it was last seen, then as it was ruled on. */
export type Sightings = readonly RuledNote[];

/** For each note that resembles another, those others. Only these can be locked, so only these are searched. */
export type Partners = ReadonlyMap<string, readonly string[]>;

/** While a note's path is still in use, only this much of its text shows that it has moved. */
const MOVED_SHARE = 0.9;

/**
 * Where a ruling's notes are now, in their order; null for one that is gone. A note is known by its id,
 * by its path and text, by its text under another name, by its path alone, or else by its file.
 */
export async function followNotes(
  razor: Razor,
  index: NoteIndex,
  notes: readonly Sightings[],
  partners: Partners,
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
  // A note that is still at its path may have been rewritten, so it too shows where to look.
  const beside = (): string[] =>
    [...places, ...notes.flatMap(pathsLeft)].flatMap((path) => partners.get(path ?? "") ?? []);
  const candidates = new Set(places.some(Boolean) ? beside() : partners.keys());
  const claims: { at: number; path: string; share: number }[] = [];
  for (const [at, seen] of notes.entries()) {
    if (places[at] !== null) continue;
    const least = pathsLeft(seen).length > 0 ? MOVED_SHARE : EDITED_SHARE;
    for (const path of candidates) {
      const share = await marks.resemblance(path, seen);
      if (share >= least) claims.push({ at, path, share });
    }
  }
  for (const { at, path } of claims.sort((a, b) => b.share - a.share)) place(at, path);
  notes.forEach((seen, at) => pathsLeft(seen).forEach((path) => place(at, path)));

  // To follow a file takes a look at the whole vault, so it is done only where it could lift a lock.
  const mayLift = beside().some((path) => !taken.has(path));
  for (const [at, seen] of mayLift ? notes.entries() : []) {
    for (const { path } of seen)
      if (places[at] === null)
        place(at, (await razor.catalog.openTracked(path).catch(onProblem(null)))?.path);
  }
  return places;
}
