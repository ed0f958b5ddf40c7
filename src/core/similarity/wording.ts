import { NEGATING_HAN, NEGATING_WORD } from "../notes/facts";
import { plainKana, plainSpelling, SPACED_LETTER, UNSPACED } from "../notes/spelling";
import { quickHash } from "./hashes";

/** A word, or one character of a script with no spaces, or a sign such as ✓ or €. */
const PLAIN = `${SPACED_LETTER}+[+#]*|[${UNSPACED}\\p{So}\\p{Sc}]`;
const NEGATION = `(?:(?:${NEGATING_WORD})(?!${SPACED_LETTER})|${NEGATING_HAN})[\\s*_=-]*`;
const NUMBER = "(?:[<>≤≥] ?|[-−])?\\d+(?:[.,]\\d+)* ?|[一二两三四五六七八九十百千万亿]";
/** After a label, or as a table's cell. */
const BLANK = ":(?=[ *_]*$)|\\|(?= *\\|)";
/** A negation or a number is one with the next word, and a blank is a word. So changing them is no growth. */
const WORD = new RegExp(`(?:${NEGATION}|${NUMBER}){1,8}(?:${PLAIN})?|${PLAIN}|${BLANK}`, "gmu");
const GAPS = /[\s*_=]|-(?!\d)/g;
const BRITISH = /([a-z]{3}o)u(r)/;
/** Fewer words in a row agree by chance. */
const LEAD_WORDS = 4;

/**
 * Every word of a text in order, as hashes of 16 bits, two to a number. Nothing is left out, since a
 * template's blank may be anywhere. Case, punctuation and British spelling make no difference.
 */
export function hashedWordsOf(text: string): Uint32Array {
  const plain = plainKana(plainSpelling(text.normalize("NFKC").toLowerCase()));
  const words = plain.replace(/['’]/g, "").match(WORD) ?? [];
  const hashes = new Uint16Array(words.length + (words.length % 2));
  // 0 is left for padding.
  words.forEach((word, at) => (hashes[at] = 1 + (hashOf(word) % 0xffff)));
  return new Uint32Array(hashes.buffer);
}

/** Equal for `colour` and `color`. A slip of the pen may be another word, as `trail` is for `trial`. */
const hashOf = (word: string): number =>
  quickHash(word.replace(GAPS, "").replace(BRITISH, "$1$2").replaceAll("iz", "is"));

/** Whether one wording is the other with words added at most, and none replaced or moved. */
export function isSameOrGrown(one: Uint32Array, other: Uint32Array): boolean {
  const [a, b] = [unpacked(one), unpacked(other)];
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  let found = 0;
  for (const word of long) found += Number(word === short[found]);
  return found === short.length;
}

/** Whether two wordings run alike, part for a word or two and then meet again or end, as around a blank. */
export function partAtBlank(one: Uint32Array, other: Uint32Array): boolean {
  const [a, b] = [unpacked(one), unpacked(other)];
  const leadOf = (words: Uint16Array, at: number): string =>
    words.subarray(Math.max(0, at - LEAD_WORDS), at).join();
  const placesInB = new Map(Array.from(b, (_, at) => [leadOf(b, at), at]));
  return a.some((word, i) => {
    const j = placesInB.get(leadOf(a, i));
    if (j === undefined || i < LEAD_WORDS || word === b[j]) return false;
    return [a[i + 1], a[i + 2]].some((next) => next === b[j + 1] || next === b[j + 2]);
  });
}

function unpacked({ buffer, byteOffset, length }: Uint32Array): Uint16Array {
  const words = new Uint16Array(buffer, byteOffset, 2 * length);
  return words[words.length - 1] === 0 ? words.subarray(0, -1) : words;
}
