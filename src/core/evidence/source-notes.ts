import type { NoteCatalog } from "../notes/catalog";
import { noteNameOf } from "../notes/names";
import { sentencesOf } from "../notes/sentences";
import { withdrawnIn } from "../notes/source-note";
import { withoutRanges } from "../notes/splices";
import { statementsOf } from "../notes/statements";
import { withoutVerification } from "../notes/verification-section";
import type { Clock } from "../ports/clock";
import { memoized } from "../ports/lazy";
import { best } from "../ports/lists";
import { onProblem } from "../ports/problem";
import { isPdf } from "../ports/vault";
import { passagesOf } from "../search/passages";
import { pacedRanker } from "../search/rank-texts";
import type { VaultSearch } from "../search/vault-search";
import type { EvidenceSource, Passage } from "./source";

const NOTES_PER_CLAIM = 8;
const PASSAGES_PER_PDF = 12;

/** A PDF that cannot be read says nothing. */
const textAt = (catalog: NoteCatalog, path: string): Promise<string> =>
  isPdf(path) ? catalog.textAt(path).catch(onProblem("")) : catalog.textAt(path);

/** Gives the notes that bear most on a query. */
type NoteFinder = (query: string, signal: AbortSignal) => Promise<readonly string[]>;

/** By words, since no consent lets a claim go to an embedding model elsewhere. */
export function amongIndexed(search: VaultSearch, paths: readonly string[]): NoteFinder {
  const allowed = new Set(paths);
  const within = (path: string): boolean => allowed.has(path);
  const pdfs = paths.some(isPdf) ? ("all" as const) : undefined;
  return async (query, signal) => {
    const options = { limit: NOTES_PER_CLAIM, within, byWordsOnly: true, pdfs, signal };
    const found = (await search.find(query, options)).map(({ path }) => path);
    // In a small folder, a note that shares no word with the claim may still settle it.
    return [...new Set([...found, ...paths.slice(0, NOTES_PER_CLAIM)])].slice(0, NOTES_PER_CLAIM);
  };
}

/** For a folder that the index leaves out, and the user has named all the same. */
export async function amongUnindexed(
  catalog: NoteCatalog,
  paths: readonly string[],
  clock: Clock,
): Promise<NoteFinder> {
  const texts: string[] = [];
  for (const path of paths)
    texts.push(`${noteNameOf(path)}\n${withoutVerification(await textAt(catalog, path))}`);
  const rank = await pacedRanker(texts, clock);
  return (query) => Promise.resolve(best(paths, rank(query), NOTES_PER_CLAIM));
}

/** Gives the sentences of a PDF's passages that bear most on a query, each with its page. */
async function sentencesInPdf(
  path: string,
  text: string,
  clock: Clock,
): Promise<(query: string) => Passage[]> {
  const passages = passagesOf(path, text);
  const rank = await pacedRanker(
    passages.map((one) => `${one.heading ?? ""}\n${one.text}`),
    clock,
  );
  return (query) =>
    best(passages, rank(query), PASSAGES_PER_PDF)
      .sort((a, b) => a.start - b.start)
      .flatMap(({ page, heading, start, text }) => {
        const origin = { path, title: noteNameOf(path), page: page ?? 1 };
        const under = heading === null ? [] : [`# ${heading}`];
        const sentences = text.split("\n\n").flatMap((paragraph) => sentencesOf(paragraph));
        return sentences.map((one, at) => ({ origin, text: one.text, under, at: start + at }));
      });
}

function statementsInNote(path: string, note: string): Passage[] {
  const origin = { path, title: noteNameOf(path) };
  return statementsOf(withoutRanges(note, withdrawnIn(note))).map(({ text, under }) => ({
    origin,
    text,
    under: under.map((line) => line.text),
  }));
}

/** The user's own notes and PDFs as evidence. */
export function sourceNotes(catalog: NoteCatalog, find: NoteFinder, clock: Clock): EvidenceSource {
  const inPdf = memoized(async (path: string) =>
    sentencesInPdf(path, await textAt(catalog, path), clock),
  );
  const inNote = memoized(async (path: string) =>
    statementsInNote(path, await textAt(catalog, path)),
  );
  return async ({ subject, claim, context = "" }, signal) => {
    const query = `${subject}\n${context}\n${claim}`;
    const found: Passage[][] = [];
    for (const path of await find(query, signal))
      found.push(isPdf(path) ? (await inPdf(path))(query) : await inNote(path));
    return found.flat();
  };
}
