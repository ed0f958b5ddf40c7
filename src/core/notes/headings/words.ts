// The words that we put in a body, as opposed to the model's, and what may stand for one in another language.
import { nameKey, tidyName } from "../names";
import type { Translation, Wording } from "../types/definition";

/** Those that come from no type. They hold no Markdown. */
export const BODY_WORDS = {
  none: { en: "None.", zh: "无。" },
  silent: { en: "Not found in the sources.", zh: "来源中未找到。" },
  excerpted: {
    en: "Sentences chosen from the sources, since the model could not compose",
    zh: "模型无法自行撰写，以下均为从来源中挑选的原句",
  },
  leftOut: {
    en: "(Text is left out here, because it seemed to cite a source from memory.)",
    zh: "（此处略去了一些文字，因为它似乎凭记忆引用了文献。）",
  },
  conflict: { en: "Disagrees with the text above", zh: "与上文不一致" },
} as const satisfies Record<string, Wording>;

/** One language's translations, by `wordKey`. */
export type Glossary = ReadonlyMap<string, string>;

const MARKUP = /[[\]<>{}|=＝$%\\^`*_~#@]/g;
const LIVE = /:\/\/|::|www\.|&\w+;|^[-+]|^\d+[.)]/i;
const MOST_CHARACTERS = 200;

export const plainWords = (word: string): string => tidyName(word.replace(MARKUP, " "));

export const wordKey = (word: string): string => nameKey(plainWords(word));

/** Plain words on one line, which can stand anywhere as they are. Null for anything else. */
export function asTranslation(text: string): string | null {
  const words = tidyName(text);
  const isPlain = plainWords(words) === words && !LIVE.test(words) && /\p{L}/u.test(words);
  return isPlain && words.length <= MOST_CHARACTERS ? words : null;
}

/** Of two translations of a word, the first counts. */
export const glossaryOf = (translations: readonly Translation[]): Glossary =>
  new Map(translations.map(([word, translated]) => [wordKey(word), translated] as const).reverse());

export const spelt = ([word, translated]: Translation): string =>
  `${plainWords(word)} = ${translated}`;

/** The inverse of `spelt`. */
export function readTranslation(line: string): Translation | null {
  const [word = "", text = "", ...more] = line.split(/[=＝]/);
  const translated = asTranslation(text);
  return wordKey(word) && translated && more.length === 0 ? [word.trim(), translated] : null;
}
