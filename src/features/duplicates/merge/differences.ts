import { isTicked, negationsIn, numbersIn, signsIn, turnsRound } from "../../../core/notes/facts";
import { scanLinks, type Link } from "../../../core/notes/links";
import { nameKey, noteNameOf } from "../../../core/notes/names";
import { plainText } from "../../../core/notes/sentences";
import { weightOf, WordPool, wordsIn } from "../../../core/notes/wording";
import type { Difference } from "../../../core/queue/task-handler";

/** With more than this share of a sentence missing, the other does not say it. */
const MOST_MISSING = 0.5;
/** In a script with no capitals, this many missing characters in a row may be a name. */
const UNSPACED_NAME = /\p{sc=Han}{3}|[ァ-ヺー]{3}|\p{sc=Hangul}{3}/u;
/** Arabic and Hebrew have no capitals either, and write a name in as few letters. */
const ABJAD_NAME = /^[\p{sc=Arabic}\p{sc=Hebrew}]{3}/u;

/** A missing word this long may be a name or a term, and this much missing with nothing new is a clause. */
const LONG_WORD = 7;
const A_CLAUSE = 2;

/** Equal for all links that name one place. */
export const linkKeyOf = ({ target, subpath }: Link): string =>
  nameKey(noteNameOf(target) + subpath);

function linksIn(sentence: string): string {
  const notes = scanLinks(sentence).map(linkKeyOf);
  const addresses = sentence.match(/https?:\/\/[^\s)>\]]*[^\s)>\].,;]/g) ?? [];
  return [...new Set([...notes, ...addresses])].sort().join(" ");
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
      /\p{Lu}/u.test(word) && (index > 0 || !isCommon(word.toLowerCase())) ? wordsIn(word) : [],
    );
  const [ownNames, otherNames] = [namesIn(own), namesIn(other)];
  const pool = new WordPool(otherWords);
  const missing = pool.take(ownWords);
  const isReordered =
    missing.length === 0 &&
    ownWords.join() !== otherWords.filter((word) => ownWords.includes(word)).join();
  const unspaced = ownWords.map((word) => (onlyOwn.includes(word) ? word : " ")).join("");

  const found: Record<Difference, boolean> = {
    number:
      numbersIn(own).join() !== numbersIn(other).join() ||
      signsIn(own).join() !== signsIn(other).join(),
    negation:
      negationsIn(own) !== negationsIn(other) ||
      (isReordered && negationsIn(own) > 0) ||
      isTicked(sentence) !== isTicked(cover) ||
      turnsRound(onlyOwn, onlyOther),
    name:
      ownNames.some((name) => onlyOwn.includes(name)) ||
      otherNames.some((name) => onlyOther.includes(name)) ||
      ownNames.filter((name) => otherNames.includes(name)).join() !==
        otherNames.filter((name) => ownNames.includes(name)).join(),
    link: linksIn(sentence) !== linksIn(cover),
    wording:
      weightOf(missing) > MOST_MISSING * weightOf(ownWords) ||
      weightOf(missing) - weightOf(pool.rest()) >= A_CLAUSE ||
      missing.some((word) => word.length >= LONG_WORD || ABJAD_NAME.test(word)) ||
      UNSPACED_NAME.test(unspaced),
  };
  // Wording is the reason only where there is no better one.
  if (found.number || found.negation || found.name || found.link) found.wording = false;
  return (Object.keys(found) as Difference[]).filter((difference) => found[difference]);
}
