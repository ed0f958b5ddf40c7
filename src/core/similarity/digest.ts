import { noteNameOf } from "../notes/names";
import { estimateTokens } from "../notes/token-estimate";
import { contentKey, quickHash } from "./hashes";
import { linkKeysIn } from "./link-keys";
import { keyOf, namesOf, originalNameOf } from "./name-forms";
import { formOf } from "./note-form";
import { proseOf, textToEmbed } from "./note-prose";
import type { NoteSource } from "./note-source";
import { termsIn } from "./terms";
import { wholeWordsOf } from "./whole-words";
import { hashedWordsOf } from "./wording";

/** All that matching needs of a note. It depends on no other note, so it lasts until the note changes. */
export interface Digest {
  readonly path: string;
  /** The `contentKey` of the file. */
  readonly hash: string;
  readonly otherNames: readonly string[];
  /** Its most used words, joined by spaces, to show what two notes share. */
  readonly keywords: string;
  /** The `contentKey` of the text to embed. */
  readonly vectorKey: string;
  readonly tokens: number;
  /** See `Layout`. */
  readonly numbers: Uint32Array;
}

/** Where a digest's numbers lie: a header, its `Section`s in order, then its sorted entries. */
export const Layout = {
  /** 0 for an empty note. */
  bodyHash: 0,
  /** 0 unless it has a `nodeId`. */
  idHash: 1,
  /** Of its first sentence, with its name less a copy's number. 0 unless it opens with a statement. */
  openingHash: 2,
  /** See `Voice`. */
  voice: 3,
  /** For each section, where it ends. */
  ends: 4,
  firstLine: 9,
} as const;

/** Hashes of lines, keys of links, buckets of terms (see `NoteForm`) and lastly its `hashedWordsOf`. */
export const Section = { lines: 0, links: 1, definition: 2, particulars: 3, wording: 4 } as const;

/** An entry packs a term's bucket (22 bits), the line where it first occurs (7) and its count (3). */
export const BUCKETS = 2 ** 22;
export const bucketIn = (entry: number): number => entry >>> 10;
export const lineIn = (entry: number): number => (entry >>> 3) & 127;
export const countIn = (entry: number): number => entry & 7;
/** In place of a line: a word of the note's names that its text lacks. */
export const NAME_LINE = 125;
/** In place of a line: the initials of a name, by which only an acronym finds the note. */
export const INITIALS_LINE = 126;
/** In place of a line: a whole name or the whole text, by which others find the note. It is no word. */
export const KEY_LINE = 127;

const MAX_TERMS = 300;
const MAX_KEYWORDS = 24;
const LONG_LINE_TERMS = 12;
const STEM_LENGTH = 6;
const STATEMENT_TERMS = 3;
const MAX_PARTICULARS = 60;
const MAX_DEFINITION_TERMS = 60;

/** Cutting words short joins `oxidize` and `oxidizing` in any language that inflects at the end. */
export const bucketOf = (term: string): number =>
  bucketIn(
    quickHash(term.length > STEM_LENGTH && !/\d/.test(term) ? term.slice(0, STEM_LENGTH) : term),
  );

export const nameBucketOf = (key: string): number => bucketIn(quickHash(`name ${key}`));

/** The lowest bit of a line's hash tells a sentence from a label. */
export const isLongLine = (lineHash: number): boolean => (lineHash & 1) === 1;

export interface NoteText {
  readonly path: string;
  readonly hash: string;
  readonly source: NoteSource;
  /** Its links were made by code, so they do not show that anyone told two notes apart. */
  readonly isAutoLinked?: boolean;
}

