import { knownTagOf, scriptOfTag, writtenForm, type LanguageTag } from "../ports/language-tag";
import { unlessProblem } from "../ports/problem";
import type { Properties } from "../ports/vault";
import { commonWordCounts } from "./common-words";
import { readFrontmatter, spellingOf } from "./frontmatter";
import { readNode } from "./node";
import { noteSentences, plainText } from "./sentences";
import { spellingClue } from "./spelling-clues";
import { withoutVerification } from "./verification-section";

/** As in Pandoc and HTML. */
export const LANGUAGE_PROPERTY = "lang";

/** How much of a note is read, and how much of its prose is judged. */
const SAMPLE_CHARACTERS = 8_000;
const PROSE_CHARACTERS = 2_000;

/** Fewer words may be a name or a label, and tell nothing. */
const LEAST_WORDS = 4;

/** How many more of its common words a language needs than the expected one, and than English. */
const LEAD = 2;

/** Tags that people also write for TypeScript, C#, Perl and the like. */
const ALSO_OF_CODE = "ts cs pl ml ps lua css sas nim elm tex".split(" ");

const textAt = (properties: Properties, key: string): string => {
  const value = properties[spellingOf(properties, key)];
  return typeof value === "string" ? value : "";
};

const statedLanguage = (properties: Properties): LanguageTag | null =>
  knownTagOf(textAt(properties, LANGUAGE_PROPERTY));

/** Whether `lang` is absent or a tag, and not put to some use of the user's own. */
export const mayStateLanguage = (properties: Properties): boolean =>
  (properties[spellingOf(properties, LANGUAGE_PROPERTY)] ?? "") === "" ||
  statedLanguage(properties) !== null;

/** The language of some prose, or `expected` if it is too little to tell. */
export function languageOfText(text: string, expected: LanguageTag): LanguageTag {
  const prose = text.replace(/\$[^$]*\$|\bhttps?:\S+/g, " ").slice(0, PROSE_CHARACTERS);
  const clue = spellingClue(prose, expected);
  if (!clue) return expected;
  if (!clue.isShared) return clue.likeliest;

  const words = new Set(
    prose
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu),
  );
  const counts = commonWordCounts(words);
  const countOf = (tag: LanguageTag): number => counts.get(writtenForm(tag)) ?? 0;
  if (clue.allows("en") && words.size < LEAST_WORDS) return expected;

  const { likeliest } = clue;
  const [best, most] = [...counts]
    .filter(([tag]) => clue.allows(tag))
    .reduce((top, next) => (next[1] > top[1] ? next : top), [likeliest, 0]);
  // Any language may hold a title or some names in Latin letters.
  if (clue.allows("en") && !clue.allows(expected) && most < LEAD) return expected;
  // A language that is not listed would be taken for a neighbour.
  if (!counts.has(writtenForm(likeliest))) return best === "en" && most > LEAD ? best : likeliest;
  const favoured = countOf("en") > countOf(likeliest) && clue.allows("en") ? "en" : likeliest;
  return most >= countOf(favoured) + LEAD ? best : favoured;
}

/** What its `lang` says, or else its definition and sentences. Code and fact checks do not count. */
export function languageOfNote(text: string, expected: LanguageTag): LanguageTag {
  const properties = unlessProblem(() => readFrontmatter("", text).properties, {});
  const stated = statedLanguage(properties);
  if (stated && (!ALSO_OF_CODE.includes(stated) || readNode(properties)?.nodeState === "Stub"))
    return stated;
  const sentences = noteSentences(withoutVerification(text.slice(0, SAMPLE_CHARACTERS)));
  const prose = sentences.map((one) => plainText(one.text.replace(/`[^`]*`/g, "")));
  const said = [textAt(properties, "definition"), ...prose].join(" ");
  if (!stated) return languageOfText(said, expected);
  // Over prose in English or in another script, it is the language of the note's code.
  const seen = languageOfText(said, stated);
  return seen === "en" || scriptOfTag(seen) !== scriptOfTag(stated) ? seen : stated;
}
