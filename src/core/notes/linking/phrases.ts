import type { Range } from "../splices";

/** Scripts in which no space marks a word's end. Korean joins its particles to words. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`;
/** A word, a character of an unspaced script, or a sign. Then what parts two words and says nothing. */
const TOKEN = new RegExp(
  `([${UNSPACED}]\\p{M}*|${LETTERS}(?:['’]${LETTERS})?|\\S)(?:[-‐‑–_](?=[\\p{L}\\p{N}])|['’] (?=\\p{L}))?`,
  "gu",
);
const ANY_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");

export const isUnspaced = (text: string): boolean => ANY_UNSPACED.test(text);

/** A longer name is a sentence, and the limit bounds the work at each word of a text. */
const MOST_TOKENS = 32;

const LATIN_PLURALS = new Map([
  ["matrices", "matrix"],
  ["vertices", "vertex"],
  ["indices", "index"],
  ["analyses", "analysis"],
  ["hypotheses", "hypothesis"],
  ["criteria", "criterion"],
  ["phenomena", "phenomenon"],
  ["automata", "automaton"],
  ["spectra", "spectrum"],
  ["nuclei", "nucleus"],
]);
/** It takes a vowel or a capital, so that `LLMs` is a plural, and `RDFS` and `https` are not. */
const PLURAL = /^(?=.*[aeiouyA-Z]).+[^siu]s$/;

/** Equal for a word in any letter case, and for its English plural and possessive. */
function keyOf(token: string): string {
  const word = token.normalize("NFKC").replace(/['’](?=.)/, "");
  const key = word.toLowerCase();
  return (LATIN_PLURALS.get(key) ?? (PLURAL.test(word) ? key.slice(0, -1) : key))
    .replace(/(...)ie$/, "$1y")
    .replace(/(.(?:ss|us|x|ch|sh))e$/, "$1");
}

type Token = Range & Readonly<{ key: string }>;

function tokensIn(text: string): Token[] {
  const keys = new Map<string, string>();
  return Array.from(text.matchAll(TOKEN), ({ 1: token = "", index: start }) => {
    const key = keys.get(token) ?? keyOf(token);
    keys.set(token, key);
    return { key, start, end: start + token.length };
  });
}

/** Equal for phrases that differ only in letter case, hyphens and plural endings. */
export const phraseKey = (phrase: string): string =>
  tokensIn(phrase)
    .map(({ key }) => key)
    .join(" ");

/** Where a text has a phrase, and all that is filed under that. */
export type FoundPhrase<Value> = Range & Readonly<{ values: readonly Value[] }>;

/** Finds any number of phrases in a text, in a time that does not grow with their number. */
export class PhraseTable<Value> {
  private readonly byKey = new Map<string, Set<Value>>();
  /** For each first word, how many words its longest phrase has or had. */
  private readonly reach = new Map<string, number>();

  add(phrase: string, value: Value): void {
    const key = phraseKey(phrase);
    const words = key.split(" ");
    const [first = ""] = words;
    if (words.length > MOST_TOKENS) return;
    this.byKey.set(key, (this.byKey.get(key) ?? new Set<Value>()).add(value));
    this.reach.set(first, Math.max(words.length, this.reach.get(first) ?? 0));
  }

  remove(phrase: string, value: Value): void {
    const key = phraseKey(phrase);
    const values = this.byKey.get(key);
    if (values?.delete(value) && values.size === 0) this.byKey.delete(key);
  }

  /** Every match, those that overlap included. */
  findIn(text: string): FoundPhrase<Value>[] {
    const tokens = tokensIn(text);
    const matches: FoundPhrase<Value>[] = [];
    for (const [place, { key: first, start }] of tokens.entries()) {
      let key = "";
      for (const token of tokens.slice(place, place + (this.reach.get(first) ?? 0))) {
        key += key === "" ? token.key : ` ${token.key}`;
        const values = this.byKey.get(key);
        if (values) matches.push({ start, end: token.end, values: [...values] });
      }
    }
    return matches;
  }
}

/** Of matches that overlap, the longest stays, or else the first. In the text's order. */
export function longestOf<Match extends Range>(matches: readonly Match[], text: string): Match[] {
  const taken = new Uint8Array(text.length);
  return [...matches]
    .sort((a, b) => b.end - b.start - (a.end - a.start) || a.start - b.start)
    .filter(({ start, end }) => {
      if (taken.subarray(start, end).includes(1)) return false;
      taken.fill(1, start, end);
      return true;
    })
    .sort((a, b) => a.start - b.start);
}
