import { rolesIn } from "../../core/engine/note-roles";
import type { Razor } from "../../core/engine/razor";
import { allNamesOf, differByCapitals, displayNameOf } from "../../core/notes/concept-names";
import { noteNameOf } from "../../core/notes/names";
import type { NoteEntry } from "../../core/notes/note-index";
import { typeInfo } from "../../core/notes/schema";
import { areOneConcept, namesakesOf, placeOf, type Named, type Names } from "./naming";

/** `isQualified` says that the file's name has more than the title, to tell it from another note's. */
type Place = Readonly<{ title: string; path: string; isQualified: boolean }>;

export interface ConceptNotes {
  /** The notes that a concept has already. A template, a saved answer and the like are no concept's. */
  readonly notesOf: (concept: Names & Partial<Named>) => NoteEntry[];
  /**
   * Where its new note goes. If a note of something else has that file name, as `CO` has for `Co`, the
   * type is added, so that the two share no link and no file.
   */
  readonly placeFor: (concept: Names & Named) => Place;
}

/** The one answer to whether a concept has a note, for the vault as it is now. */
export async function conceptNotesIn(razor: Razor): Promise<ConceptNotes> {
  const [roleOf, index] = [await rolesIn(razor), await razor.catalog.index()];

  const notesOf: ConceptNotes["notesOf"] = (concept) => {
    const { name, aliases = [], nodeType } = concept;
    // The naming template may put more than the name in a file's.
    const filed = nodeType
      ? index.named(noteNameOf(placeOf(razor, { ...concept, nodeType }).path))
      : [];
    const isOtherSymbol = (entry: NoteEntry): boolean =>
      allNamesOf(entry).some((own) => differByCapitals(own, name));
    const isThis = (entry: NoteEntry): boolean =>
      areOneConcept(concept, {
        name: displayNameOf(entry),
        aliases: [entry.name, ...entry.aliases],
      });
    const found = new Set([
      ...index.named(name),
      ...filed.filter((entry) => !isOtherSymbol(entry)),
      ...aliases.flatMap((alias) => index.named(alias)).filter(isThis),
    ]);
    return [...found].filter(({ path }) => roleOf(path) === null);
  };

  const placeFor: ConceptNotes["placeFor"] = (concept) => {
    const plain = placeOf(razor, concept);
    const own = notesOf(concept);
    const type = typeInfo(concept.nodeType).name[razor.noteLanguage];
    const isAnothers = (path: string): boolean =>
      namesakesOf(index, path).some((entry) => !own.includes(entry));
    let { path } = plain;
    // A link that waits for a file must get that very name.
    for (let number = 1; !concept.fileName && isAnothers(path); number++)
      path = `${plain.path.slice(0, -".md".length)} (${type}${number > 1 ? ` ${number}` : ""}).md`;
    return { title: plain.title, path, isQualified: path !== plain.path };
  };

  return { notesOf, placeFor };
}
