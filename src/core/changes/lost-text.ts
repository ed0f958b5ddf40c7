import type { Block } from "../notes/blocks";
import { isTicked, negationsIn, numbersIn, signsIn, turnsRound } from "../notes/facts";
import { blockSentences } from "../notes/sentences";
import { weightOf, WordPool, wordsIn } from "../notes/wording";

/** A sentence is lost with more than this share of what it said, if that is more than a word or two. */
const LOST_SHARE = 0.5;
const FEW_WORDS = 2;
/** So is a clause of this weight that nothing takes the place of. */
const A_CLAUSE = 2;
/** What a model writes in place of text that it did not care to repeat. */
const ELISION = /[[(（【<]\s*(?:\.{3}|…)|(?:\.{3}|…)\s*[\])）】>]|^(?:\.{3}|…+)$/m;

/** The items of `all` that are left when each of `taken` has removed one that equals it. */
export function without(all: readonly string[], taken: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const item of taken) counts.set(item, (counts.get(item) ?? 0) + 1);
  return all.filter((item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count <= 0;
  });
}

/** The sentences that only the removed blocks have, and those that only the added ones have. */
export function changedSentences(
  removed: readonly Block[],
  added: readonly Block[],
): { gone: string[]; come: string[] } {
  const [older, newer] = [removed.flatMap(blockSentences), added.flatMap(blockSentences)];
  return { gone: without(older, newer), come: without(newer, older) };
}

/**
 * The sentences of `removed` that `added` no longer says. Judged by words and not by length, so that
 * filler is a loss, and a correction is none.
 */
export function lostSentences(removed: readonly Block[], added: readonly Block[]): string[] {
  const { gone, come } = changedSentences(removed, added);
  const elides = (blocks: readonly Block[]): boolean =>
    blocks.some(({ text }) => ELISION.test(text));
  if (come.length === 0) return gone;

  const all = new Set(come.flatMap(wordsIn));
  const pool = new WordPool(come.flatMap(wordsIn));
  const judged = gone
    .map((sentence) => {
      const words = wordsIn(sentence);
      return { sentence, words, kept: words.filter((word) => all.has(word)).length / words.length };
    })
    // Each new word vouches for one old one, and the sentence that is most surely kept chooses first.
    .sort((a, b) => b.kept - a.kept)
    .map(({ sentence, words }) => ({
      sentence,
      weight: weightOf(words),
      missing: weightOf(pool.take(words)),
    }));
  const missingInAll = judged.reduce((sum, { missing }) => sum + missing, 0);
  const unreplaced = missingInAll - weightOf(pool.rest());
  const isCut = unreplaced >= A_CLAUSE || (elides(added) && !elides(removed));
  const isLess = come.length < gone.length || unreplaced > 0;
  const lost = judged.filter(({ weight, missing }) =>
    isCut
      ? missing > 0
      : missing > LOST_SHARE * weight && (missing >= FEW_WORDS || missing === weight || isLess),
  );
  const sentences = new Set(lost.map(({ sentence }) => sentence));
  return gone.filter((sentence) => sentences.has(sentence));
}

/** Whether a sentence goes, or a number or negation does with none in its place. A heading may be renamed. */
export function losesMeaning(removed: readonly Block[], added: readonly Block[]): boolean {
  const { gone, come } = changedSentences(removed, added);
  const [was, is] = [gone.join("\n"), come.join("\n")];
  if (negationsIn(is) < negationsIn(was) || numbersIn(is).length < numbersIn(was).length)
    return true;
  const isRenaming = [removed, added].every(([first, second]) => first?.heading && !second);
  return !isRenaming && lostSentences(removed, added).length > 0;
}

/**
 * A capitalised word within a sentence, or a long one that begins it. Japanese has foreign names in
 * katakana. In Arabic and Hebrew, nothing tells a name from another word.
 */
const NAME =
  /[\p{Ll},] [*_„«]{0,2}(\p{Lu}\p{L}*)|(?!\p{L}{1,20}ly\b)(\p{Lu}\p{Ll}{5,}|[ァ-ヺ][ァ-ヺー]{2,}|(?:[\p{sc=Arabic}\p{sc=Hebrew}]\p{M}*){3,})/gu;
const namesIn = (text: string): { word: string; isSure: boolean }[] =>
  Array.from(text.normalize().matchAll(NAME), ([, within, first = ""]) => ({
    word: wordsIn(within ?? first).join(""),
    isSure: within !== undefined,
  }));

/** Where a link leads, unless that is within the note. */
const DESTINATION = /\[\[[^[\]|#][^[\]|\\]*|\]\([^()\s#][^()\s]*|https?:\/\/[\w/.?=&%#~-]*[\w/]/g;

/** Whether `all` has each of `some`, in their order. */
function hasInOrder(all: Iterable<string>, some: ArrayLike<string>): boolean {
  let found = 0;
  for (const item of all) if (item === some[found]) found++;
  return found === some.length;
}

/** Whether a reworded sentence has another number, sign, name, link or tick, or is turned round. */
export function altersFact(removed: readonly Block[], added: readonly Block[]): boolean {
  const { gone, come } = changedSentences(removed, added);
  if (gone.length === 0 || come.length === 0) return false;
  const [was, is] = [gone.join("\n"), come.join("\n")];
  const [older, newer] = [wordsIn(was), wordsIn(is)];
  const [left, arrived] = [without(older, newer), without(newer, older)];
  const isProse = removed.every(({ kind }) => kind !== "heading" && kind !== "code");
  const hasNewName = namesIn(is).some(({ word }) => arrived.includes(word));
  const names = new Set(
    namesIn(isProse ? was : "").flatMap(({ word, isSure }) => (isSure || hasNewName ? word : [])),
  );
  const signsOf = (blocks: readonly Block[]): string[] =>
    blocks.flatMap(({ text }) => signsIn(text));
  // Under a new head, a table's numbers may change columns.
  const numbersOf = (text: string): string[] =>
    removed.some(({ kind }) => kind === "table-head") ? numbersIn(text).sort() : numbersIn(text);
  const [oldNumbers, newNumbers] = [numbersOf(was), numbersOf(is)];
  const countsMore = newNumbers.length > oldNumbers.length;
  return (
    !hasInOrder(newNumbers, oldNumbers) ||
    without(was.match(DESTINATION) ?? [], is.match(DESTINATION) ?? []).length > 0 ||
    !hasInOrder(signsOf(added), signsOf(removed)) ||
    (countsMore && left.some((word) => ["one", "一"].includes(word))) ||
    negationsIn(is) > negationsIn(was) ||
    gone.filter(isTicked).length !== come.filter(isTicked).length ||
    turnsRound(left, arrived) ||
    new WordPool(arrived).take(left).some((word) => names.has(word))
  );
}
