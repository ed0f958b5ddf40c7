import { endsInLeadingAbbreviation } from "../notes/abbreviations";
import { LIST_ITEM } from "../notes/blocks";
import { isUnspaced } from "../notes/linking/phrases";
import { findNodes, MARKED_CODE_AND_MATH } from "../notes/markdown";
import { COMMAS, endsInStop } from "../notes/punctuation";
import { BLANK, blankOut, rangesOf } from "../notes/splices";
import { wordsIn } from "../notes/wording";

/** No more than this may be a name, such as "exclusive or". */
const LABEL_WORDS = 4;

/** How much of a text's end is looked at for its last words, and for a pair that is left open. */
const TAIL = 80;
const PAIR_REACH = 400;

/** So many finished texts show a habit, and so many words may be a sentence. */
const LEAST_FINISHED = 2;
const SENTENCE_WORDS = 7;

/** The stops that Unicode does not count as such: Tibetan, Khmer, and Greek and Armenian as they are typed. */
const OTHER_STOP = /(?:[།។៕]|\p{sc=Greek}[;\u037E]|\p{sc=Armenian}:)$/u;
const STOPLESS = "[\\p{sc=Thai}\\p{sc=Lao}]";
const ENDS_STOPLESS = new RegExp(`${STOPLESS}$`, "u");
/** After fewer letters, a stop may be an abbreviation's. */
const LENT_STOP = new RegExp(`(${STOPLESS}{5})\\.(?=(?:\\[\\^\\w+\\])*(?:\\s|$))`, "gu");

/** No phrase ends so. A lone "a" may be a name, as in "chlorophyll a". */
const OPEN_END = new RegExp(
  `(?:[${COMMAS}(（[„「『]|[(（]\\p{L}[^()（）\\]]*|[\\p{L},] (?:the|and|or|(?:is|are|of|in|to|by|with) an?))$`,
  "u",
);
/** A bracket, quotation or address that words follow and nothing closes. An interval may be `(0, 1]`. */
const OPEN_PAIR =
  /[(（][\p{L}\p{N}.][^)）\][]*$|[「『《][^」』》]*$|(?:^|\s)"[\p{L}\p{N}][^"]*$|<https?:[^\s>]*$/u;
/** Displayed math, or math that holds the sentence's stop. */
const CLOSING_MATH = /[$.]\s?\$$/;
/** A decoder ends a text at a quotation mark that the model failed to escape, which leaves the space before it. */
const BEFORE_QUOTATION = /\S \S*[\p{L}:] $/u;
/** Code within a sentence, which a line break has put on a line of its own. */
const WRAPPED_CODE = /\p{L}\n`[^`\n]+`$/u;
const TEX = /\\[a-z]{2}|[\^_]\{/i;

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Footnote marks stand after a sentence's end, or in place of it. */
const withoutMarks = (text: string): string => text.replace(/ ?\[\^[^[\]\s]+\]/g, "");

export const endsSentence = (text: string): boolean => endsInStop(withoutMarks(text).trimEnd());

/** The text with its code and finished math blanked, and that math. */
function splitMath(text: string): { prose: string; formulas: string[] } {
  const nodes = /[$`]|~~~/.test(text) ? findNodes(text, MARKED_CODE_AND_MATH) : [];
  const spans = nodes.map((node) => ({ node, source: text.slice(node.from, node.to) }));
  // A block of math runs to the end of the text if nothing closes it.
  const closed = spans.filter(
    ({ node, source }) => node.name !== "MathBlock" || source.includes("$$", 2),
  );
  return {
    prose: blankOut(text, rangesOf(closed.map(({ node }) => node))),
    formulas: closed.flatMap(({ node, source }) => (node.name.includes("Math") ? source : [])),
  };
}

