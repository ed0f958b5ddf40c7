// Whether words that spell a note's name mean that note. The more ways they could mean something
// else, the nearer in subject the two notes must be. `npm run bench links` measures it.
import { everydaynessOf } from "./everyday-words";
import type { Mention } from "./mention-names";
import { hasUnspacedScript, termsIn } from "./terms";
import type { WordUsage } from "./word-usage";

/** The nearness that each kind of doubt asks for. */
const NEEDS = { common: 0.05, familiar: 0.02, short: 0.03, part: 0.05 } as const;
/** What a word needs on top, for being in every note of the vault. */
const FOR_EVERY_NOTE = 0.4;
/** A short word that this share of notes has is an everyday one, in whatever language. */
const EVERYDAY_SHARE = 0.03;
const NEVER = Infinity;
const CONTEXT = 40;

/** Beside these, an English word is a noun that stands by itself. */
const OPENS_NOUN =
  /^(?:an?|the|this|that|these|those|each|every|any|some|no|its|their|our|your|my|two|\d+|of|in|on|at|by|for|from|into|with|as|about|between|like|called|and|or|also|see)$/i;
const CLOSES_NOUN =
  /^(?:is|are|was|were|has|have|can|may|must|will|which|that|where|when|if|and|or|but|in|on|at|by|for|from|with|as|between)$/i;

const CASED = "\\p{Lu}\\p{Ll}";
const WORD_BEFORE = new RegExp(`([${CASED},] )?([${CASED}\\d]+) [*_]{0,3}$`, "u");
const WORD_AFTER = new RegExp(`^[*_]{0,3} ([${CASED}]+)`, "u");

interface Surroundings {
  /** The words that only a space parts from it. Empty where there is none. */
  readonly before: string;
  readonly after: string;
  /** The capital of the word before it says nothing, if a sentence begins there. */
  readonly isSecondWord: boolean;
  /** The writer set it off as a term, by emphasis or by a capital within a sentence. */
  readonly isMarked: boolean;
  readonly isAmidUnspaced: boolean;
}

function surroundingsOf(note: string, { start, end, label }: Mention): Surroundings {
  const [left, right] = [
    note.slice(Math.max(0, start - CONTEXT), start),
    note.slice(end, end + CONTEXT),
  ];
  const [, earlier, before = ""] = WORD_BEFORE.exec(left) ?? [];
  const [, after = ""] = WORD_AFTER.exec(right) ?? [];
  const isEmphasised = /[*_]$/.test(left) && /^[*_]/.test(right);
  return {
    before,
    after,
    isSecondWord: earlier === undefined,
    isMarked: isEmphasised || (before !== "" && isCapitalised(label)),
    isAmidUnspaced: before + after === "" && hasUnspacedScript(left + right),
  };
}

const isCapitalised = (word: string): boolean => /^\p{Lu}\p{Ll}/u.test(word);
const isAcronym = (word: string): boolean => /^\p{Lu}{2,}s?$/u.test(word);

/** As `Limit` in `the Central Limit Theorem`. */
const isInLongerName = (label: string, { before, after, isSecondWord }: Surroundings): boolean =>
  isCapitalised(label) && (isCapitalised(after) || (isCapitalised(before) && !isSecondWord));

/** Twice the doubt for each side on which it may be a verb, or part of a longer term. */
function weightOfCompany({ before, after, isMarked }: Surroundings): number {
  const doubts = [
    before !== "" && !OPENS_NOUN.test(before),
    after !== "" && !CLOSES_NOUN.test(after),
  ];
  return 2 ** (doubts.filter(Boolean).length - Number(isMarked));
}

/** What a name of one word needs. It may have small words too, as `OR gate` has. */
function neededByWord(
  { label, spellings, isDeclined }: Mention,
  term: string,
  around: Surroundings,
  usage: WordUsage,
): number {
  if (isAcronym(label)) return term === "" ? NEEDS.common : 0;
  const word = label.toLowerCase();
  const asEnglish = everydaynessOf(word) ?? everydaynessOf(term);
  // `clips` are not CLIP, `ie` is not IE, and a `mechanic` is not mechanics.
  const isOtherWord =
    (spellings.some(isAcronym) && (asEnglish !== undefined || word.length < 3)) ||
    (word.endsWith("ic") && spellings.every((name) => /ics$/i.test(name)));
  if (isOtherWord || term === "" || /^[\p{Lu}\p{Ll}]$/u.test(label)) return NEVER;

  const share = usage.shareWith(term);
  if (hasUnspacedScript(label)) return share < EVERYDAY_SHARE ? 0 : NEEDS.short;
  // A writer of Chinese who turns to English means a name or a term.
  if (around.isAmidUnspaced) return 0;
  if (asEnglish !== undefined)
    return (NEEDS[asEnglish] + FOR_EVERY_NOTE * share) * weightOfCompany(around);
  // Without its ending, a short word may be another: Kohle is no Kohl.
  if (isDeclined && word.length <= 6) return NEEDS.short;
  if (spellings.some(isAcronym) && word.length > 4) return NEEDS.familiar;
  return word.length <= 5 && share >= EVERYDAY_SHARE ? NEEDS.short : 0;
}

/** How near in subject the two notes must be for a mention to be taken in its note's sense. */
export function nearnessNeeded(note: string, mention: Mention, usage: WordUsage): number {
  const around = surroundingsOf(note, mention);
  if (isInLongerName(mention.label, around)) return NEVER;
  const [term = "", second] = termsIn(mention.label);
  const byWord = second === undefined ? neededByWord(mention, term, around, usage) : 0;
  return Math.max(byWord, mention.isPart ? NEEDS.part : 0);
}
