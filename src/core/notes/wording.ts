import { append } from "../ports/lists";
import { plainSpelling, SPACED_LETTER, UNSPACED } from "./spelling";

/** In a script with no spaces, each character is taken for a word, but a run of katakana is one. */
const WORD = new RegExp(`[ァ-ヺ][ァ-ヺー]*|[${UNSPACED}]|${SPACED_LETTER}+`, "gu");
const PIECE = new RegExp(`${SPACED_LETTER}+|\\s+|[^][\\p{M}ﾞﾟ]*`, "gu");

/** A text's words in order, in lower case and plainly spelt, numbers and small words included. */
export const wordsIn = (text: string): string[] =>
  plainSpelling(text.normalize("NFKC").toLowerCase()).match(WORD) ?? [];

/** All of a text as it stands, in the least parts that a change may take: words, spaces and signs. */
export const piecesIn = (text: string): string[] => text.match(PIECE) ?? [];

/** Hiragana mostly spell endings and particles. */
const weightOfWord = (word: string): number =>
  word.length > 3 || /\d/.test(word) ? 1 : /^[ぁ-ゖ]/.test(word) ? 0.25 : 0.5;

/** How much some words say, in any language: a short word or a lone character counts as half. */
export const weightOf = (words: readonly string[]): number =>
  words.reduce((sum, word) => sum + weightOfWord(word), 0);

/** Every run of `size` characters in a text's words, so that a misspelt word still resembles itself. */
export function fragmentsOf(text: string, size = 3): Set<string> {
  const plain = ` ${wordsIn(text).join(" ")} `;
  const fragments = new Set<string>();
  for (let at = 0; at + size <= plain.length; at++) fragments.add(plain.slice(at, at + size));
  return fragments;
}

/** From 0, with nothing in common, to 1. */
export function likenessOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const [fewer, more] = a.size < b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const fragment of fewer) if (more.has(fragment)) shared++;
  return shared && (2 * shared) / (a.size + b.size);
}

export const likeness = (a: string, b: string): number =>
  likenessOf(fragmentsOf(a), fragmentsOf(b));

/** Equal for a word and most of its misspellings and inflections, though not for two numbers. */
const looseKeysOf = (word: string): string[] =>
  word.length < 3 || /\d/.test(word)
    ? []
    : [
        `letters ${[...new Set(word)].sort().join("")}`,
        ...(word.length > 3 ? [`start ${word.slice(0, 4)}`, `end ${word.slice(-5)}`] : []),
      ];

/** Words that can each be matched once, exactly or else loosely. */
export class WordPool {
  private readonly counts = new Map<string, number>();
  private readonly byLooseKey = new Map<string, string[]>();

  constructor(words: readonly string[]) {
    for (const word of words) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    for (const word of this.counts.keys())
      for (const key of looseKeysOf(word)) append(this.byLooseKey, key, word);
  }

  /** Takes a match for each word, and gives the words that found none. */
  take(words: readonly string[]): string[] {
    const takeAlike = (key: string): boolean =>
      this.byLooseKey.get(key)?.some((word) => this.takeOne(word)) ?? false;
    return words
      .filter((word) => !this.takeOne(word))
      .filter((word) => !looseKeysOf(word).some(takeAlike));
  }

  /** The words that nothing has matched. */
  rest(): string[] {
    return [...this.counts].flatMap(([word, count]) => Array<string>(count).fill(word));
  }

  private takeOne(word: string): boolean {
    const count = this.counts.get(word) ?? 0;
    if (count > 0) this.counts.set(word, count - 1);
    return count > 0;
  }
}
