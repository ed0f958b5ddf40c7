import {
  allNamesOf,
  areOneConcept,
  areSpeltApart,
  displayNameOf,
  goesBy,
  type Names,
} from "../notes/concept-names";
import type { NoteEntry } from "../notes/note-index";
import { rolesIn, type NoteRole } from "./note-roles";
import type { Razor } from "./razor";

/** The notes that a concept has: by file name, then title, then alias. `fileName` is the one that a new note would get. */
export type NotesOf = (concept: Names, fileName?: string) => NoteEntry[];

/**
 * The one answer to whether a concept has a note, for the vault as it is now. A template, a saved
 * answer and the like are no concept's, unless the caller writes notes of that `ownRole`.
 */
export async function conceptFinder(razor: Razor, ownRole?: NoteRole): Promise<NotesOf> {
  const [roleOf, index] = [await rolesIn(razor), await razor.catalog.index()];
  const named = (name: string): NoteEntry[] =>
    index.namedInAnyCase(name).filter((entry) => goesBy(entry, name));

  return (concept, fileName) => {
    const { name, aliases = [] } = concept;
    const isOtherWord = (entry: NoteEntry): boolean =>
      allNamesOf(entry).some((own) => areSpeltApart(own, name));
    const isThis = (entry: NoteEntry): boolean =>
      areOneConcept(concept, {
        name: displayNameOf(entry),
        aliases: [entry.name, ...entry.aliases],
      });
    const found = new Set([
      ...named(name),
      ...(fileName ? named(fileName) : []).filter((entry) => !isOtherWord(entry)),
      ...aliases.flatMap(named).filter(isThis),
    ]);
    return [...found].filter(({ path }) => [null, ownRole].includes(roleOf(path)));
  };
}
