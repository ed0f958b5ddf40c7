import type { Steps } from "../../ports/pacer";
import { UNREAD } from "../../ports/unread";
import type { PdfPage } from "../drawing/operators";
import { withBars } from "./bars";
import { areTwoNumbers } from "./cells";
import { RIGHT_TO_LEFT, UNSPACED, withAccents, withoutTurnedBrackets } from "./characters";
import { splitAtGutters } from "./gutters";
import { CELL_GAP, gapBetween, scriptOf, textOf } from "./line-text";
import {
  commonest,
  isUpright,
  largestOf,
  spanOf,
  type Line,
  type Run,
  type Sheet,
  type Stroke,
} from "./shapes";
import { withTables, type TableRow } from "./tables";
import { withTallSigns } from "./tall-signs";
import { adjoins, facingsOf, joined, KERNING, type Facing } from "./words";

/** In shares of the font's size. */
const WIDEST_SPACE = 0.6;
const WIDEST_STACK = 10;
const RUNS_LOOKED_AT = 50;
/** In rows. */
const STACK_HEIGHTS = [1, 2, 3, 4];
/** The dots and the number that end a line of a table of contents. */
const LEADS_TO_PAGE = /(?:\. ?){5}[\w-]{1,8}$/;
const OPENS_COMMENT = /(?:^| )(?:#+|%|--|\/[/*])$/;

/** Words in one font, with no more than a space between them. */
function runsOf(words: readonly Run[], { strokes }: Facing): Run[] {
  const borders = strokes.filter(isUpright);
  const runs: Run[] = [];
  for (const [at, word] of words.entries()) {
    const [run, last] = [runs.at(-1), words[at - 1]];
    const isRuled = ({ left, top, bottom }: Stroke): boolean =>
      left < word.left && left > (last?.right ?? 0) && top < word.y && bottom > word.y;
    if (
      !run ||
      !last ||
      !adjoins(last, word, WIDEST_SPACE) ||
      areTwoNumbers(last, word) ||
      borders.some(isRuled)
    ) {
      runs.push(word);
      continue;
    }
    const gap = (word.left - last.right) / word.size;
    const isUnspaced = UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(word.text.charAt(0));
    const isApart = word.followsSpace ? gap > 0.03 : gap > KERNING.most && !isUnspaced;
    runs[runs.length - 1] = joined(run, word, isApart ? " " : "");
  }
  return runs;
}

const isDropCap = (cap: Run, next: Run): boolean =>
  /^\p{Lu}$/u.test(cap.text) &&
  cap.size > 2 * next.size &&
  Math.abs(next.left - cap.right) < next.size &&
  Math.abs(cap.y - next.y - cap.size / 2) < cap.size / 2;

/** The runs that are drawn one after another on one baseline. A column is nearly always drawn by itself. */
function rowsOf(runs: readonly Run[]): Run[][] {
  const rows: Run[][] = [];
  let base: Run | undefined;
  for (const run of runs) {
    const row = rows.at(-1) ?? [];
    const last = row.at(-1);
    if (last && row.length === 1 && isDropCap(last, run)) {
      rows[rows.length - 1] = [(base = { ...run, text: last.text + run.text, left: last.left })];
      continue;
    }
    const size = Math.max(run.size, base?.size ?? 0);
    const isLevel = last && base && Math.abs(run.y - base.y) < 0.6 * size;
    // An index is drawn after the power above it, however long that is.
    const isIndex = base && run.size < 0.85 * size && run.left > base.left;
    // But small type that begins right beneath larger is the next line of a cell.
    const isOver = (one: Run): boolean =>
      Math.abs(one.left - run.left) < 0.1 * size && run.y - one.y > size && one.size > run.size;
    const goesOn =
      isLevel &&
      !(isIndex && row.slice(-RUNS_LOOKED_AT).some(isOver)) &&
      (run.left > last.left - size || isIndex || RIGHT_TO_LEFT.test(run.text + last.text));
    if (goesOn) row.push(run);
    else rows.push([run]);
    if (!goesOn || run.size > 1.1 * (base?.size ?? 0)) base = run;
  }
  return rows;
}

/** An index under a power, or a word above an arrow, leaves the baseline for a moment. Its line goes on after it. */
function withStacksInline(rows: readonly (readonly Run[])[]): Run[][] {
  const lines: Run[][] = [];
  for (const row of rows) {
    const [first] = row;
    const resumes = (earlier: readonly Run[], stack: readonly Run[]): boolean => {
      const end = earlier.at(-1);
      if (!first || !end || !earlier.some(({ y }) => Math.abs(y - first.y) < 0.1 * first.size))
        return false;
      const reach = stack.reduce((most, { right }) => Math.max(most, right), end.right);
      return (
        first.left > end.left - first.size &&
        first.left < reach + CELL_GAP * first.size &&
        stack.every(({ left }) => left > end.right - 3 * first.size) &&
        reach - end.right < WIDEST_STACK * first.size
      );
    };
    const height = STACK_HEIGHTS.find((count) => {
      const stack = lines.slice(-count);
      const isSmall = stack.every(({ length }) => length < RUNS_LOOKED_AT);
      return isSmall && resumes(lines.at(-count - 1)?.slice(-RUNS_LOOKED_AT) ?? [], stack.flat());
    });
    const later = height ? [...lines.splice(-height).flat(), ...row] : [];
    if (!height) lines.push([...row]);
    for (const run of later) lines.at(-1)?.push(run);
  }
  return lines;
}

/** In a line that runs backward, the punctuation around a number or a Latin word is read from the right too. */
function inBackwardLine(run: Run): Run {
  const [, left = "", own = "", right = ""] =
    /^([ (),.:;!?،]*)(.*?)([ (),.:;!?،]*)$/.exec(run.text) ?? [];
  if (RIGHT_TO_LEFT.test(own) || /[()]/.test(own) || /^\.\d/.test(run.text)) return run;
  const turned = (marks: string): string => Array.from(marks).reverse().join("");
  return { ...run, text: turned(right) + own + turned(left) };
}

/** A program's comment may be in any font. */
function isTyped(runs: readonly Run[]): boolean {
  const comment = runs.findIndex((run) => run.isFixedWidth && OPENS_COMMENT.test(run.text));
  const code = comment < 0 ? runs : runs.slice(0, comment + 1);
  return (
    code.some((run) => run.isFixedWidth) &&
    code.every((run) => run.isFixedWidth || !/\p{L}/u.test(run.text))
  );
}

function lineOf(row: readonly Run[]): Line {
  const lengthOf = ({ text }: Run): number => text.length;
  // Indices may outnumber what they belong to.
  const largest = largestOf(row);
  const level = row.filter((run) => !scriptOf(run, largest) || run.size < 0.45 * largest.size);
  const usual = commonest(level, (run) => run.size, lengthOf) ?? 0;
  // So may code, which a browser sets smaller than the words around it.
  const { size } = largestOf(
    level.filter(
      (run) => run.size === usual || (run.size < 1.3 * usual && /\p{L}{2}/u.test(run.text)),
    ),
  );
  const font = commonest(row, (run) => run.font, lengthOf);
  const y =
    commonest(
      row,
      (run) => run.y,
      (run) => (run.size === size ? lengthOf(run) : 0),
    ) ?? 0;
  const isBackward = commonest(
    row.filter((run) => /\p{L}/u.test(run.text)),
    (run) => RIGHT_TO_LEFT.test(run.text),
    lengthOf,
  );
  const runs = isBackward ? row.map(inBackwardLine).sort((a, b) => b.left - a.left) : row;
  const text = withoutTurnedBrackets(textOf(runs, { y, size }, isBackward));
  const hasCells =
    LEADS_TO_PAGE.test(text) ||
    runs.some((run, at) => {
      const last = runs[at - 1] ?? run;
      return (
        gapBetween(last, run, isBackward ?? false) > CELL_GAP * run.size || areTwoNumbers(last, run)
      );
    });
  return {
    text: withAccents(
      text
        .replace(/ {2,}/g, " ")
        // Each of these dots would end a sentence.
        .replace(/\.(?: \.){2,}|\.{5,}/g, "…")
        .replace(/\uFFFD(?: ?\uFFFD)+/g, UNREAD)
        .trim(),
    ),
    ...spanOf(row),
    ...{ y, size: Math.round(10 * size) / 10, hasCells, isTableRow: false, isTyped: isTyped(runs) },
    font: font ?? "",
    isOneFont: row.every((run) => run.font === font || !/\p{L}/u.test(run.text)),
  };
}

/** A row of a table, as `| Tin | | 2602 |`. An arrow stands where the cell before reaches into a column. */
function tableLineOf({ cells }: TableRow): Line {
  const textIn = (cell: TableRow["cells"][number]): string =>
    cell
      ?.map((row) => lineOf(row).text.replaceAll("|", "∣"))
      .reduce((text, next) => {
        const isClosed =
          /\p{L}-$/u.test(text) || (UNSPACED.test(text.slice(-1)) && UNSPACED.test(next.charAt(0)));
        return text + (isClosed ? "" : " ") + next;
      }, "") ?? " ←";
  const text = `|${cells.map(textIn).join(" |")} |`;
  return {
    ...lineOf(cells.flatMap((cell) => cell?.flat() ?? [])),
    text,
    hasCells: true,
    isTableRow: true,
    isTyped: false,
  };
}

function* linesOf(facing: Facing): Steps<Line[]> {
  const words = withTallSigns(yield* withBars(facing.words, facing.strokes));
  yield 0;
  const rows = splitAtGutters(rowsOf(runsOf(words, facing)));
  const lines: Line[] = [];
  for (const stretch of yield* withTables(rows, facing.strokes)) {
    if (!Array.isArray(stretch)) yield lines.push(tableLineOf(stretch));
    else for (const row of withStacksInline(stretch)) yield lines.push(lineOf(row));
  }
  return lines;
}

/** A page's lines, in the order in which they are drawn: a sheet for each direction of its text, the fullest first. */
export function* sheetsOf(page: PdfPage): Steps<Sheet[]> {
  const weightOf = ({ lines }: Sheet): number =>
    lines.reduce((sum, { text }) => sum + text.length, 0);
  const sheets: Sheet[] = [];
  for (const facing of yield* facingsOf(page)) {
    const { top, bottom } = facing.edges;
    sheets.push({ top, bottom, lines: yield* linesOf(facing) });
  }
  return sheets.sort((a, b) => weightOf(b) - weightOf(a));
}
