import type { Signals } from "./comparer";
import { Voice } from "./note-form";

/** At or above this, a pair is likely: it forms a cluster and locks its notes. */
export const DEFAULT_LIKELY_THRESHOLD = 0.9;
/** At or above this, a pair is worth suggesting. No weaker pair is reported. */
export const POSSIBLE_THRESHOLD = 0.4;

/** The bounds that rules put on a pair's score. */
export type Limits = Readonly<{ atLeast: number; atMost: number }>;

const FREE: Limits = { atLeast: 0, atMost: 1 };
export const COPY: Limits = { atLeast: 0.98, atMost: 1 };
const BEGUN_TWICE: Limits = { atLeast: 0.95, atMost: 1 };
const NEVER_LIKELY: Limits = { atLeast: 0, atMost: 0.8 };
const JUST_POSSIBLE: Limits = { ...NEVER_LIKELY, atLeast: POSSIBLE_THRESHOLD };
const UNRELATED: Limits = { atLeast: 0, atMost: 0.2 };

/** Fewer words than this agree by chance. */
const ENOUGH_TERMS = 8;
/** Two notes of this many words share a good part of them if they only share a field. */
const LONG_TERMS = 40;
/** How close in meaning two notes of one name are if they give one sense. */
const ONE_MEANING = 0.75;

/** Rules for what real vaults are full of and the labelled set is not: copies, series, siblings and empty notes. */
export function limitsOf(signals: Signals): Limits {
  const { nameMatch, numbered, terms, text } = signals;
  const isNamedAlike = signals.namesFile && nameMatch !== "same-stem";
  if (isBegunTwice(signals)) return signals.isSameBody ? COPY : BEGUN_TWICE;
  if (numbered === "both" && !isNamedAlike) return UNRELATED;

  // A placeholder is one body under many descriptions.
  const isSameText =
    signals.isSameBody &&
    (isNamedAlike ? terms.low === 0 || text >= 0.3 : terms.low >= ENOUGH_TERMS && text >= 0.6);
  const isNearCopy = text >= 0.9 && terms.low >= 3 * ENOUGH_TERMS;
  if (signals.isSamePlace)
    return isSameText || isNearCopy ? JUST_POSSIBLE : nameMatch ? NEVER_LIKELY : UNRELATED;
  if (isSameText || isNearCopy) return isOneText(signals, isNamedAlike) ? COPY : JUST_POSSIBLE;
  if (terms.low === 0) return isNamedAlike ? JUST_POSSIBLE : UNRELATED;
  const limits = agree(signals, isNamedAlike) && isOneSubject(signals) ? FREE : NEVER_LIKELY;
  // An alias is the user's own word that two names mean the same.
  return isNamedAlike && nameMatch === "alias"
    ? { ...limits, atLeast: POSSIBLE_THRESHOLD }
    : limits;
}

/** As `Osmosis` and `Osmosis 1` with one first sentence, however each goes on. */
function isBegunTwice({ opensAlike, isSamePlace, kinship }: Signals): boolean {
  if (!opensAlike || isSamePlace) return false;
  const kin = kinship();
  if (kin.isNarrower || kin.isLinked || kin.isParallel || kin.isSameAspect) return false;
  return (
    kin.hasOriginal && kin.isNamedAsCopy && (!kin.areRecords || kin.voice.low === Voice.defines)
  );
}

/** Whether notes with nearly one wording are copies. A word that was replaced may be a template's blank. */
function isOneText({ kinship, isSameBody }: Signals, isNamedAlike: boolean): boolean {
  const kin = kinship();
  const isOneFile = isNamedAlike && (kin.isNamedAsCopy || kin.isSameNode);
  if (isSameBody && isNamedAlike)
    return isOneFile || (kin.isSameOrGrown && kin.voice.low !== Voice.blank);
  return !kin.isLinked && !kin.isParallel && (isOneFile || kin.isSameOrGrown);
}

/**
 * Whether notes that agree in name and words have one subject. Where each has a word in place of the
 * other's, code cannot tell a rewording from another sense or a filled template, so that is never enough.
 */
function isOneSubject({ kinship, nameMatch, text, meaning }: Signals): boolean {
  const kin = kinship();
  const { definitions } = kin;
  if (kin.isLinked || kin.isSameAspect || kin.isListing) return false;
  if (kin.isLinkedByPath && text < 0.45) return false;
  if (nameMatch === null && (kin.isNarrower || kin.isReversed)) return false;
  // Synonyms each use their own name.
  if (kin.isParallel && nameMatch !== "alias" && nameMatch !== "acronym") return false;

  if (nameMatch === "same-name" && (kin.isNamedAsCopy || kin.isSameNode)) return true;
  if (kin.isSameWording) return true;
  // A short note's words may all turn up, in order, in a long one about something else.
  if (kin.sharesWording) return kin.isSameOrGrown && (kin.holdsOther || definitions === "nested");
  if (kin.voice.high < Voice.introduces) return false;
  // An embedder is believed only where no shared word has swayed it.
  if (definitions === "apart") return (meaning ?? 0) >= ONE_MEANING;
  return definitions === "nested";
}

/** A lock takes both name and content: the less the names agree, the more the content must. */
function agree(
  { nameMatch, sharesPhrase, numbered, spelling, terms, text, meaning }: Signals,
  isNamedAlike: boolean,
): boolean {
  const agrees = (inWords: number, inMeaning: number): boolean =>
    text >= inWords || (meaning ?? 0) >= inMeaning;
  if (nameMatch === "alias" && terms.low >= LONG_TERMS && (isNamedAlike || numbered === null))
    return agrees(0.5, 0.9);
  // Two long pages with one name share that much by their field alone.
  if (isNamedAlike && terms.low >= LONG_TERMS) return agrees(0.25, 0.75);
  // A name of several words seldom has two senses, and two short definitions share few words.
  if (isNamedAlike) return agrees(sharesPhrase && terms.high < LONG_TERMS ? 0.1 : 0.15, 0.75);
  if (numbered !== null) return false;
  if (nameMatch === "acronym" || nameMatch === "alias") return agrees(0.25, 0.75);
  if (terms.low < ENOUGH_TERMS) return false;
  if (nameMatch === "same-stem") return agrees(0.4, 0.85);
  return spelling >= 0.75 ? agrees(0.25, 0.85) : agrees(0.85, 0.95);
}

/** A ceiling above the lower tier squeezes scores rather than cuts them, so that their order stays. */
export function withinLimits(score: number, { atLeast, atMost }: Limits): number {
  const share = (score - POSSIBLE_THRESHOLD) / (1 - POSSIBLE_THRESHOLD);
  const squeezed = POSSIBLE_THRESHOLD + share * (atMost - POSSIBLE_THRESHOLD);
  return Math.max(
    atLeast,
    Math.min(atMost, share > 0 && atMost >= POSSIBLE_THRESHOLD ? squeezed : score),
  );
}