export function digestOf({ path, hash, source, isAutoLinked }: NoteText): Digest {
  const prose = proseOf(path, source);
  const names = namesOf(noteNameOf(path), prose.otherNames);
  const nameTexts = [originalNameOf(noteNameOf(path)), ...names.map(({ text }) => text)];
  const form = formOf(prose, nameTexts);
  const { lineHashes, uses } = countTerms(form.answers);
  const commonest = uses.sort((a, b) => b.count - a.count).slice(0, MAX_TERMS);

  const entries = new Map<number, number>();
  const add = (bucket: number, line: number, count: number): void => {
    if (!entries.has(bucket))
      entries.set(bucket, (bucket << 10) | (line << 3) | Math.min(count, 7));
  };
  for (const { bucket, line, count } of commonest) add(bucket, line, count);
  for (const name of names) {
    for (const term of termsIn(name.text)) add(bucketOf(term), NAME_LINE, 1);
    add(nameBucketOf(name.key), KEY_LINE, 1);
  }
  for (const { initials } of names) {
    if (initials !== "") add(nameBucketOf(initials), INITIALS_LINE, 1);
  }
  const bodyHash = prose.body === "" ? 0 : quickHash(prose.body);
  if (bodyHash !== 0) add(bucketIn(bodyHash), KEY_LINE, 1);
  const openingHash = openingHashOf(path, form.opening);
  if (openingHash !== 0) add(bucketIn(openingHash), KEY_LINE, 1);
  const links = isAutoLinked ? [] : [...source.propertyLinks, ...linkKeysIn(source.markdown)];

  const sections = [
    lineHashes,
    links,
    firstDistinct(form.definition.map(bucketOf), MAX_DEFINITION_TERMS),
    firstDistinct(form.particulars.map(bucketOf), MAX_PARTICULARS),
    [...hashedWordsOf(prose.whole)],
  ];
  let end: number = Layout.firstLine;
  const numbers = new Uint32Array([
    bodyHash,
    source.nodeId === "" ? 0 : quickHash(source.nodeId),
    openingHash,
    form.voice,
    ...sections.map(({ length }) => (end += length)),
    ...sections.flat(),
    ...entries.values(),
  ]);
  numbers.subarray(end).sort();
  const embedded = textToEmbed(path, prose);
  return {
    path,
    hash,
    otherNames: prose.otherNames,
    keywords: wholeWordsOf(commonest.slice(0, MAX_KEYWORDS)).join(" "),
    vectorKey: contentKey(embedded),
    tokens: estimateTokens(embedded),
    numbers,
  };
}

/** Of the digest whose numbers begin at `start`. */
export function sectionOf(
  numbers: Uint32Array,
  name: keyof typeof Section,
  start = 0,
): Uint32Array {
  const end = start + Layout.ends + Section[name];
  const from = Section[name] === 0 ? Layout.firstLine : (numbers[end - 1] ?? 0);
  return numbers.subarray(start + from, start + (numbers[end] ?? 0));
}

const firstDistinct = (numbers: readonly number[], count: number): number[] =>
  [...new Set(numbers)].slice(0, count);

function openingHashOf(path: string, terms: readonly string[]): number {
  if (terms.length < STATEMENT_TERMS) return 0;
  return quickHash(`${keyOf(originalNameOf(noteNameOf(path)))} ${terms.join(" ")}`);
}

interface TermUse {
  readonly term: string;
  /** The line where it first occurs. */
  readonly text: string;
  readonly bucket: number;
  readonly line: number;
  count: number;
}

function countTerms(lines: readonly string[]): { lineHashes: number[]; uses: TermUse[] } {
  const lineHashes = new Set<number>();
  const uses = new Map<number, TermUse>();
  for (const text of lines) {
    const line = lineHashes.size;
    if (line === NAME_LINE) break;
    const terms = termsIn(text);
    lineHashes.add(
      ((quickHash(terms.join(" ")) & ~1) | Number(terms.length >= LONG_LINE_TERMS)) >>> 0,
    );
    if (lineHashes.size === line) continue;
    for (const term of terms) {
      const bucket = bucketOf(term);
      const use = uses.get(bucket);
      if (use) use.count++;
      else uses.set(bucket, { term, text, bucket, line, count: 1 });
    }
  }
  return { lineHashes: [...lineHashes], uses: [...uses.values()] };
}
