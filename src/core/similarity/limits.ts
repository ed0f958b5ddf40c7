import type { Signals } from "./comparer";

/** At or above this, a pair is likely: it forms a cluster and locks its notes. */
export const DEFAULT_LIKELY_THRESHOLD = 0.9;
/** At or above this, a pair is worth suggesting. No weaker pair is reported. */
export const POSSIBLE_THRESHOLD = 0.4;

/** The bounds that rules put on a pair's score. */
export type Limits = Readonly<{ atLeast: number; atMost: number }>;

const FREE: Limits = { atLeast: 0, atMost: 1 };
const COPY: Limits = { atLeast: 0.98, atMost: 1 };
const NEVER_LIKELY: Limits = { atLeast: 0, atMost: 0.8 };
const JUST_POSSIBLE: Limits = { ...NEVER_LIKELY, atLeast: POSSIBLE_THRESHOLD };
const UNRELATED: Limits = { atLeast: 0, atMost: 0.2 };

/** Fewer words than this agree by chance. */
const ENOUGH_TERMS = 8;

/** Rules for what real vaults are full of and the labelled set is not: copies, series and empty notes. */
export function limitsOf(signals: Signals): Limits {
  const { nameMatch, numbered, terms, text } = signals;
  const isNamedAlike = signals.namesFile && nameMatch !== "same-stem";
  if (numbered === "both" && !isNamedAlike) return UNRELATED;

  const isCopy =
    (signals.isSameBody && (isNamedAlike || terms.low >= ENOUGH_TERMS)) ||
    (text >= 0.9 && terms.low >= 3 * ENOUGH_TERMS);
  if (signals.isSamePlace) return isCopy ? JUST_POSSIBLE : nameMatch ? NEVER_LIKELY : UNRELATED;
  if (isCopy) return COPY;
  if (terms.low === 0) return isNamedAlike ? JUST_POSSIBLE : UNRELATED;
  const limits = mayLock(signals, isNamedAlike) ? FREE : NEVER_LIKELY;
  // An alias is the user's own word that two names mean the same.
  return isNamedAlike && nameMatch === "alias"
    ? { ...limits, atLeast: POSSIBLE_THRESHOLD }
    : limits;
}

/** A lock takes both name and content: the less the names agree, the more the content must. */
function mayLock(
  { nameMatch, numbered, spelling, terms, text, meaning }: Signals,
  isNamedAlike: boolean,
): boolean {
  const agrees = (inWords: number, inMeaning: number): boolean =>
    text >= inWords || (meaning ?? 0) >= inMeaning;
  if (isNamedAlike) return agrees(0.15, 0.75);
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
