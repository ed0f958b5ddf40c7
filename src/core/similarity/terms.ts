import { plainKana, plainSpelling, withoutArticle } from "../notes/spelling";

/** The long-vowel mark belongs to no one script. Korean has spaces, but joins particles to words. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}";
const FIRST_UNSPACED = "\u0E00";
const ANY_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const RUNS = new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");

/** Words that say nothing of a topic, yet are rare in titles, so that rarity cannot discount them. */
export const FUNCTION_WORDS = new Set(
  `a an and are as at be between by can do does for from has have how in into is it its not of on or
  such also but been other more most some these they them we you your will would were than that the their this through to was what when where which who why with within`.split(
    /\s+/,
  ),
);

/** The same in German, Russian and Arabic, but for those that are words of substance in English. */
const OTHER_FUNCTION_WORDS = new Set(
  `der das dem des ein eine einer eines einem einen und oder aber ist sind wird werden wurde wurden haben
  kann nicht von vom zu zum zur im auf aus bei für nach über durch als auch sich sie es er wie dass diese dieser
  и или но а в во на с со к по из от до за для при о об у не что как это этот эта эти он она оно они его ее их
  был была было были также который которая которое которые является
  في من الى على عن مع ان او ثم لا ما هو هي هذا هذه ذلك التي الذي كان كانت قد وقد كل بين وهو وهي`.split(
    /\s+/,
  ),
);

/** A text's words as written; in scripts with no spaces, its unbroken runs. */
export const wordRunsIn = (text: string): string[] => text.match(RUNS) ?? [];

/** A text's words in order, without plural endings or a joined article; in scripts with no spaces, its pairs of characters. */
export function termsIn(text: string): string[] {
  const terms: string[] = [];
  for (const run of wordRunsIn(plainKana(plainSpelling(text.normalize("NFKC").toLowerCase())))) {
    if (run < FIRST_UNSPACED || !hasUnspacedScript(run)) {
      if (!FUNCTION_WORDS.has(run) && !OTHER_FUNCTION_WORDS.has(run))
        terms.push(singular(withoutArticle(run)));
      continue;
    }
    const characters = Array.from(run);
    for (let index = 0; index < Math.max(1, characters.length - 1); index++) {
      terms.push((characters[index] ?? "") + (characters[index + 1] ?? ""));
    }
  }
  return terms;
}

export const termsOf = (text: string): Set<string> => new Set(termsIn(text));

export const hasUnspacedScript = (text: string): boolean => ANY_UNSPACED.test(text);

const singular = (word: string): string =>
  word.length > 3 && word.endsWith("s")
    ? word.replace(/ies$/, "y").replace(/([^su])s$/, "$1")
    : word;
