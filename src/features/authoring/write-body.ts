import { footnotesFor, type Cited } from "../../core/engine/ask-citing";
import type { Meant } from "../../core/engine/link-witnesses";
import { Linking } from "../../core/engine/linking";
import type { Razor } from "../../core/engine/razor";
import type { TypedNode } from "../../core/notes/catalog";
import { displayNameOf } from "../../core/notes/concept-names";
import { readFrontmatter, setProperties } from "../../core/notes/frontmatter";
import { withUsedWords } from "../../core/notes/headings/used-words";
import { BODY_WORDS, wordKey } from "../../core/notes/headings/words";
import { inLineEndsOf } from "../../core/notes/line-ends";
import { noteNameOf } from "../../core/notes/names";
import type { NoteIndex } from "../../core/notes/note-index";
import {
  LANGUAGE_PROPERTY,
  languageOfNote,
  mayStateLanguage,
} from "../../core/notes/note-language";
import { parseBody, silentFieldsOf } from "../../core/notes/parse";
import { headingsOf, renderBody, wordIn, type RenderOptions } from "../../core/notes/render";
import type { NodeBody } from "../../core/notes/schema";
import { splitSections } from "../../core/notes/sections";
import { withSilentHeadings } from "../../core/notes/silent-sections";
import { fieldsOf } from "../../core/notes/types/definition";
import { mapStrings } from "../../core/ports/json";
import { addSections } from "./add-sections";
import { withChildrenToldApart } from "./child-senses";
import { conceptNotesIn, type ConceptNotes } from "./concept-notes";
import type { Named } from "./naming";
import { saysNothing } from "./support";

/** A child links to the note that has its name or alias, or else to the file it would get. */
function linkTarget({ notesOf, placeFor }: ConceptNotes, index: NoteIndex, child: Named): string {
  const existing = notesOf(child).find(({ path }) => !/[#^[\]|<]/.test(path));
  return existing ? index.links.linkTextFor(existing.path) : noteNameOf(placeFor(child).path);
}

type Basis = Pick<RenderOptions, "isFromSources" | "isExcerpted" | "language" | "glossary">;

/** The note's properties say what is needed to read `rendered` back: its language, and the translations in it. */
function asDraft({ path, text, node, type }: TypedNode, rendered: string, basis: Basis): string {
  const { language, glossary } = basis;
  const marks = [BODY_WORDS.none, BODY_WORDS.silent].map(
    (word) => [word.en, wordIn(word, basis)] as const,
  );
  const used = [...headingsOf(type, { ...basis, beside: text }), ...marks].filter(
    ([word, translated]) => glossary?.has(wordKey(word)) && rendered.includes(translated),
  );
  // A Stub may be written in another language than it was begun in. Any other note stays in its own.
  const statesLanguage =
    node.nodeState === "Stub" &&
    (used.length > 0 || language !== languageOfNote(text, language)) &&
    mayStateLanguage(readFrontmatter(path, text).properties);
  const draft = setProperties(path, text, {
    nodeState: "Draft",
    ...(statesLanguage && { [LANGUAGE_PROPERTY]: language }),
  });
  return withUsedWords(path, draft, used, language);
}

/** Adds the sections that `body` has, and of those on which the sources are silent only the headings, as a property. */
function withSections(
  { path, type, text }: Omit<TypedNode, "node">,
  rendered: string,
  body: NodeBody,
  { isFromSources }: Basis,
): string {
  const earlier = silentFieldsOf(type, text).filter(({ key }) => !(key in body));
  const listing = (added: readonly string[]): string =>
    withSilentHeadings(path, text, [...earlier.map(({ heading }) => heading), ...added]);
  const { missing } = parseBody(type, listing([]));
  const sections = splitSections(rendered);
  const silent = new Map(
    fieldsOf(type).flatMap(({ key }, at) => {
      const isSilent = isFromSources && key in body && saysNothing(body[key]);
      return isSilent && missing.includes(key)
        ? [[key, sections[at]?.heading ?? key] as const]
        : [];
    }),
  );
  const written = Object.keys(body).filter((key) => !silent.has(key));
  return addSections(listing([...silent.values()]), type, rendered, written);
}

/** The note as a Draft, with the sections that it lacked, their footnotes, and links to the notes that they mention. */
export async function withBody(
  razor: Razor,
  note: TypedNode,
  { reply: body, citations }: Cited<NodeBody>,
  { meant, ...basis }: Basis & Readonly<{ meant: Meant }>,
): Promise<string> {
  const { path, text, node, type } = note;
  const index = await razor.catalog.index();
  const known = await conceptNotesIn(razor);
  const footnotes = await footnotesFor(razor, path, text);
  const { language } = basis;
  const notice = wordIn(BODY_WORDS.leftOut, basis);
  const named = await withChildrenToldApart(razor, note, body, {
    notesOf: known.notesOf,
    meant,
    tag: language,
  });
  // The reply had its notices before their translation was known.
  const worded = mapStrings(named, (one) => one.replaceAll(BODY_WORDS.leftOut.en, notice));
  const rendered = renderBody(type, worded, {
    title: displayNameOf({ path, ...node }),
    beside: text,
    ...basis,
    linkTarget: (name, nodeType) =>
      linkTarget(known, index, { name, nodeType, language: { tag: language } }),
  });
  const draft = asDraft(note, rendered, basis);
  const marked = await footnotes.mark(rendered, citations);
  const after = withSections({ path, type, text: draft }, marked, body, basis);
  // The user's own text gains no link.
  const added = splitSections(marked).flatMap((section) => {
    const written = inLineEndsOf(text)(marked.slice(section.start, section.end).trimEnd());
    const start = text.includes(written) ? -1 : after.indexOf(written);
    return start < 0 ? [] : { start, end: start + written.length };
  });
  return footnotes.addTo(await razor.get(Linking).linkWritten(path, after, added, meant));
}
