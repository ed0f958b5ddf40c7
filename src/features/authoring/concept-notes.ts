import { conceptFinder } from "../../core/engine/concept-finder";
import type { Razor } from "../../core/engine/razor";
import type { Names } from "../../core/notes/concept-names";
import { noteNameOf } from "../../core/notes/names";
import { namesakesOf } from "../../core/notes/namesakes";
import type { NoteEntry } from "../../core/notes/note-index";
import { foldPath } from "../../core/ports/vault";
import { placeOf, typeNameFor, type Named } from "./naming";

/** `isQualified` says that the file's name has more than the title, to tell it from another note's. */
export type NotePlace = Readonly<{ title: string; path: string; isQualified: boolean }>;

export interface ConceptNotes {
  /** The notes that a concept has already. */
  readonly notesOf: (concept: Names & Partial<Named>) => NoteEntry[];
  /**
   * Where its new note goes. If a note of something else has that file name, as `CO` has for `Co`, the
   * type is added, so that the two share no link and no file.
   */
  readonly placeFor: (concept: Names & Named) => NotePlace;
}

export const fileKeyOf = (path: string): string => foldPath(noteNameOf(path));

/**
 * `conceptFinder`, with the naming template, which may put more than the name in a file's. `coming`
 * has the `fileKeyOf` each file that is about to be written.
 */
export async function conceptNotesIn(
  razor: Razor,
  coming: ReadonlySet<string> = new Set(),
): Promise<ConceptNotes> {
  const [find, index] = [await conceptFinder(razor), await razor.catalog.index()];

  const notesOf: ConceptNotes["notesOf"] = ({ nodeType, ...concept }) =>
    find(concept, nodeType && noteNameOf(placeOf(razor, { ...concept, nodeType }).path));

  const placeFor: ConceptNotes["placeFor"] = (concept) => {
    const plain = placeOf(razor, concept);
    const own = notesOf(concept);
    const type = typeNameFor(razor, concept);
    const isAnothers = (path: string): boolean =>
      namesakesOf(index, path).some((entry) => !own.includes(entry)) || coming.has(fileKeyOf(path));
    let { path } = plain;
    // A link that waits for a file must get that very name.
    for (let number = 1; !concept.fileName && isAnothers(path); number++)
      path = `${plain.path.slice(0, -".md".length)} (${type}${number > 1 ? ` ${number}` : ""}).md`;
    return { title: plain.title, path, isQualified: path !== plain.path };
  };

  return { notesOf, placeFor };
}
