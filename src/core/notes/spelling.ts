// What writers add or leave out at will, and so makes no other word. An umlaut, the breve of й and the
// voicing of ば do make one, and nothing here touches them.

/** Scripts with no space between words, for a character class. Korean joins its particles to words. */
export const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ーｰﾞﾟ\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
/** A letter, mark or digit of any other script. */
export const SPACED_LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`;

/** A vowel mark of Arabic or Hebrew, or the stretch. */
export const POINT = /[\u064B-\u0652]|[\u05B0-\u05BC]|\u0670|\u0640/g;

/** Soft hyphens, joiners and direction marks. */
const UNSEEN = /[\u00AD\u2060\p{Bidi_Control}]|\u200C|\u200D(?!\p{So})/gu;
const STRESSED = /([аеёиоуыэюя])\u0301/gi;
const MAY_VARY = /[\u0301\u00AD\u0401-\u06FF\u200C-\u2069]/;

/** Arabic and Persian digits and their separators as those of ASCII. */
export const withPlainDigits = (text: string): string =>
  text
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٪٫٬]/g, (sign) => "%.,".charAt("٪٫٬".indexOf(sign)));

/** Composed text in lower case, without vowel marks, stress, the dots of ё or the hamza of an alef. */
export const plainSpelling = (text: string): string =>
  MAY_VARY.test(text)
    ? withPlainDigits(text.replace(UNSEEN, "").replace(POINT, ""))
        .replace(STRESSED, "$1")
        .replaceAll("ё", "е")
        .replace(/[آأإٱ]/g, "ا")
    : text;

/** An Arabic word without its article. In a short word those letters are its own, and so is a hamza. */
export const withoutArticle = (word: string): string =>
  word.startsWith("ا") ? word.replace(POINT, "").replace(/^(?:ال)+(?=.{3})/, "") : word;

/** The last ー of a loanword is optional, except in a short one: ドラマー is no ドラマ. */
export const OPTIONAL_LENGTH = /([ァ-ヺー]{4}|[ァ-ヺ]ー[タダバザ])ー(?![ァ-ヺー・])/g;

/** Composed text without that ー, and without the dots between a loanword's parts. */
export const plainKana = (text: string): string =>
  text.replace(/([ァ-ヺー])[・=](?=[ァ-ヺ])/g, "$1").replace(OPTIONAL_LENGTH, "$1");

/** The few words that ß or ё alone tells from another: Maße and Masse, нёбо and небо. */
const TELLING_LETTER =
  /(?:ma|bu|ru)ßen?(?!\p{L})|(?:^|\P{L})(?:нёб|падёж|маркёр|всё|лён|совершён)/gu;

/** Of each letter in turn, the marks of one kind. A word's last vowel is its case, and no part of it. */
const marksOf = (name: string, kind: RegExp): string[] =>
  Array.from(
    name
      .normalize("NFKD")
      .replace(/\u0640|[\u064B-\u0650](?=\p{M}*(?:\s|$))/gu, "")
      .matchAll(/\p{L}(\p{M}*)/gu),
    ([, marks = ""]) => kind.exec(marks)?.[0] ?? "",
  );

/**
 * Whether two names with one plain spelling are marked as different words, as عِلم and عَلم are, or за́мок
 * and замо́к. A name without marks says nothing of them, and may be either.
 */
export function differByMarks(a: string, b: string): boolean {
  if (!/[\u0301ß\u0401-\u06FF]/.test(a + b)) return false;
  const both = <T>(read: (name: string) => T): [T, T] => [read(a), read(b)];
  // From the end, since one of them may have an article.
  const clash = (kind: RegExp): boolean => {
    const [own, other] = both((name) => marksOf(name, kind).reverse());
    return own.some((mark, at) => mark && other[at] && mark !== other[at]);
  };
  const stresses = both((name) => marksOf(name, /\u0301/).indexOf("\u0301"));
  const telling = both((name) => name.normalize().toLowerCase().match(TELLING_LETTER)?.length);
  return (
    telling[0] !== telling[1] ||
    (/\p{sc=Cyrillic}/u.test(a) && !stresses.includes(-1) && stresses[0] !== stresses[1]) ||
    clash(/[\u064E-\u0650\u0652\u05B0-\u05BB]/) ||
    clash(/[\u0653-\u0655]/)
  );
}