/** Whether a formula is opened and not closed. A price or a shell's variable is none. */
export function hasOpenFormula(text: string): boolean {
  const { prose, formulas } = splitMath(text);
  const isUnbalanced = (formula: string): boolean => {
    const bare = formula.replace(/\\[^]/g, "");
    return TEX.test(formula) && countOf(/\{/g, bare) > countOf(/\}/g, bare);
  };
  const dollars = [...prose.matchAll(/\\[^]|(\$\$?)(?!\d[\d,.]*[kKmMbB]?(?:[\s.,;)/-]|$))/g)];
  const unpaired = dollars.filter(([, dollar]) => dollar);
  const opening = unpaired.length % 2 === 1 ? unpaired.at(-1) : undefined;
  const after = opening ? prose.slice(opening.index) : "";
  // In `$\sim$10`, what looks like a price closes the formula.
  const rest = /^\$[^$]*[^\s$]\$\d/.test(after) ? "" : after;
  const afterBracket = prose.slice(prose.lastIndexOf("\\(") + 1 || prose.length);
  return (
    formulas.some(isUnbalanced) ||
    TEX.test(rest) ||
    (/^\$\$?\s*[a-z][^\s=]{0,5} ?[=^]/i.test(rest) && !endsSentence(rest)) ||
    (TEX.test(afterBracket) && !afterBracket.includes("\\)"))
  );
}

/** Its last line, with code and finished math blanked. */
function lastLineOf(text: string): string {
  const { prose } = splitMath(withoutMarks(text).trim());
  return prose.slice(prose.lastIndexOf("\n") + 1);
}

/** A formula counts for nothing, and a character of a script with no spaces for half a word. */
export function isLabel(text: string): boolean {
  const words = wordsIn(splitMath(withoutMarks(text)).prose);
  return (
    words.length - words.filter((word) => isUnspaced(word.charAt(0))).length / 2 <= LABEL_WORDS
  );
}

/** For a name or a phrase, which has no closing mark to show. */
export function endsOpen(text: string): boolean {
  if (endsSentence(text)) return false;
  if (BEFORE_QUOTATION.test(text.slice(-TAIL))) return true;
  const line = lastLineOf(text);
  return wordsIn(line).length >= LABEL_WORDS && OPEN_END.test(line);
}

/** Whether a text's last stop ends nothing, since it is inside a bracket or a quotation, or is that of "e.g.". */
export function stopsEarly(text: string): boolean {
  const end = lastLineOf(text).slice(-PAIR_REACH);
  return endsSentence(text) && (OPEN_PAIR.test(end) || endsInLeadingAbbreviation(end));
}

/** Whether a text ends with a stop, with a line of finished code or math, or with a table's row or a list of phrases. */
export function isClosed(text: string): boolean {
  if (endsSentence(text)) return !stopsEarly(text);
  const line = lastLineOf(text);
  const endsInMath =
    line.endsWith(BLANK) && CLOSING_MATH.test(withoutMarks(text).trim().slice(-TAIL));
  if (endsInMath || line.endsWith("\\]")) return true;
  const isLiteral =
    line.includes(BLANK) && line.replaceAll(BLANK, "").trim() === "" && !WRAPPED_CODE.test(text);
  if (isLiteral || OTHER_STOP.test(line) || /^\|.*\|$/.test(line)) return true;
  const items = text.split("\n").filter((one) => LIST_ITEM.test(one));
  return LIST_ITEM.test(line) && items.length > 1 && !items.some(endsSentence) && !endsOpen(text);
}

/** Whether a text ends in a script that has no full stop. A model is asked to lend it one. */
export const endsStopless = (text: string): boolean => ENDS_STOPLESS.test(lastLineOf(text));

export const withoutLentStops = (text: string): string => text.replace(LENT_STOP, "$1");

/** Whether just one of a list's items lacks its closing mark, so that this is not the writer's habit. */
export function oneIsUnfinished(texts: readonly string[]): boolean {
  const [open = "", ...more] = texts.filter((text) => text.trim() !== "" && !isClosed(text));
  if (more.length > 0 || texts.filter(endsSentence).length < LEAST_FINISHED) return false;
  const line = withoutMarks(open).trim();
  return !line.includes("\n") && wordsIn(line).length >= SENTENCE_WORDS && /\p{L}$/u.test(line);
}
