import { stemmer as arabicStem } from "@orama/stemmers/arabic";
import { stemmer as hindiStem } from "@orama/stemmers/indian";
import { stemmer as russianStem } from "@orama/stemmers/russian";
import { stem as englishStem } from "porter2";

const ASCII = /^[a-z\d]*$/;
/** Accents, the vowel marks of Hebrew and Arabic, and the nukta. Other marks of Indian scripts are letters. */
const ACCENTS = /[\u0300-\u036F]|[\u0591-\u05C7]|[\u064B-\u065F]|\u0670|\u093C/g;
/** Letters that are often typed for one another, beyond their accents. */
const LIKE_LETTERS: Readonly<Record<string, string>> = {
  ...{ ß: "ss", ı: "i", đ: "d", ł: "l", ø: "o", æ: "ae", œ: "oe", ς: "σ" },
  ...{ ة: "ه", ى: "ي", ی: "ي", ک: "ك", ٱ: "ا", "\u0901": "\u0902" },
};
const LIKE_LETTER = new RegExp(Object.keys(LIKE_LETTERS).join("|"), "g");
/** With the particles that are written before it. */
const ARABIC_ARTICLE = /^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)/;
/** Its syllables differ by their marks alone. */
const VIETNAMESE = /[ơư\u1EA0-\u1EF9]/;
/** Stands in for a stem in the other scripts, whose words mostly change at the end. */
const STEM_LETTERS = 5;

const withoutAccents = (word: string): string =>
  word
    .normalize("NFD")
    .replace(ACCENTS, "")
    .replace(LIKE_LETTER, (letter) => LIKE_LETTERS[letter] ?? letter)
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .replace(ARABIC_ARTICLE, "");

/** The script chooses the stemmer. English endings do little harm to the other languages in Latin letters. */
function stemOf(word: string, bare: string): string {
  if (VIETNAMESE.test(word)) return word;
  if (ASCII.test(bare)) return englishStem(bare);
  if (/^\p{sc=Cyrillic}/u.test(word))
    return russianStem(word.replace(ACCENTS, "").replaceAll("ё", "е"));
  if (/^\p{sc=Arabic}/u.test(bare)) return arabicStem(bare);
  return /^\p{sc=Devanagari}/u.test(bare) ? hindiStem(bare) : bare.slice(0, STEM_LETTERS);
}

/** A word in lower case as a hurried typist would spell it, and its stem. */
export function formsOf(word: string): { bare: string; stem: string } {
  const bare = ASCII.test(word) ? word : withoutAccents(word);
  return { bare, stem: stemOf(word, bare) };
}
