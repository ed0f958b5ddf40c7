// Whether a sentence means the same out of its place. It is taken to lean on others unless its form shows
// that it does not. Patterns are matched in lower case, with X for the concept's name.
import { DEFINITION_KEY, STANDS_FOR_IT, type Cues } from "./cues";

/** Words that take their meaning from what was said before, wherever they stand. */
const REFERS_BACK =
  /\b(?:this|these|those|such(?! as)|the (?:former|latter|opposite|reverse)|similar(?:ly)?(?! to))\b|\b(?:is|are) the [\w-]+[.,;]|[这那该此]|上述|前者|后者|当时/;
/** In a first clause, these add to what was said before, or follow from it. */
const LEANS_BACK =
  /^(?:both|an? (?:second|third)|the (?:second|third|other|next|last|final|same|two|remaining))\b|^(?:(?!\b(?:and|or|but|that|which|who)\b)[^,;:(—])* (?:also(?! called| known)|then|thus|therefore|instead|again|likewise|now|still|further|(?:in|of|to|from) other|the two(?! [^.]*:)|another|(?:is|are) the (?:second|third|other|next))\b|^[^，。；]*(?:[也则又却]|还[^原]|同样|另一|随后|之后)/;
/** Before the name, a pronoun can only stand for something else. */
const EARLY_PRONOUN = /^[^X]*(?:\b(?:its?|they|them|their|he|his|she|her)\b|[它他她其])/;

const SUMMING_UP =
  /^(?:in (?:short|sum|summary|essence)|overall|ultimately), |^(?:总之|总的来说|简言之)，/;
/** The concept in general, or any thing of a kind: no one thing that was spoken of. */
const GENERAL_SUBJECT =
  /^(?:(?:an?|high\w*|low\w*|some examples of|examples of|unlike) |(?:(?!the |each |one |most |many |some )[a-z]+ )?X|the \w+ of X)/;
/** How a paragraph begins that takes up something from the last. */
const CARRIES_ON =
  /^(?:the|that|each|one|other|another|and|so|or|thus|hence|therefore|then|next|finally|second|third|later|once|after|meanwhile|conversely|consequently|additionally|furthermore|moreover|in (?:addition|contrast|turn)|as a result|on the other|for (?:example|instance))\b|^(?:因此|所以|于是|而|同时|例如|比如|另外)/;
/** The words after "the", unless what follows them says which is meant, as in "the flow of heat". */
const DEFINITE =
  /\bthe (?!same |(?:[\w-]+ ){1,3}(?:of|that|which|by which|in which|where|between) )([\w-]+)(?: ([\w-]+))?/g;
/** "The integrated signal" is one that something was done to before. */
const DONE_BEFORE = /\bthe \w{3,}ed /;
const FURTHER_CLAUSE = /(?:;|, (?:so|and|but|yet) ).*/;
const DEFINES_IN_CHINESE = /^X(?:（[^（）]*）)?，?(?:是指|指的是|是一[种门个类])/;

const stemOf = (word: string): string => word.replace(/e?s$/, "");
const isContentWord = (word = ""): boolean =>
  word.length > 3 && !/^(?:that|with|from|into|have|when|which|their|they|than)$/.test(word);

/** The words of a section so far. */
export class SectionWords {
  private readonly all = new Set<string>();
  private readonly ofConcept = new Set<string>();

  /** Whether the section opened with the concept, or has defined it. */
  isOnConcept = false;

  constructor(private readonly cues: Cues) {}

  get isEmpty(): boolean {
    return this.all.size === 0;
  }

  add(sentences: readonly string[]): void {
    for (const sentence of sentences) {
      const marked = this.cues.marked(sentence);
      this.isOnConcept ||=
        marked.startsWith("X") && (this.isEmpty || DEFINES_IN_CHINESE.test(marked));
      for (const word of marked.match(/[\p{L}-]+/gu) ?? []) this.all.add(stemOf(word));
      if (!this.cues.isAboutIt(sentence) && !this.cues.hasCue(sentence)) continue;
      for (const [, word = ""] of marked.matchAll(/\ban? (?=([\w-]+))/g))
        this.ofConcept.add(stemOf(word));
    }
  }

  has(word: string): boolean {
    return this.all.has(stemOf(word));
  }

  /** Whether a sentence about the concept brought it in, as "Convection begins when a fluid…" does. */
  takesPart(word: string): boolean {
    return this.ofConcept.has(stemOf(word));
  }
}

/** Where a sentence stands. */
export type Setting = Readonly<{ cues: Cues; heading: string; earlier: SectionWords }>;

const hasBackReference = (marked: string): boolean =>
  REFERS_BACK.test(marked) || LEANS_BACK.test(marked) || EARLY_PRONOUN.test(marked);

/** Whether a "the" may mean something that the section has spoken of. */
function takesUpMention(marked: string, earlier: SectionWords): boolean {
  const isTakenUp = (word = ""): boolean =>
    isContentWord(word) && earlier.has(word) && !earlier.takesPart(word);
  return [...marked.matchAll(DEFINITE)].some(([, a, b]) => isTakenUp(a) || isTakenUp(b));
}

/** "The nucleus" is no one nucleus under a heading of that name. */
const isHeadingsOwn = (marked: string, { cues, heading }: Setting): boolean =>
  marked.startsWith("the X") && /^(?:the )?X$/.test(cues.marked(heading));

/** Whether a paragraph's first sentence needs none of the paragraphs before. */
export function opensAfresh(sentence: string, setting: Setting): boolean {
  const { cues, earlier } = setting;
  const marked = cues.marked(sentence);
  if (hasBackReference(marked)) return false;
  if (earlier.isEmpty) return true;
  if (CARRIES_ON.test(marked) && !isHeadingsOwn(marked, setting)) return false;
  return !takesUpMention(marked, earlier);
}

/** Whether a sentence needs nothing that comes before it. `after` is the one before it in its paragraph. */
export function standsAlone(sentence: string, after: string, setting: Setting): boolean {
  const { cues, earlier } = setting;
  const own = cues.marked(sentence).replace(SUMMING_UP, "");
  const marked = cues.isAboutIt(after) ? own.replace(STANDS_FOR_IT, "X ") : own;
  if (!marked.includes("X") || hasBackReference(marked)) return false;
  if (earlier.isEmpty) return true;
  // With no article to show it, a Chinese name may mean the one just spoken of.
  if (/\p{sc=Han}/u.test(marked)) {
    const isTopic = earlier.isOnConcept || cues.marked(setting.heading) === "X";
    return DEFINES_IN_CHINESE.test(marked) || (isTopic && marked.startsWith("X"));
  }
  if (DONE_BEFORE.test(marked)) return false;
  // A definition brings in its own subject, though not what a further clause speaks of.
  const defines = cues.fieldOf(sentence, "", [DEFINITION_KEY]) !== undefined;
  if (defines && /^(?:(?:an?|the) )?X/.test(marked))
    return !takesUpMention(FURTHER_CLAUSE.exec(marked)?.[0] ?? "", earlier);
  if (!GENERAL_SUBJECT.test(marked) && !isHeadingsOwn(marked, setting)) return false;
  return !takesUpMention(marked, earlier);
}

/** Whether a sentence that limits the one before it may also mean things from further back. */
export const reachesBack = (sentence: string): boolean =>
  /\b(?:such(?! as)|these|those)\b|这些|那些|上述/i.test(sentence);
