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
/** What a font gives that does not say which letters it draws. */
const UNREADABLE = /[\p{Cc}\p{Co}\p{Cs}\uFFFD]/gu;
/** With the pieces of which a tall bracket is built. */
const INVISIBLE = /[\u200B\uFEFF\p{Bidi_Control}\uF8E5-\uF8FE]/gu;
/** Word gives the signs of the Symbol font as their codes above U+F000. These are seldom another font's bullets. */
const SYMBOL_FONT = {
  codes: "+-<=>DWabdgmps\xA3\xB0\xB1\xB3\xB4\xB7\xB9\xBB",
  signs: "+−<=>ΔΩαβδγμπσ≤°±≥×•≠≈",
};

const ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
const COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";
/** TeX draws an accent before its letter. A grave may be a quotation mark, and an acute the apostrophe of 's. */
const ACCENT_FIRST = /[ˆ˜¯˘˙¨˚˝ˇ¸˛]\p{L}|´(?!s\b)\p{L}/gu;
const GRAVE_IN_WORD = /(\p{L})`([aeiouı])(?!`)/gu;

/** The first sign of each pair that Markdown would read as a link, a comment, emphasis or a block. */
const SYNTAX = /\[(?=[[^])|\](?=[(:])|<(?=!--)|([%~*$`])(?=\1)/g;

export const unreadableIn = (text: string): number =>
  text.replace(/\s/g, "").match(UNREADABLE)?.length ?? 0;

const usualShape = (shape: string): string =>
  RADICALS.includes(shape) ? RADICALS.charAt(RADICALS.indexOf(shape) + 1) : shape.normalize("NFKC");

const symbolFor = (code: string): string =>
  SYMBOL_FONT.signs[SYMBOL_FONT.codes.indexOf(String.fromCharCode(code.charCodeAt(0) - 0xf000))] ??
  "\uFFFD";

/** A sign that cannot be read leaves a mark, since it may be a minus. */
export const plainCharacters = (text: string): string =>
  text
    .replace(INVISIBLE, "")
    .replace(/\s/g, " ")
    .replace(UNREADABLE, symbolFor)
    .replace(OTHER_SHAPES, usualShape);

/** The mark that puts this accent on a letter. Empty for anything else. */
export const combiningFormOf = (text: string): string =>
  text.length === 1 ? COMBINING.charAt(ACCENTS.indexOf(text)) : "";

function accented(accent: string, letter: string): string {
  const whole = (letter.replace("ı", "i") + combiningFormOf(accent)).normalize();
  return whole.length === 1 ? whole : accent + letter;
}

export const withAccents = (line: string): string =>
  line
    .replace(ACCENT_FIRST, (pair) => accented(pair.charAt(0), pair.slice(1)))
    .replaceAll("/∈", "∉")
    .replace(GRAVE_IN_WORD, (_, before: string, letter: string) => before + accented("`", letter))
    .normalize();

/** TeX's stroke is a 6 to a reader of its fonts, and the bar of its ↦ a 7. Null for any other pair. */
export function withStroke(stroke: string, text: string): string | null {
  if (stroke === "7" && text.startsWith("→")) return `↦${text.slice(1)}`;
  const negated = `${text.charAt(0)}\u0338`.normalize();
  return ["6", "/", "\u0338"].includes(stroke) && negated.length === 1
    ? negated + text.slice(1)
    : null;
}

/** A PDF's spaces are guessed in any case, and a quotation is found whatever they are. One more keeps its text from being syntax. */
export const withoutSyntax = (text: string): string => text.replace(SYNTAX, "$& ");
