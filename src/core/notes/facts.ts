import * as other from "./fact-words";
import { readsAsGerman } from "./inflections";
import { plainSpelling } from "./spelling";

const UNITS =
  "[%‰]|°[cf]?|(?:[kmcµμn]?[glm]|mcg|iu|[kmgt]b|[kmgt]?(?:hz|wh|pa|[vwj])|tb?sp|cup|lb|oz|mile|ft|feet|inch|met(?:re|er)|m?s|min(?:ute)?|h|hour|day|week|month|year|million|billion)s?\\b|[毫微千公]?[克升米斤里]|小时|分钟|[秒天周月年万亿]";
const NUMBER_WORDS =
  "zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|half|once|twice|double|triple|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|(?:hour|dai|week|month|year)ly";
const OTHER_UNIT = `(${other.UNITS})(?:${other.UNIT_ENDINGS})?(?!\\p{L})`;
const DIGITS = `(?:[<>≤≥$€£¥]\\s?|[-−])?\\.?\\d+(?:[.,]\\d+)*(?:\\s?(?:${OTHER_UNIT}|${other.JAPANESE_UNITS}|${UNITS}))?(?:\\s?(?:/|per |pro )\\s?[a-zа-я]+)?`;
const HAN_NUMERALS =
  "一?[二两三四五六七八九十百千万亿半][一二三四五六七八九十百千万亿]*|每[时日天周月年]";
/** "One", "first" and 一 are left out, since they seldom count anything. */
const NUMBER = new RegExp(
  `${DIGITS}|\\b(?:${NUMBER_WORDS})\\b|${HAN_NUMERALS}|(?:^|[\\s(„«])(?:${other.NUMBER_WORDS})(?!\\p{L})`,
  "gu",
);
const DECLINED_UNIT = new RegExp(`(\\d)${OTHER_UNIT}`, "u");

export const NEGATING_WORD = `no|not|never|none|nor|neither|nothing|nobody|cannot|without|unless|except|(?:do|does|did|ca|wo|is|are|was|were|has|have|could|should|would)nt|hardly|rarely|seldom|avoid\\p{L}*|pas|jamais|sans|non|nunca|sin|não|${other.NEGATIONS}`;
export const NEGATING_HAN = "[不没无非未别勿莫否禁沒無]";
const NEGATION = new RegExp(
  `(?:^|\\P{L})(?:${NEGATING_WORD})(?!\\p{L})|n['’]t\\b|${NEGATING_HAN}|${other.NEGATIVE_ENDINGS}|않|없`,
  "gu",
);

/** Common words whose 非, 别 or 未 denies nothing. */
const NO_NEGATION = new RegExp(
  `非常(?![规任态驻])|[区特类识级差性]别|未来(?=[的，。]|$)|${other.NO_NEGATIONS}`,
  "g",
);

const NEGATIVE_PREFIX = new RegExp(
  `^(?:${other.NEGATIVE_PREFIXES}|un|in|im|il|ir|non|dis|anti|a(?=typ|sym|sync|moral|period|cycl|sept|sex|biot|chir|ton|polit|caus|gnos|theis|morph))(?=.{3})`,
);
/** Pairs of word beginnings that turn a statement round. */
const OPPOSITES =
  `increas decreas,increas reduc,rais lower,ris fall,high low,more less,more fewer,most least,max min,above below,before after,large small,fast slow,positiv negativ,true false,safe danger,safe harm,always sometimes,all some,hyper hypo,前 后,安 危,正 错,对 错,真 假,增 减,升 降,高 低,多 少,大 小,快 慢,${other.OPPOSITES}`
    .split(",")
    .map((pair) => pair.split(" "));

const plain = (text: string): string => plainSpelling(text.normalize("NFKC").toLowerCase());

const speltOneWay = (number: string): string =>
  number
    .replace(/[\s(„«]/g, "")
    .replace(DECLINED_UNIT, "$1$2")
    .replace(/([a-z]{2}|[a-ln-z])s$/, "$1")
    .replace(/minute$/, "min")
    .replace(/meter$/, "metre");

/** Without the marks between thousands, and with a decimal point. In German and Russian, 1,500 is not 1500. */
function withPlainNumbers(text: string): string {
  if (!/\d[., ]\d/.test(text)) return text;
  if (!/[а-я]{2}/.test(text) && !readsAsGerman(text))
    return text.replace(/\b0,(?=\d)/g, "0.").replace(/(\d),(?=\d{3})/g, "$1");
  return text
    .replace(
      /(^|[^\d.,])([1-9]\d{0,2}(?:[. ]\d{3})+)(?!\d)/g,
      (_, before: string, number: string) => before + number.replace(/\D/g, ""),
    )
    .replace(/(\d),(?=\d)/g, "$1.");
}

/** A text's numbers in order, each with its unit. A hyphen between digits makes a range, and no minus. */
export function numbersIn(text: string): string[] {
  const ranged = withPlainNumbers(plain(text)).replace(/(\d)-(?=\d)/g, "$1–");
  return (ranged.match(NUMBER) ?? []).map(speltOneWay);
}

export const negationsIn = (text: string): number =>
  plain(text).replace(NO_NEGATION, "").match(NEGATION)?.length ?? 0;

const FORMULA = /\$\$[^$]+\$\$|\$[^\s$](?:[^$]*[^\s$])?\$/g;
const SIGN = /[-+=<>/]|\\(?:[lgn]eq?|times|div|pm|approx|cup|cap|land|lor)\b/g;

/** The operators of a text's formulas. */
export const signsIn = (text: string): string[] =>
  (text.match(FORMULA) ?? []).flatMap((formula) => formula.match(SIGN) ?? []);

export const isTicked = (sentence: string): boolean => /^\[[^ ]\] /.test(sentence);

function opposes(own: readonly string[], other: readonly string[]): boolean {
  const others = new Set(other);
  const has = (words: readonly string[], start = ""): boolean =>
    words.some((word) => word.startsWith(start));
  return (
    own.some((word) => others.has(word.replace(NEGATIVE_PREFIX, "").replace(/less$/, "ful"))) ||
    OPPOSITES.some(([one, opposite]) => has(own, one) && has(other, opposite))
  );
}

/** Whether a word that only one side has is the opposite of one that only the other has. */
export const turnsRound = (own: readonly string[], other: readonly string[]): boolean =>
  opposes(own, other) || opposes(other, own);
