import { scriptOfTag, writtenForm, type LanguageTag } from "../ports/language-tag";
import { lazy } from "../ports/lazy";

/** What the letters of a text say of its language. */
export interface SpellingClue {
  /** `expected`, if the letters allow it. */
  readonly likeliest: LanguageTag;
  readonly allows: (tag: LanguageTag) => boolean;
  /** Its words could tell more than its letters. */
  readonly isShared: boolean;
}

const SHARED_SCRIPTS = ["Latn", "Cyrl", "Arab", "Deva"];
const OWN_SCRIPTS =
  "Hang Grek Hebr Thai Laoo Khmr Mymr Beng Gujr Guru Taml Telu Knda Mlym Sinh Geor Armn Ethi";

/** One of these characters says as much as this many letters. Technical Chinese is full of English. */
const CHARACTER_WEIGHT = 5;

/** A text must be clearly in another script than the expected one, which may quote it. */
const USUAL_WEIGHT = 2;

const patterns = lazy(() =>
  [...SHARED_SCRIPTS, ...OWN_SCRIPTS.split(" "), "Hani"].map(
    (script) => [script, new RegExp(`\\p{sc=${script}}`, "gu")] as const,
  ),
);

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/gu;

/** The characters of a national standard, from its first to its last row. */
function repertoire(encoding: string, first: number, last: number, firstCell = 0xa1): Set<string> {
  const bytes: number[] = [];
  for (let row = first; row <= last; row++)
    for (let cell = firstCell; cell <= 0xfe; cell++)
      if (cell < 0x7f || cell > 0xa0) bytes.push(row, cell);
  return new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)));
}

const repertoires = lazy(
  () =>
    [
      ["zh", repertoire("gbk", 0xb0, 0xf7)],
      ["zh-Hant", repertoire("big5", 0xa4, 0xf9, 0x40)],
      ["ja", repertoire("euc-jp", 0xb0, 0xf4)],
    ] as const,
);

/** 强化学习, 強化學習 and 強化学習 are each spelt from another standard's characters. The standards lack rare ones, so one is no proof. */
function languagesOfHan(text: string): { best: LanguageTag[]; close: LanguageTag[] } {
  const characters = text.match(/\p{sc=Han}/gu) ?? [];
  const fits = repertoires().map(
    ([tag, known]) => [tag, characters.filter((one) => known.has(one)).length] as const,
  );
  const most = Math.max(...fits.map(([, count]) => count));
  const fitting = (wanted: number): LanguageTag[] =>
    fits.flatMap(([tag, count]) => (count === wanted ? tag : []));
  return { best: fitting(most), close: fitting(most - 1) };
}

/** Null for a text with no letters. */
export function spellingClue(spelt: string, expected: LanguageTag): SpellingClue | null {
  // One or two Greek letters are symbols.
  const text = spelt.replace(/\p{sc=Greek}+/gu, (run) => (run.length > 2 ? run : " "));
  const usual = scriptOfTag(expected)
    ?.replace(/^(?:Han[st]|Jpan)$/, "Hani")
    .replace("Kore", "Hang");
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const kana = count(KANA);
  const [script, weight] = patterns()
    .map(([name, pattern]): [string, number] => {
      const letters = count(pattern) + (name === "Hani" ? kana : 0);
      const weight = letters * (name === "Hani" || name === "Hang" ? CHARACTER_WEIGHT : 1);
      return [name, name === usual ? weight * USUAL_WEIGHT : weight];
    })
    .reduce((most, next) => (next[1] > most[1] ? next : most));
  if (weight === 0) return null;

  if (SHARED_SCRIPTS.includes(script)) {
    const allows = (tag: LanguageTag): boolean => scriptOfTag(tag) === script;
    return { likeliest: allows(expected) ? expected : usualIn(script), allows, isShared: true };
  }
  // Chinese may quote a word of Japanese.
  const isJapanese = 9 * kana > count(/\p{sc=Han}/gu);
  const { best, close = [] } =
    script === "Hani" && !isJapanese
      ? languagesOfHan(text)
      : { best: [script === "Hani" ? "ja" : usualIn(script)] };
  const allows = (tag: LanguageTag): boolean => [...best, ...close].includes(writtenForm(tag));
  if (best.includes(writtenForm(expected))) return { likeliest: expected, allows, isShared: false };
  const likeliest = allows(expected) ? expected : (best[0] ?? expected);
  return { likeliest, allows, isShared: best.length + close.length > 1 };
}

const usualIn = (script: string): LanguageTag =>
  new Intl.Locale(`und-${script}`).maximize().language;
