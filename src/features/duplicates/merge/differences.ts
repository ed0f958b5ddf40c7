import { negationsIn, numbersIn } from "../../../core/notes/facts";
import { scanLinks, type Link } from "../../../core/notes/links";
import { nameKey, noteNameOf } from "../../../core/notes/names";
import { plainText } from "../../../core/notes/sentences";
import { weightOf, WordPool, wordsIn } from "../../../core/notes/wording";
import type { Difference } from "../../../core/queue/task-handler";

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

/** A missing word this long may be a name or a term, and this much missing with nothing new is a clause. */
const LONG_WORD = 7;
const A_CLAUSE = 2;

/** The operators of a text's formulas. */
const signsIn = (text: string): string =>
  (text.match(/\$[^$]+\$/g) ?? []).join("").replace(/[^-+=<>/]/g, "");
const isTicked = (sentence: string): boolean => /^\[[^ ]\] /.test(sentence);

/** Equal for all links that name one place. */
export const linkKeyOf = ({ target, subpath }: Link): string =>
  nameKey(noteNameOf(target) + subpath);

function linksIn(sentence: string): string {
  const notes = scanLinks(sentence).map(linkKeyOf);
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
  const namesIn = (text: string): string[] =>
    [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].flatMap(({ 0: word, index }) =>
      /\p{Lu}/u.test(word) && (index > 0 || !isCommon(word.toLowerCase()))
        ? word.toLowerCase()
        : [],
    );
  const [ownNames, otherNames] = [namesIn(own), namesIn(other)];
  const pool = new WordPool(otherWords);
  const missing = pool.take(ownWords);
  const isReordered =
    missing.length === 0 &&
    ownWords.join() !== otherWords.filter((word) => ownWords.includes(word)).join();
  const unspaced = ownWords.map((word) => (onlyOwn.includes(word) ? word : " ")).join("");

  const found: Record<Difference, boolean> = {
    number: numbersIn(own).join() !== numbersIn(other).join() || signsIn(own) !== signsIn(other),
    negation:
      negationsIn(own) !== negationsIn(other) ||
      (isReordered && negationsIn(own) > 0) ||
      isTicked(sentence) !== isTicked(cover) ||
      turnsRound(onlyOwn, onlyOther) ||
      turnsRound(onlyOther, onlyOwn),
    name:
      ownNames.some((name) => onlyOwn.includes(name)) ||
      otherNames.some((name) => onlyOther.includes(name)) ||
      ownNames.filter((name) => otherNames.includes(name)).join() !==
        otherNames.filter((name) => ownNames.includes(name)).join(),
    link: linksIn(sentence) !== linksIn(cover),
    wording:
      weightOf(missing) > MOST_MISSING * weightOf(ownWords) ||
      weightOf(missing) - weightOf(pool.rest()) >= A_CLAUSE ||
      missing.some((word) => word.length >= LONG_WORD) ||
      UNSPACED_NAME.test(unspaced),
  };
  // Wording is the reason only where there is no better one.
  if (found.number || found.negation || found.name || found.link) found.wording = false;
  return (Object.keys(found) as Difference[]).filter((difference) => found[difference]);
}
