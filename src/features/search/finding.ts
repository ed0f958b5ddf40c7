import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { plainText, sentencesOf } from "../../core/notes/sentences";
import { requiredText } from "../../core/notes/typed-text";
import { ProblemError } from "../../core/ports/problem";
import { folderOf, isInside } from "../../core/ports/vault";
import { textRanker } from "../../core/search/rank-texts";
import type { FindOptions, SearchHit } from "../../core/search/vault-search";
import type { Vocabulary } from "../../core/words/vocabulary";
import { searchWords } from "./words";

export const DEFAULT_HITS = 10;
/** How many stand in for an answer. */
export const CLOSEST_HITS = 5;

const EXCERPT_CHARACTERS = 280;

/** Tells the files of a folder, with the PDFs that its notes embed. The empty folder is the whole vault. */
export async function within(razor: Razor, folder: string): Promise<(path: string) => boolean> {
  if (folder === "") return () => true;
  const pdfs = new Set(await razor.documents.pdfsOf(folder));
  return (path) => isInside(path, folder) || pdfs.has(path);
}

/** A folder that is mistyped, or that no search enters, must not pass for one where nothing was found. */
export async function assertSearchable({ catalog, privacy }: Razor, folder: string): Promise<void> {
  if (folder === "") return;
  const index = await catalog.index();
  if (!index.isFolder(folder) && !index.pdfPaths().some((path) => isInside(folderOf(path), folder)))
    throw new ProblemError({ code: "no-notes-in-folder", folder });
  if ((await privacy.isFilteredFolder(folder)) || privacy.excludes(`${folder}/`, ""))
    throw new ProblemError({ code: "folder-not-searched", folder });
}

/** The best notes and PDFs of a folder, each with its best passage. */
export async function findNotes(
  razor: Razor,
  query: string,
  folder: string,
  options: Omit<FindOptions, "within" | "perNote">,
): Promise<SearchHit[]> {
  const wanted = requiredText(query);
  await assertSearchable(razor, folder);
  return razor.search.find(wanted, {
    pdfs: "all",
    ...options,
    within: await within(razor, folder),
    queryFrom: [],
  });
}

/** Where a passage stands. */
export type HitPlace = Pick<SearchHit, "path" | "heading" | "page">;

/** Its page, or its heading unless that only repeats the note's name. */
export function sectionOf({ path, heading, page }: HitPlace, words: Vocabulary): string | null {
  if (page !== null) return searchWords(words).page(page);
  return heading && plainText(heading) !== noteNameOf(path) ? plainText(heading) : null;
}

/** A few lines of a passage in plain words, from the sentence that best matches the query. */
export function excerptOf(text: string, query: string): string {
  const whole = plainText(text);
  if (whole.length <= EXCERPT_CHARACTERS) return whole;
  const sentences = sentencesOf(whole);
  const scores = textRanker(sentences.map((sentence) => sentence.text))(query);
  const start = sentences[scores.indexOf(Math.max(...scores))]?.start ?? 0;
  const rest = Array.from(whole.slice(start));
  const cut = rest.slice(0, EXCERPT_CHARACTERS).join("");
  const shown = rest.length > EXCERPT_CHARACTERS ? `${cut.replace(/ \S{0,20}$/, "")}…` : cut;
  return start > 0 ? `…${shown}` : shown;
}
