// The cells that a page's rows would have if they were a table's.
import { isStacked } from "./line-text";
import {
  largestOf,
  middleOf,
  overlaps,
  spanOf,
  type Run,
  type Extent,
  type Stroke,
} from "./shapes";

export type RunRow = readonly Run[];

/** One line of a cell, from the row of that number. It `isSetOff` by a border or a gap that no space could be. */
export type CellLine = Extent &
  Readonly<{ runs: RunRow; y: number; size: number; row: number; isSetOff: boolean }>;

/** `top` and `bottom` are its first and last baseline. */
export type TableCell = Stroke & Readonly<{ size: number; lines: readonly CellLine[] }>;

/** In shares of the font's size. */
const GAP = { least: 0.85, sure: 2 };
const TALLEST_CELL = 12;
/** What begins an item of a list. */
const MARKER = /^(?:[•◦▪■●○‣∙·*+>–—\uFFFD]|\[\w+\]|\(?(?:[\d.]+|[a-z]|[ivx]+)[.)])$/u;

/** A close table may have little room between its columns, but more than a space in a number. */
export const areTwoNumbers = (last: Run, run: Run): boolean =>
  run.left - last.right > 0.45 * run.size && /\d$/.test(last.text) && /^[<−-]?\.?\d/.test(run.text);

export function cellLinesOf(runs: RunRow, row: number, borders: readonly Stroke[]): CellLine[] {
  const { y, size } = largestOf(runs);
  const crossing = borders.filter(({ top, bottom }) => top < y - 0.4 * size && bottom > y);

  const groups: { runs: Run[]; isSetOff: boolean }[] = [];
  let reach = -Infinity;
  for (const [at, run] of runs.entries()) {
    const [last, gap] = [runs[at - 1], (run.left - reach) / size];
    const isRuled = gap > 0.1 && crossing.some(({ left }) => left > reach && left < run.left);
    const isItem = at === 1 && gap < 2 * GAP.sure && MARKER.test(last?.text ?? "");
    const isNextLine = last && run.size > 0.9 * size && isStacked(last, run);
    if (
      !last ||
      isRuled ||
      isNextLine ||
      (crossing.length < 3 && areTwoNumbers(last, run)) ||
      (gap > GAP.least && !isItem)
    )
      groups.push({ runs: [], isSetOff: at > 0 && (isRuled || gap > GAP.sure) });
    groups.at(-1)?.runs.push(run);
    reach = Math.max(reach, run.right);
  }
  return groups.map((group) => {
    const base = largestOf(group.runs);
    return { ...group, ...spanOf(group.runs), y: base.y, size: base.size, row };
  });
}

/** Whether `line` begins the next cell of a row. That is higher up where the last cell has several lines. */
export const isBeside = (last: CellLine | undefined, line: CellLine | undefined): boolean =>
  last !== undefined &&
  line !== undefined &&
  line.left > last.right &&
  (line.row === last.row ||
    Math.min(line.size, last.size) > 0.8 * Math.max(line.size, last.size)) &&
  line.y < last.y + 0.7 * line.size &&
  line.y > last.y - TALLEST_CELL * line.size;

/** The lines of a cell of words are drawn one after another, with no border between them. */
function goesOn(lines: readonly CellLine[], at: number, strokes: readonly Stroke[]): boolean {
  const [last, line, next] = [lines[at - 1], lines[at], lines[at + 1]];
  if (!last || !line || !overlaps(last, line)) return false;
  const step = (line.y - last.y) / line.size;
  const isWorded = last.runs.some(({ text }) => /\p{L}/u.test(text));
  // Or it begins a row of its own, under a row that has nothing further right.
  const beginsRow = isBeside(line, next) && Math.abs((next?.y ?? 0) - line.y) < 0.2 * line.size;
  // A long label may have its values beside its last line.
  const endsLabel =
    !isBeside(lines[at - 2], last) &&
    line.left > last.left + 0.15 * line.size &&
    /^\p{Ll}/u.test(line.runs[0]?.text ?? "");
  const middle = middleOf(line);
  return (
    step > 0.5 &&
    step < 1.6 &&
    (isWorded || line.runs[0]?.text.startsWith("(") === true) &&
    (!beginsRow || endsLabel) &&
    !strokes.some(
      ({ left, right, top }) => top > last.y && top < line.y && left < middle && right > middle,
    )
  );
}

export function cellsOf(lines: readonly CellLine[], strokes: readonly Stroke[]): TableCell[] {
  const cells: CellLine[][] = [];
  for (const [at, line] of lines.entries())
    if (goesOn(lines, at, strokes)) cells.at(-1)?.push(line);
    else cells.push([line]);
  return cells.map((own) => {
    const { y: top = 0, size = 0 } = own[0] ?? {};
    return { ...spanOf(own), top, bottom: own.at(-1)?.y ?? top, size, lines: own };
  });
}
