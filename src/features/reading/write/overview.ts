// The one note about a source: its gist, and links to its concepts.
import { takingFrom } from "../../../core/changes/file-modes";
import { footnotesFor } from "../../../core/engine/ask-citing";
import { Linking } from "../../../core/engine/linking";
import type { Razor } from "../../../core/engine/razor";
import { blocksOf } from "../../../core/notes/blocks";
import { freePath } from "../../../core/notes/free-path";
import { bodyStartOf, setProperties } from "../../../core/notes/frontmatter";
import { inertLine, inertProperty } from "../../../core/notes/inert-text";
import { addLinks } from "../../../core/notes/link-property";
import { scanLinks } from "../../../core/notes/links";
import { headingKey, toFileName } from "../../../core/notes/names";
import { LANGUAGE_PROPERTY } from "../../../core/notes/note-language";
import { inLanguage } from "../../../core/ports/language";
import { nearestLanguage } from "../../../core/ports/language-tag";
import { onProblem } from "../../../core/ports/problem";
import { isInside, joinPath, type FileEdit } from "../../../core/ports/vault";
import { NOTE_WORDS } from "../words/in-notes";
import { withBlocksAt } from "./insertion";
import type { ConfirmedPlan, SourceToWrite } from "./writing";

type Note = Readonly<{ path: string; text: string }>;
type Listed = Readonly<{ path: string; name: string }>;

/** Tells our note about a source from one of the user's in the same folder. */
const MARK = "razorReading";
const MARKED = new RegExp(`^${MARK}:`, "im");

/** The notes about sources that the vault has, by the source's path. */
async function overviewsIn({ catalog, settings, privacy }: Razor): Promise<Map<string, Note>> {
  const [index, listing] = [await catalog.index(), await privacy.files.listing()];
  const { folder } = settings.current.readings;
  const overviews = new Map<string, Note>();
  for (const path of index.paths().filter((one) => isInside(one, folder))) {
    const text = await catalog.textAt(path).catch(onProblem(""));
    if (!MARKED.test(text.slice(0, bodyStartOf(text)))) continue;
    const link = scanLinks(text).find(({ property }) => property?.toLowerCase() === "sources");
    const [source] = link ? listing.reachedBy(link.target, [path]) : [];
    if (source !== undefined) overviews.set(source, { path, text });
  }
  return overviews;
}

async function listOf(razor: Razor, from: string, notes: readonly Listed[]): Promise<string> {
  const link = await razor.get(Linking).writer(from);
  return notes.map(({ path, name }) => `- ${link({ path }, name)}`).join("\n");
}

async function newOverview(
  razor: Razor,
  path: string,
  { ref, title, language, gist }: SourceToWrite,
  notes: readonly Listed[],
): Promise<string> {
  const words = inLanguage(NOTE_WORDS, nearestLanguage(language));
  const footnotes = await footnotesFor(razor, path, "");
  const statements: string[] = [];
  for (const { text, cited } of gist) {
    const citations = cited.map((one, at) => ({ ...one, path: ref.path, mark: `[^q${at}]` }));
    const marks = await footnotes.mark(citations.map(({ mark }) => mark).join(""), citations);
    if (marks !== "") statements.push(`- ${inertLine(text)}${marks}`);
  }
  const blocks = [
    `# ${inertLine(title)}`,
    ...(statements.length > 0 ? [`## ${words.gist}`, statements.join("\n")] : []),
    `## ${words.concepts}`,
    await listOf(razor, path, notes),
  ];
  const body = footnotes.addTo(`\n${blocks.join("\n\n")}\n`);
  const text = setProperties(path, body, {
    [MARK]: inertProperty(title),
    [LANGUAGE_PROPERTY]: language,
  });
  return addLinks(await razor.catalog.index(), { path, text }, "sources", [ref.path]);
}

/** Only adds, to the end of its list, the concepts that it does not link to. */
async function withConcepts(
  razor: Razor,
  { path, text }: Note,
  notes: readonly Listed[],
): Promise<string> {
  const { links } = await razor.catalog.index();
  const linked = new Set(scanLinks(text).map(({ target }) => links.resolve(target, path)));
  const missing = notes.filter((note) => !linked.has(note.path));
  if (missing.length === 0) return text;
  const blocks = blocksOf(text);
  const headings = Object.values(NOTE_WORDS).map(({ concepts }) => headingKey(concepts));
  const at = blocks.findIndex(({ heading }) => headings.includes(headingKey(heading?.title ?? "")));
  const list = blocks[at + 1]?.kind === "item" && at >= 0 ? blocks[at + 1] : undefined;
  const end = blocks.findLast(({ top }) => top === (list ?? top))?.end ?? text.length;
  return withBlocksAt(text, end, await listOf(razor, path, missing), list !== undefined);
}

export async function overviewEdits(
  razor: Razor,
  { sources, concepts }: Omit<ConfirmedPlan, "passed">,
): Promise<FileEdit[]> {
  const { vault, settings } = razor;
  const overviews = await overviewsIn(razor);
  const edits: FileEdit[] = [];
  for (const source of sources) {
    const { ref, title, language } = source;
    const own = concepts.flatMap(({ name, note, sources: from }) =>
      note && note.path !== ref.path && from.some(({ path }) => path === ref.path)
        ? [[note.path, { path: note.path, name }] as const]
        : [],
    );
    const notes = [...new Map(own).values()];
    if (notes.length === 0) continue;
    const known = overviews.get(ref.path);
    if (known) {
      const after = await withConcepts(razor, known, notes);
      edits.push({ path: known.path, before: known.text, after });
      continue;
    }
    // Its name must not be the source's, or a link could mean either.
    const name = inLanguage(NOTE_WORDS, nearestLanguage(language)).fileName(toFileName(title));
    const wanted = joinPath(settings.current.readings.folder, `${name}.md`);
    const taken = edits.map(({ path }) => path);
    const path = await freePath(vault, wanted, taken);
    const after = await newOverview(razor, path, source, notes);
    edits.push(await takingFrom(vault, [ref.path], { path, before: null, after }));
  }
  return edits;
}
