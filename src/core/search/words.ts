import { lazy } from "../ports/lazy";
import { quickHash } from "../similarity/hashes";
import { FUNCTION_WORDS } from "../similarity/terms";
import { HashCache } from "./hash-cache";
import { formsOf } from "./word-forms";

/** A word, or what stands for one in a script with no spaces. Terms and pieces are hashes. */
export interface SearchWord {
  /** Of its spelling. The same as `term` for a word with no pieces. */
  readonly form: number;
  /** Of its stem. */
  readonly term: number;
  /**
   * What leads to its form: the term, then its pieces, which are its runs of a few letters. By those it
   * meets inflections, compounds and typos in any language. Empty for a word with no pieces.
   */
  readonly keys: readonly number[];
  /** One that is `weak`, such as a Chinese character, says little alone. An `empty` one says nothing of a topic. */
  readonly kind: "full" | "weak" | "empty";
}

/** How a character is read. Korean counts as syllables, since it joins particles to its words. */
const Script = { none: 1, spaced: 2, syllables: 3, unspaced: 4 } as const;

const LETTER = /[\p{L}\p{M}\p{N}]/u;
const SYLLABLE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}]/u;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;
/** They write few vowels, so three letters say as much as four. */
const ABJAD = /^[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** Soft hyphens, joiners, variation selectors and the Arabic stretch, which lie within words. */
const SILENT = /\u00AD|\u200C|\u200D|\u2060|\u0640|[\uFE00-\uFE0F]/g;
/** Anything but ASCII, dashes and curly quotes may need to be normalized. */
const UNUSUAL = /[^\s!-~\u2012-\u2015\u2018-\u201F]/;
const PARTICLES = "的是了吗嗎呢はがをのに은는이가을를의";

/** Anything longer is a key or a code. */
const LONGEST_WORD = 48;
const NO_KEYS: readonly number[] = [];

/** By code unit; 0 until it is first met. */
const knownScripts = lazy(() => new Uint8Array(0x10000));
const remembered = lazy(() => new HashCache<SearchWord>());

const termOf = (text: string): number => quickHash(text) | 0;

/** One term for two in a row. */
export function pairOf(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + Math.imul(second, 0x297a2d39);
  return Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
}

/** One term for a whole name, by which a query that is just that name finds its note first. */
export const wholeNameOf = (words: readonly SearchWord[]): number =>
  words.reduce((whole, { term }) => pairOf(whole, term), 1);

const unsplit = (term: number, kind: SearchWord["kind"]): SearchWord => ({
  form: term,
  term,
  keys: NO_KEYS,
  kind,
});

function scriptOf(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (!LETTER.test(character)) return Script.none;
  if (SYLLABLE.test(character)) return Script.syllables;
  return UNSPACED.test(character) ? Script.unspaced : Script.spaced;
}

function piecesOf(letters: string, size: number): number[] {
  const pieces: number[] = [];
  for (let start = 0; start + size <= letters.length; start++)
    pieces.push(~termOf(letters.slice(start, start + size)));
  return pieces;
}

function spacedWord(lower: string): SearchWord {
  if (FUNCTION_WORDS.has(lower)) return unsplit(termOf(lower), "empty");
  if (lower.length > LONGEST_WORD) return unsplit(termOf(lower), "full");
  const { bare, stem } = formsOf(lower);
  if (/^\d*$/.test(bare)) return unsplit(termOf(bare), bare === "" ? "empty" : "full");
  const term = termOf(stem);
  const pieces = piecesOf(` ${bare} `, ABJAD.test(bare) ? 3 : 4);
  return { form: termOf(` ${lower} ~`), term, keys: [term, ...pieces], kind: "full" };
}

/** Each character, and each two in a row. */
function addSyllables(run: string, words: SearchWord[]): void {
  let last: number | null = null;
  for (const character of run) {
    const term = termOf(character);
    const isAlone = character.length === run.length;
    words.push(unsplit(term, PARTICLES.includes(character) ? "empty" : isAlone ? "full" : "weak"));
    if (last !== null) words.push(unsplit(pairOf(last, term), "full"));
    last = term;
  }
}

/** Each three letters in a row, and each two for a query that is no longer. */
function addUnspaced(run: string, words: SearchWord[]): void {
  for (const term of piecesOf(run, 3)) words.push(unsplit(term, "weak"));
  for (const term of piecesOf(run, 2)) words.push(unsplit(term, "empty"));
}

/** A text's words in order. It takes no dictionary, so every device finds the same ones. */
export function searchWordsIn(written: string): SearchWord[] {
  const text = UNUSUAL.test(written) ? written.replace(SILENT, "").normalize("NFKC") : written;
  const known = knownScripts();
  const cache = remembered();
  const words: SearchWord[] = [];
  let runStart = 0;
  // Two hashes of the run so far.
  let low = 1;
  let high = 1;
  let runScript: number = Script.none;
  for (let at = 0; at <= text.length; at++) {
    const codePoint = at < text.length ? (text.codePointAt(at) ?? 0) : 0;
    const isWide = codePoint > 0xffff;
    const script = isWide ? scriptOf(codePoint) : (known[codePoint] ||= scriptOf(codePoint));
    if (script !== runScript) {
      if (runScript === Script.spaced) {
        const word = cache.get(low, high);
        words.push(
          word ?? cache.set(low, high, spacedWord(text.slice(runStart, at).toLowerCase())),
        );
      } else if (runScript === Script.syllables) addSyllables(text.slice(runStart, at), words);
      else if (runScript === Script.unspaced) addUnspaced(text.slice(runStart, at), words);
      runStart = at;
      runScript = script;
      low = high = 1;
    }
    low = Math.imul(low ^ codePoint, 0x9e3779b1);
    high = Math.imul(high ^ codePoint, 0x5f356495) ^ (low >>> 15);
    if (isWide) at++;
  }
  return words;
}
