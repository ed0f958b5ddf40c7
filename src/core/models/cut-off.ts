import { findNodes, MARKED_CODE_AND_MATH } from "../notes/markdown";
import { COMMAS, endsInStop } from "../notes/punctuation";
import { sentencesOf } from "../notes/sentences";
import { BLANK, blankOut, rangesOf } from "../notes/splices";
import { wordsIn } from "../notes/wording";

/** Anything shorter may be a name, such as "exclusive or". */
const LEAST_WORDS = 4;

/** A text of several sentences that is this long would not leave the stop off its last. */
const PARAGRAPH_CHARACTERS = 120;

/** So many finished texts show a habit, and so many words are more than a name or a label. */
const LEAST_FINISHED = 2;
const SENTENCE_WORDS = 7;

/** A quotation mark that opens in one language closes in another: „Entropie“, »Entropie«. */
const CLAUSE_GOES_ON = new RegExp(
  `(?:[${COMMAS}(（[„「『]|[\\s\\p{sc=Han}：][“«]|以及|并且|因为|但是|而且|例如|称为|および|または| (?:und|sowie|sondern|weil|dass|или|потому что|أو|إلى|التي|الذي))$`,
  "u",
);
/** The end of a word that no capital shows to be a name. */
const PLAIN_WORD = /(?:^|\s)\p{Ll}+$|[\p{sc=Han}\p{sc=Hiragana}ء-ي]$/u;
/** No English phrase ends in one of these. A lone "a" may be a name, as in "chlorophyll a". */
const OPEN_WORD =
  /[\p{L},] (?:the|and|or|but|because|whose|than|such as|known as|its|their|(?:is|are|as|of|in|to|by|with|for|from|into|and) an?)$/u;
/** A phrase ends in one of these only if it also has a word that stands for what follows. */
const LINKING_WORD = /\p{L} (?:of|to|by|with|from|into|between|via|which|is|are)$/u;
const STANDS_FOR_OBJECT =
  /\b(?:what|wh?ere|who|how|it|they|you|we|I|one)\b|\b(?:to|that|which) (?!is |are ).*\w (?:of|to|by|with|from|into|between)$/i;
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
  const rest = opening ? prose.slice(opening.index) : "";
  const afterBracket = prose.slice(prose.lastIndexOf("\\(") + 1 || prose.length);
  return (
    formulas.some(isUnbalanced) ||
    TEX.test(rest) ||
    (/^\$\$?\s*[a-z][^\s=]{0,5} ?[=^]/i.test(rest) && !endsSentence(rest)) ||
    (TEX.test(afterBracket) && !afterBracket.includes("\\)"))
  );
}

/** Whether a text shows that it stops in the middle of a sentence. A missing full stop alone does not. */
export function breaksOff(text: string): boolean {
  if (endsSentence(text)) return false;
  const { prose } = splitMath(withoutMarks(text).trim());
  const line = prose.slice(prose.lastIndexOf("\n") + 1);
  if (wordsIn(line).length < LEAST_WORDS || line.endsWith(BLANK)) return false;
  const sentences = sentencesOf(line);
  const last = sentences.at(-1)?.text ?? "";
  const isParagraph = sentences.length > 1 && line.length >= PARAGRAPH_CHARACTERS;
  return (
    CLAUSE_GOES_ON.test(last) ||
    OPEN_WORD.test(last) ||
    (LINKING_WORD.test(last) && !STANDS_FOR_OBJECT.test(last)) ||
    /[(（]\p{L}[^()（）\]]*$/u.test(last) ||
    (isParagraph && PLAIN_WORD.test(last))
  );
}

/** Whether just one of several like texts lacks its sentence's end, so that this is not the writer's habit. */
export function oneIsUnfinished(texts: readonly string[]): boolean {
  const open = texts.filter((text) => text.trim() !== "" && !endsSentence(text));
  if (open.length !== 1 || texts.filter(endsSentence).length < LEAST_FINISHED) return false;
  const text = withoutMarks(open[0] ?? "").trim();
  return !text.includes("\n") && wordsIn(text).length >= SENTENCE_WORDS && PLAIN_WORD.test(text);
}
