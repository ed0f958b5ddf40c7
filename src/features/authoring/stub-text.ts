import { setProperties } from "../../core/notes/frontmatter";
import { inertProperty } from "../../core/notes/inert-text";
import { nameKey, noteNameOf } from "../../core/notes/names";
import { toTag } from "../../core/notes/node";
import type { NodeType } from "../../core/notes/node-types";
import { LANGUAGE_PROPERTY } from "../../core/notes/note-language";
import type { LanguageTag } from "../../core/ports/language-tag";
import type { NotePlace } from "./concept-notes";
import { distinctNames } from "./naming";

interface StubCard {
  readonly nodeId: string;
  readonly nodeType: NodeType;
  readonly definition: string;
  /** The concept's name and its aliases. */
  readonly names: readonly string[];
  readonly tags: readonly string[];
  readonly language: LanguageTag;
}

/** The title leads whenever the file name could not spell it. */
function aliasesFor({ path, title }: NotePlace, names: readonly string[]): string[] {
  const others = distinctNames([title, ...names]).filter(
    (name) => nameKey(name) !== nameKey(title),
  );
  return (title === noteNameOf(path) ? others : [title, ...others]).map(inertProperty);
}

/** A new note, which has properties only. */
export const stubText = (place: NotePlace, card: StubCard): string =>
  setProperties(place.path, "", {
    nodeId: card.nodeId,
    nodeType: card.nodeType,
    nodeState: "Stub",
    ...(place.isQualified && { title: inertProperty(place.title) }),
    definition: inertProperty(card.definition),
    aliases: aliasesFor(place, card.names),
    tags: distinctNames(card.tags.flatMap((tag) => toTag(tag) ?? [])),
    parents: [],
    [LANGUAGE_PROPERTY]: card.language,
  });
