import { footnotesFor, type Cited } from "../../core/engine/ask-citing";
import { Linking } from "../../core/engine/linking";
import type { Razor } from "../../core/engine/razor";
import type { TypedNode } from "../../core/notes/catalog";
import { displayNameOf } from "../../core/notes/concept-names";
import { setProperties } from "../../core/notes/frontmatter";
import { inLineEndsOf } from "../../core/notes/line-ends";
import { noteNameOf } from "../../core/notes/names";
import type { NoteIndex } from "../../core/notes/note-index";
import { LANGUAGE_PROPERTY, languageOfNote } from "../../core/notes/note-language";
import { renderBody, type RenderOptions } from "../../core/notes/render";
import type { NodeBody } from "../../core/notes/schema";
import { splitSections } from "../../core/notes/sections";
import { nearestLanguage, type LanguageTag } from "../../core/ports/language-tag";
import { addSections } from "./add-sections";
import { conceptNotesIn, type ConceptNotes } from "./concept-notes";
import type { Named } from "./naming";

/** A child links to the note that has its name or alias, or else to the file it would get. */
function linkTarget({ notesOf, placeFor }: ConceptNotes, index: NoteIndex, child: Named): string {
  const existing = notesOf(child).find(({ path }) => !/[#^[\]|<]/.test(path));
  return existing ? index.links.linkTextFor(existing.path) : noteNameOf(placeFor(child).path);
}

/** The note as a Draft, with the sections that it lacked, their footnotes, and links to the notes that they mention. */
export async function withBody(
  razor: Razor,
  { path, text, node, type }: TypedNode,
  { reply: body, citations }: Cited<NodeBody>,
  {
    language,
    ...basis
  }: Pick<RenderOptions, "isFromSources" | "isExcerpted"> & Readonly<{ language: LanguageTag }>,
): Promise<string> {
  const index = await razor.catalog.index();
  const known = await conceptNotesIn(razor);
  const footnotes = await footnotesFor(razor, path, text);
  const rendered = renderBody(type, body, {
    title: displayNameOf({ path, ...node }),
    language: nearestLanguage(language),
    beside: text,
    ...basis,
    linkTarget: (name, nodeType) =>
      linkTarget(known, index, { name, nodeType, language: { tag: language } }),
  });
  // A Stub may be written in another language than it was begun in.
  const isNew = node.nodeState === "Stub" && language !== languageOfNote(text, language);
  const draft = setProperties(path, text, {
    nodeState: "Draft",
    ...(isNew && { [LANGUAGE_PROPERTY]: language }),
  });
  const marked = await footnotes.mark(rendered, citations);
  const after = addSections(draft, type, marked, Object.keys(body));
  // The user's own text gains no link.
  const added = splitSections(marked).flatMap((section) => {
    const written = inLineEndsOf(text)(marked.slice(section.start, section.end).trimEnd());
    const start = text.includes(written) ? -1 : after.indexOf(written);
    return start < 0 ? [] : { start, end: start + written.length };
  });
  return footnotes.addTo((await razor.get(Linking).linkMentions(path, after, added)).text);
}
