import { scanLinks } from "../../notes/links";
import { nameKey, noteNameOf } from "../../notes/names";
import { plainText } from "../../notes/sentences";
import { weightOf, WordPool, wordsIn } from "../../notes/wording";
import type { Difference } from "../../queue/task-handler";

const UNITS =
  "[%‰°]|(?:[kmcµμn]?[glm]|mcg|iu|[kmgt]b|m?s|min|h|hour|day|week|month|year|million|billion)s?\\b|[毫微千公]?[克升米斤里]|小时|分钟|[秒天周月年万亿]";
const NUMBER_WORDS =
  "zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty|fifty|hundred|thousand|million|billion|half|once|twice|double|triple|second|third";
/** "One" and 一 are left out, since they mostly serve as an article. */
const NUMBER = new RegExp(
  `(?:[<>≤≥]\\s*|[-−](?=\\d))?\\d+(?:[.,]\\d+)*(?:\\s?(?:${UNITS}))?|\\b(?:${NUMBER_WORDS})\\b|一?[二两三四五六七八九十百千万亿半][一二三四五六七八九十百千万亿]*`,
  "g",
);
const NEGATION =
  /(?:^|\P{L})(?:no|not|never|none|nor|neither|nothing|nobody|cannot|without|unless|except|hardly|rarely|seldom|avoid\p{L}*|nicht|kein\p{L}*|nie|ohne|pas|jamais|sans|non|nunca|sin|não|не|нет|без)(?!\p{L})|n['’]t\b|[不没无非未别勿莫否禁沒無]|ない|ません|않|없/gu;
const NEGATIVE_PREFIX = /^(?:un|in|im|il|ir|non|dis|anti|a)(?=.{3})/;
/** Pairs of word beginnings that turn a statement round. */
const OPPOSITES =
  "increas decreas,increas reduc,rais lower,ris fall,high low,more less,more fewer,most least,max min,above below,before after,large small,fast slow,positiv negativ,true false,safe danger,safe harm,always sometimes,all some,增 减,升 降,高 低,多 少,大 小,快 慢"
    .split(",")
    .map((pair) => pair.split(" "));
/** With more than this share of a sentence missing, the other does not say it. */
const MOST_MISSING = 0.5;
/** In a script with no capitals, this many missing characters in a row may be a name. */
const UNSPACED_NAME = /\p{sc=Han}{3}|\p{sc=Katakana}{3}|\p{sc=Hangul}{3}/u;

const numbersIn = (text: string): string =>
  (text.match(NUMBER) ?? []).map((number) => number.replace(/\s|,(?=\d{3})|s$/g, "")).join(" ");

function linksIn(sentence: string): string {
  const notes = scanLinks(sentence).map(({ target, subpath }) =>
    nameKey(noteNameOf(target) + subpath),
  );
  const addresses = sentence.match(/https?:\/\/[^\s)>\]]*[^\s)>\].,;]/g) ?? [];
  return [...new Set([...notes, ...addresses])].sort().join(" ");
}

/** Whether a word that only one side has is the opposite of one that only the other has. */
function turnsRound(own: readonly string[], other: readonly string[]): boolean {
  const has = (words: readonly string[], start = ""): boolean =>
    words.some((word) => word.startsWith(start));
  return (
    own.some((word) => other.includes(word.replace(NEGATIVE_PREFIX, "").replace(/less$/, "ful"))) ||
    OPPOSITES.some(([one, opposite]) => has(own, one) && has(other, opposite))
  );
}

/**
 * How a sentence differs from the one said to cover it, in the ways that change a fact. A capitalised
 * word is a name unless it `isCommon`. When unsure it finds a difference, which only asks a person.
 */
export function differencesBetween(
  sentence: string,
  cover: string,
  isCommon: (word: string) => boolean,
): Difference[] {
  const [own, other] = [plainText(sentence).normalize("NFKC"), plainText(cover).normalize("NFKC")];
  const [ownWords, otherWords] = [wordsIn(own), wordsIn(other)];
  const onlyOwn = ownWords.filter((word) => !otherWords.includes(word));
  const onlyOther = otherWords.filter((word) => !ownWords.includes(word));
  const differ = (read: (text: string) => unknown): boolean =>
    read(own.toLowerCase()) !== read(other.toLowerCase());
  const hasName = (text: string, only: readonly string[]): boolean =>
    [...text.matchAll(/\p{L}*\p{Lu}[\p{L}\p{M}\p{N}]*/gu)].some(
      ({ 0: word, index }) =>
        only.includes(word.toLowerCase()) && (index > 0 || !isCommon(word.toLowerCase())),
    );
  const missing = new WordPool(otherWords).take(ownWords);
  const unspaced = ownWords.map((word) => (onlyOwn.includes(word) ? word : " ")).join("");

  const found: Record<Difference, boolean> = {
    number: differ(numbersIn),
    negation:
      differ((text) => text.match(NEGATION)?.length) ||
      turnsRound(onlyOwn, onlyOther) ||
      turnsRound(onlyOther, onlyOwn),
    name: hasName(own, onlyOwn) || hasName(other, onlyOther),
    link: linksIn(sentence) !== linksIn(cover),
    wording: weightOf(missing) > MOST_MISSING * weightOf(ownWords) || UNSPACED_NAME.test(unspaced),
  };
  return (Object.keys(found) as Difference[]).filter((difference) => found[difference]);
}
