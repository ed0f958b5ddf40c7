import { UNREAD } from "../../ports/unread";

/** Scripts that put no space between words, with their punctuation. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303Fー\uFF00-\uFF65]/u;
export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** Perhaps with a footnote's number after it. */
export const ENDS_SENTENCE = /[\p{Sentence_Terminal}:：][\p{Pe}\p{Pf}"']*[⁰¹²³⁴-⁹]*$/u;

/** Ligatures, the shapes of Arabic letters, upright punctuation, and radicals that some fonts give for the character that looks alike. */
const OTHER_SHAPES = /[\u2E80-\u2FDF\uFB00-\uFDFF\uFE10-\uFE19\uFE30-\uFE48\uFE70-\uFEFC]/g;
/** In pairs: those radicals that Unicode's normal forms leave as they are. */
const RADICALS =
  "⺠民⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻬齐⻮齿⻰龙⻳龟";
/** What names no letter, and the pieces of which a tall bracket is built. */
const UNREADABLE = /[\p{Cc}\p{Co}\p{Cs}⎛-⎳]/gu;
const INVISIBLE = /[\u200B\uFEFF\p{Bidi_Control}]/gu;
/** Word gives the signs of the Symbol font as their codes above U+F000. These are seldom another font's bullets. */
const SYMBOL_FONT = {
  codes: "+-<=>DWabdgmps\xA3\xB0\xB1\xB3\xB4\xB7\xB9\xBB",
  signs: "+−<=>ΔΩαβδγμπσ≤°±≥×•≠≈",
};

const ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛\u20D7";
const COMBINING =
  "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328\u20D7";
/** Text that was copied from TeX has an accent before its letter. An acute may be the apostrophe of 's. */
const ACCENT_FIRST = /[˘˙¨˚˝ˇ¸˛]\p{L}|´(?!s\b)\p{L}/gu;

/** The first sign of each pair that Markdown would read as a link, a comment, emphasis or a block. */
const SYNTAX = /\[(?=[[^])|\](?=[(:])|<(?=!--)|([%~*$`])(?=\1)/g;

/** In pairs: the signs that right-to-left text draws the other way round. */
const MIRRORED = "()[]{}<>«»‹›≤≥";

const usualShape = (shape: string): string =>
  RADICALS.includes(shape) ? RADICALS.charAt(RADICALS.indexOf(shape) + 1) : shape.normalize("NFKC");

const symbolFor = (code: string): string =>
  SYMBOL_FONT.signs[SYMBOL_FONT.codes.indexOf(String.fromCharCode(code.charCodeAt(0) - 0xf000))] ??
  UNREAD;

/** A sign that cannot be read leaves a mark, since it may be a minus. */
export const plainCharacters = (text: string): string =>
  text
    .replace(INVISIBLE, "")
    .replace(/\s/g, " ")
    .replace(UNREADABLE, symbolFor)
    .replace(OTHER_SHAPES, usualShape);

export const mirrored = (sign: string): string =>
  (sign.length === 1 && MIRRORED[MIRRORED.indexOf(sign) ^ 1]) || sign;

/** A bracket that closes before a word shows that the line's signs are given by their shapes, unannounced. */
export const withoutTurnedBrackets = (line: string): string =>
  RIGHT_TO_LEFT.test(line) && /(?:^| )[)\]}][\p{L}\p{N}]/u.test(line)
    ? line.replace(/./g, (sign) => (MIRRORED.includes(sign) ? UNREAD : sign))
    : line;

/** The mark that puts this accent on a letter. Empty for anything else. */
export const combiningFormOf = (text: string): string =>
  text.length === 1 ? COMBINING.charAt(ACCENTS.indexOf(text)) : "";

function accented(accent: string, letter: string): string {
  const whole = (letter.replace("ı", "i") + combiningFormOf(accent)).normalize();
  return whole.length === 1 ? whole : accent + letter;
}

export const withAccents = (line: string): string =>
  line.replace(ACCENT_FIRST, (pair) => accented(pair.charAt(0), pair.slice(1))).normalize();

/** The one sign that two make when the first is drawn over the second, as in é and ≠. */
export function overprinted(over: string, under: string): string | null {
  if (over === "↦" && under === "→") return over;
  const isStroke = over === "\u0338" || (over === "/" && /\p{Sm}/u.test(under));
  const mark = isStroke ? "\u0338" : /\p{L}/u.test(under) && combiningFormOf(over);
  return mark ? (under.replace("ı", "i") + mark).normalize() : null;
}

/** A PDF's spaces are guessed in any case, and a quotation is found whatever they are. One more keeps its text from being syntax. */
export const withoutSyntax = (text: string): string => text.replace(SYNTAX, "$& ");
