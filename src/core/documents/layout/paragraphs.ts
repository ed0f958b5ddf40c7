import { ENDS_SENTENCE, RIGHT_TO_LEFT, UNSPACED } from "./characters";
import type { Flow } from "./flows";
import { isSameSize, type BodyStyle, type Line } from "./shapes";

export interface Paragraph {
  readonly lines: [Line, ...Line[]];
  /** Its last line runs to the column's edge. */
  isFull: boolean;
}

const ITEM = /^(?:[•◦▪■●○‣∙·*–\uFFFD-] |[•◦▪■●○‣]|\[\d+\] )/;
/** One line of a sentence may begin so, but two in a row are entries of a list. */
const ENTRY = /^(?:[+–-]|\d+\.[\d.]*) /;
const NUMBERED = /^(?:\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)] |[（(]?[\d一二三四五六七八九十]+[、）])/;
export const CAPTION = /^(?:fig(?:ure|\.)|table|abbildung|tabelle|图|表|図) ?[A-Z]?\d/i;
/** What tells a program from the prose of a typescript. */
const CODE_SIGN = /[{}\\]|:=|<-|\/\*|(?:^| )(?:=|\/\/|#|--) |[a-z]\(|^[#$>%]/;
/** What no sentence has, as it may have a dash, a price or a bracket. */
const SURE_SIGN = /[{}\\=<>|_#]|\/[/*]|\);|; -|^[-%$]\D/;
const PLAIN_WORD = /^\p{P}?\p{L}\p{Ll}*\p{P}*$/u;
/** So many plain words, that are this share of a line, are running text. */
const PROSE = { words: 6, share: 0.75 };
/** How many footnotes, captions and the like may stand between the two parts of a paragraph. */
const MOST_BETWEEN = 8;
const LONGEST_HEADING = { lines: 3, characters: 160 };

const lastLineOf = ({ lines }: Paragraph): Line => lines.at(-1) ?? lines[0];
const beginsSmall = ({ text }: Line): boolean => /^\p{Ll}/u.test(text) && !NUMBERED.test(text);
const isFormula = ({ text }: Line): boolean =>
  /[=≤≥]/.test(text) && !/\p{L}{4}.*\s\p{L}{4}/u.test(text);
const isOpen = ({ text }: Line): boolean => !ENDS_SENTENCE.test(text);

function isProse({ text, hasCells }: Line): boolean {
  const words = text.split(" ");
  const plain = words.filter((word) => PLAIN_WORD.test(word)).length;
  return (
    !hasCells && !SURE_SIGN.test(text) && plain >= Math.max(PROSE.words, PROSE.share * words.length)
  );
}

/** A line of a program or of its output. A typed sentence is none, since half of it would mislead. */
export function isCode(line: Line, body: BodyStyle): boolean {
  if (!line.isTyped) return false;
  return body.isTyped
    ? CODE_SIGN.test(line.text) && !isProse(line)
    : beginsSmall(line) || !isProse(line);
}

/** Whether the next line's first word would not have fitted after this one. */
function isFull(lines: readonly Line[], at: number): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  if (!line) return false;
  const near = lines
    .slice(Math.max(0, at - 3), at + 4)
    .filter(({ size }) => isSameSize(size, line.size));
  const room = RIGHT_TO_LEFT.test(line.text)
    ? line.left - Math.min(...near.map(({ left }) => left))
    : Math.max(...near.map(({ right }) => right)) - line.right;
  const word = !next ? 8 : UNSPACED.test(next.text.charAt(0)) ? 2 : next.text.search(/ |$/);
  return room < (1.5 + 0.55 * word) * line.size;
}

function goesOn(paragraph: Paragraph, line: Line, body: BodyStyle): boolean {
  const last = lastLineOf(paragraph);
  const leading = Math.max(body.leading, last.size > 1.1 * body.size ? 1.3 : 0);
  const step = (line.y - last.y) / Math.max(last.size, line.size);
  if (ITEM.test(line.text) && !(paragraph.isFull && isOpen(last) && /^[–-]/.test(line.text)))
    return false;
  if (!isSameSize(last.size, line.size) || (last.hasCells && line.hasCells)) return false;
  if (isCode(paragraph.lines[0], body) || (ENTRY.test(last.text) && ENTRY.test(line.text)))
    return false;
  // Code within a sentence may fill a line, which then stands as the others do.
  const isInStep = paragraph.isFull && isOpen(last) && step < 1.1 * leading;
  if (isCode(line, body)) return isInStep && line.left < last.left + 0.3 * line.size;
  if ((last.hasCells || line.hasCells) && !isInStep) return false;
  if (last.isTableRow || line.isTableRow || (isFormula(last) && isFormula(line))) return false;
  if (isOpen(last) && beginsSmall(line)) return step < 1.8 * leading;
  if (step > 1.2 * leading || !paragraph.isFull || last.hasCells || line.hasCells) return false;
  if (
    last.isOneFont &&
    line.isOneFont &&
    last.font !== line.font &&
    (!isOpen(last) || paragraph.lines.length === 1)
  )
    return false;
  const isShifted =
    Math.abs(line.left - last.left) > 0.7 * line.size && !RIGHT_TO_LEFT.test(line.text);
  // The second line is out of step with the first in any indented paragraph or item.
  const beginsAnew = NUMBERED.test(line.text) || (isShifted && paragraph.lines.length > 1);
  return isOpen(last) || !beginsAnew;
}

/** The paragraph, cut off at the foot of a column, that this line at the head of the next goes on with. */
function cutOffBefore(
  paragraphs: readonly Paragraph[],
  line: Line,
  body: BodyStyle,
): Paragraph | undefined {
  if (line.isTableRow || isCode(line, body)) return undefined;
  // A letter or two is the label of a drawing.
  if (/^\p{Ll}{1,2}(?: \p{Ll})*$/u.test(line.text)) return undefined;
  const paragraph = paragraphs
    .slice(-MOST_BETWEEN)
    .findLast(({ lines: [first] }) => first.size > 0.93 * line.size && !CAPTION.test(first.text));
  const last = paragraph && lastLineOf(paragraph);
  if (!last || !isSameSize(last.size, line.size) || !isOpen(last) || last.hasCells)
    return undefined;
  if (isCode(last, body)) return undefined;
  const isColumn =
    paragraph.isFull && paragraph.lines.length > 1 && last.right - last.left > 12 * last.size;
  const isAlike = last.font === line.font && !ITEM.test(line.text) && !CAPTION.test(line.text);
  return (beginsSmall(line) && (paragraph.isFull || paragraph.lines.length > 1)) ||
    (isColumn && isAlike)
    ? paragraph
    : undefined;
}

export function paragraphsOf(flows: readonly Flow[], body: BodyStyle): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const { lines } of flows) {
    let paragraph: Paragraph | undefined;
    for (const [at, line] of lines.entries()) {
      if (at === 0) paragraph = cutOffBefore(paragraphs, line, body);
      else if (paragraph && !goesOn(paragraph, line, body)) paragraph = undefined;
      if (paragraph) paragraph.lines.push(line);
      else paragraphs.push((paragraph = { lines: [line], isFull: false }));
      paragraph.isFull = isFull(lines, at);
    }
  }
  return paragraphs;
}

/** A few words in larger type, or in a font of their own above ordinary text. */
export function isHeading(
  { lines }: Paragraph,
  next: Paragraph | undefined,
  body: BodyStyle,
): boolean {
  const [first] = lines;
  const text = lines.map((line) => line.text).join(" ");
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  const isShort =
    lines.length <= LONGEST_HEADING.lines && text.length <= LONGEST_HEADING.characters;
  if (
    !isShort ||
    first.isTableRow ||
    letters < 2 ||
    /[.,;。，；]$/.test(text) ||
    CAPTION.test(text) ||
    ITEM.test(text)
  )
    return false;
  if (first.size > 1.12 * body.size) return true;
  const below = next?.lines[0];
  return (
    lines.length === 1 &&
    first.isOneFont &&
    first.font !== body.font &&
    first.size > 0.9 * body.size &&
    !first.hasCells &&
    !isCode(first, body) &&
    /^[\p{Lu}\p{Lo}\d][^=<>{}]*$/u.test(text) &&
    letters > Math.max(UNSPACED.test(text) ? 1 : 3, text.length / 2) &&
    below !== undefined &&
    below.font !== first.font &&
    below.y > first.y &&
    below.y - first.y < 3.5 * first.size
  );
}
