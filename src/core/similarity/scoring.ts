import type { Signals } from "./comparer";
import { limitsOf, withinLimits, type Limits } from "./limits";
import type { Rivals } from "./rivals";
import fitted from "./weights.json";

/** What is kept of a comparison. Its score also depends on the two notes' other links. */
export interface Likeness extends Limits {
  readonly a: number;
  readonly b: number;
  /** The log-odds of a duplicate, from the two notes alone. */
  readonly odds: number;
  readonly text: number;
  /** NaN unless both notes have a vector. */
  readonly meaning: number;
}

export type Features = Readonly<Record<string, number>>;
/** Logistic weights, by feature, for each kind of pair. */
export type Weights = Readonly<Record<string, Features | undefined>>;

export const sigmoid = (odds: number): number => 1 / (1 + Math.exp(-odds));

export function weighted(features: Features, weights: Features | undefined): number {
  let sum = 0;
  for (const name in features) sum += (features[name] ?? 0) * (weights?.[name] ?? 0);
  return sum;
}

const sharesName = ({ nameMatch }: Signals): boolean => nameMatch !== null;

/** Notes of one name raise one question (is it the same sense?), and notes of two names another. */
export const kindOfPair = (signals: Signals): string =>
  (sharesName(signals) ? "oneName" : "twoNames") + (signals.meaning === null ? "" : "WithMeaning");

export function pairFeatures(signals: Signals): Features {
  const { text, whole, terms, nameWords, mentions } = signals;
  const meaning = signals.meaning ?? 0;
  const length = Math.log(1 + Math.min(terms.low, 30)) / 3;
  if (sharesName(signals)) {
    return {
      bias: 1,
      text: Math.sqrt(text),
      whole,
      length,
      crowd: Math.log(Math.min(signals.namesakes, 6) / 2),
      meaning,
    };
  }
  return {
    bias: 1,
    text: Math.sqrt(text),
    whole,
    length,
    spelling: signals.spelling,
    nameWordsLow: nameWords.low,
    nameWordsHigh: nameWords.high,
    nameInName: Number(nameWords.high > 0.99),
    mentionsLow: mentions.low,
    mentionsHigh: mentions.high,
    crossScript: Number(signals.isCrossScript),
    crossScriptMeaning: Number(signals.isCrossScript) * meaning,
    meaning,
  };
}

export const linkOf = (
  a: number,
  b: number,
  signals: Signals,
  weights: Weights = fitted,
): Likeness => ({
  a,
  b,
  odds: weighted(pairFeatures(signals), weights[kindOfPair(signals)]),
  ...limitsOf(signals),
  text: signals.text,
  meaning: signals.meaning ?? NaN,
});

export const kindOfContext = (link: Likeness): string =>
  Number.isNaN(link.meaning) ? "context" : "contextWithMeaning";

/** A resemblance that stands alone means more than one among many, or one that another beats. */
export function contextFeatures({ odds }: Likeness, rivals: Rivals): Features {
  const [low, high] = [Math.min(...rivals), Math.max(...rivals)];
  return {
    bias: 1,
    odds,
    strong: Math.max(0, odds),
    beatenOnce: Math.max(0, Math.min(high, 1) - odds),
    beatenTwice: Math.max(0, Math.min(low, 1) - odds),
    leadsBoth: Math.min(3, Math.max(0, odds - high)),
    leadsOne: Math.min(3, Math.max(0, odds - low)),
  };
}

/** From 0 to 1: about how often such a pair is a duplicate. */
export function scoreOf(link: Likeness, rivals: Rivals, weights: Weights = fitted): number {
  const score = sigmoid(weighted(contextFeatures(link, rivals), weights[kindOfContext(link)]));
  return withinLimits(score, link);
}
