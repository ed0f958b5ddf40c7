import type { NoteCatalog } from "../notes/catalog";
import { noteNameOf } from "../notes/names";
import { noteSentences } from "../notes/sentences";
import { withoutVerification } from "../notes/verification-section";
import { best } from "../ports/lists";
import { textRanker } from "../search/rank-texts";
import type { VaultSearch } from "../search/vault-search";
import type { EvidenceSource, Passage } from "./source";

const NOTES_PER_CLAIM = 8;

/** Gives the notes that bear most on a query. */
type NoteFinder = (query: string, signal: AbortSignal) => Promise<readonly string[]>;

/** By words, since no consent lets a claim go to an embedding model elsewhere. */
export function amongIndexed(search: VaultSearch, paths: readonly string[]): NoteFinder {
  const allowed = new Set(paths);
  const within = (path: string): boolean => allowed.has(path);
  return async (query, signal) => {
    const options = { limit: NOTES_PER_CLAIM, within, byWordsOnly: true, signal };
    const found = (await search.find(query, options)).map(({ path }) => path);
    // In a small folder, a note that shares no word with the claim may still settle it.
    return [...new Set([...found, ...paths.slice(0, NOTES_PER_CLAIM)])].slice(0, NOTES_PER_CLAIM);
  };
}

/** For a folder that the index leaves out, and the user has named all the same. */
export async function amongUnindexed(
  catalog: NoteCatalog,
  paths: readonly string[],
): Promise<NoteFinder> {
  const texts: string[] = [];
  for (const path of paths)
    texts.push(`${noteNameOf(path)}\n${withoutVerification(await catalog.textAt(path))}`);
  const rank = textRanker(texts);
  return (query) => Promise.resolve(best(paths, rank(query), NOTES_PER_CLAIM));
}

/** The user's own notes as evidence. What an earlier check wrote into them is none. */
export const sourceNotes =
  (catalog: NoteCatalog, find: NoteFinder): EvidenceSource =>
  async ({ subject, claim }, signal) => {
    const found: Passage[][] = [];
    for (const path of await find(`${subject}\n${claim}`, signal)) {
      const origin = { path, title: noteNameOf(path) };
      const sentences = noteSentences(withoutVerification(await catalog.textAt(path)));
      found.push(sentences.map(({ text }) => ({ origin, text })));
    }
    return found.flat();
  };
