// Whether words that spell a note's name mean that note. The more ways they could mean something
// else, the nearer in subject the two notes must be. `npm run bench links` measures it.
import { noteNameOf } from "../notes/names";
import { lazy } from "../ports/lazy";
import { everydaynessOf, hasSeveralSenses } from "./everyday-words";
import type { Mention } from "./mention-names";
import {
  isAcronym,
  isInLongerName,
  qualifiesNoun,
  spellingsIn,
  surroundingsOf,
  weightOfCompany,
  type Surroundings,
} from "./mention-surroundings";
import { hasUnspacedScript, termsIn } from "./terms";
import { nearnessOf, type Nearness, type TermWeights, type WordUsage } from "./word-usage";

/** The nearness that each kind of doubt asks for. */
const NEEDS = { common: 0.05, familiar: 0.02, short: 0.03, part: 0.05 } as const;
/** What a word needs on top, for being in every note of the vault. */
const FOR_EVERY_NOTE = 0.4;
/** A short word that this share of notes has is an everyday one, in whatever language. */
const EVERYDAY_SHARE = 0.03;
/** Notes that firmly share less than this are on different subjects. */
const LEAST_FIRM_SHARE = 0.035;
/** With fewer different words than these, a text shows no subject. */
const TELLING_TERMS = 20;
const POINTER_TERMS = 6;
/** With fewer, a note has little but its name, and so no sense of its own. */
const NAMING_TERMS = 10;
const NEVER = Infinity;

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

/** Whether a name of one word has another sense, may be a verb, or stands in what may be a longer term. */
function mayMeanOther({ label, path }: Mention, term: string, around: Surroundings): boolean {
  // A short alias is often a nickname, as 机场, an airport, is for a proxy service.
  if (hasUnspacedScript(label)) return !noteNameOf(path).includes(label);
  if (isAcronym(label) || around.isAmidUnspaced) return false;
  if (qualifiesNoun(label, around)) return true;
  const isVerbal = term.endsWith("ing") && hasSeveralSenses(term.slice(0, -3));
  return !around.isName && (isVerbal || [label.toLowerCase(), term].some(hasSeveralSenses));
}

/** As "inside out", where the note is on the film. */
const isIdiom = ({ label, spellings }: Mention): boolean =>
  /^[a-z ]+ (?:out|up|down|in|on|off|over|away|back|it|me|you)$/.test(label) &&
  spellings.every((name) => / \p{Lu}\p{Ll}+$/u.test(name));

/** A note that a text names. */
export interface Target {
  readonly subject: TermWeights;
  /** It links to other notes. */
  readonly hasLinks: boolean;
  /** One of them is the text's own note, or is named in it too. */
  readonly hasNeighbour: boolean;
}

/** As "See [[Genetic algorithm]]", by which its author means "phenotype" in that sense alone. */
const isPointer = ({ subject, hasLinks }: Target): boolean =>
  hasLinks && subject.size <= POINTER_TERMS;

/** What code makes of a mention: it means something else, it means the note, or it may do either. */
export type Sense = "other" | "likely" | "open";

/** Judges the mentions in one text. */
export class MentionSenses {
  private readonly spellings = lazy(() => spellingsIn(this.text));

  constructor(
    private readonly text: string,
    private readonly subject: () => TermWeights,
    private readonly usage: WordUsage,
  ) {}

  /** Judges the mentions of one note. `target` is called only if need be. */
  judgeFor(target: () => Target): (mention: Mention) => Sense {
    let nearness: Nearness | undefined;
    return (mention) => {
      const { label, isPart } = mention;
      const around = surroundingsOf(this.text, mention);
      if (isInLongerName(label, around) || isIdiom(mention)) return "other";
      if (isAcronym(label) && this.standsForOther(label, target)) return "other";
      const [term = "", second] = termsIn(label);
      const isOneWord = second === undefined;
      const byWord = isOneWord ? neededByWord(mention, term, around, this.usage) : 0;
      // A long acronym needs no gloss, as in `ADHD - 多动症`.
      const lacksGloss = isPart && !(isAcronym(label) && term.length > 3);
      const needed = Math.max(byWord, lacksGloss ? NEEDS.part : 0);
      const isAmbiguous =
        isOneWord &&
        (mayMeanOther(mention, term, around) || (/^\p{Ll}+$/u.test(label) && isPointer(target())));
      // A capital may only be that of a title.
      const isWord = isOneWord && !isAcronym(label);
      const hasSenses = isAmbiguous || (isWord && (hasSeveralSenses(term) || isPointer(target())));
      const sense = hasSenses ? "open" : "likely";
      if (needed === 0 && !isAmbiguous) return sense;
      nearness ??= nearnessOf(this.subject(), target().subject, label);
      const isOther =
        nearness.share < needed || (isAmbiguous && this.isStranger(target(), nearness));
      return isOther ? "other" : sense;
    };
  }

  /** Whether the two notes share telling words besides the name. */
  sharesSubject(name: string, { subject }: Target): boolean {
    return nearnessOf(this.subject(), subject, name).firmShare >= LEAST_FIRM_SHARE;
  }

  /** For a name that stands alone, as in a list: whether it has several senses, and the note is on another subject. */
  isOtherSense(name: string, target: Target): boolean {
    return (
      hasSeveralSenses(name.toLowerCase()) &&
      target.subject.size >= NAMING_TERMS &&
      this.isStranger(target, nearnessOf(this.subject(), target.subject, name))
    );
  }

  /** Whether the text spells an acronym out, mostly in words that the target lacks. */
  private standsForOther(acronym: string, target: () => Target): boolean {
    const spelling = this.spellings().get(acronym.replace(/s$/, "")) ?? [];
    return 2 * spelling.filter((term) => !target().subject.has(term)).length > spelling.length;
  }

  /** A note of a line or two may well share just one word, unless that is the name of a note that it links to. */
  private isStranger({ subject, hasLinks, hasNeighbour }: Target, nearness: Nearness): boolean {
    if (hasNeighbour || this.subject().size < TELLING_TERMS) return false;
    const isBrief = subject.size < TELLING_TERMS && !hasLinks;
    return isBrief ? nearness.share < NEEDS.familiar : nearness.firmShare < LEAST_FIRM_SHARE;
  }
}
