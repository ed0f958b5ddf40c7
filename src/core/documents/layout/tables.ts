// Rows whose cells stand in columns. Each is given with all its cells, so that a value keeps its column.
import type { Steps } from "../../ports/pacer";
import {
  cellLinesOf,
  cellsOf,
  isBeside,
  type CellLine,
  type RunRow,
  type TableCell,
} from "./cells";
import { isUpright, overlaps, spanOf, type Extent, type Run, type Stroke } from "./shapes";

/** By column: the lines of its cell, none if it is empty, or null where the cell before reaches into it. */
export type TableRow = Readonly<{ cells: readonly (readonly RunRow[] | null)[] }>;

type Band = readonly TableCell[];

/** In shares of the font's size. */
const STEP = { usual: 2.6, longest: 5 };
const MOST_COLUMNS = 40;
const MOST_LINES = 2_000;
const ENDS_STATEMENT = /[;{]$/;
/** In words. A longer line across the columns is a sentence, whatever stands beside it. */
const LONGEST_SPANNING = 6;
const FORMULA_NUMBER = /^\((?:[A-Z]\.?)?[1-9][\d.]*[a-z]?\)$/;
const NEIGHBOURS = /^\P{L}*(?:prev(?:ious)?|zurück|上一.) .*(?:next|weiter|下一.)\P{L}*$/iu;

const isSentence = ({ runs }: CellLine): boolean =>
  runs.flatMap(({ text }) => text.split(" ")).length > LONGEST_SPANNING;

/** A long step down is within a table only along a border, or where the next or the last is as long. A running header has neither. */
function isWithinReach(
  later: readonly CellLine[],
  from: number,
  lastStep: number,
  borders: readonly Stroke[],
): boolean {
  const { y = 0, size = 0 } = later[0] ?? {};
  const step = y - from;
  if (step < STEP.usual * size) return true;
  const nextStep = (later.find((line) => line.y > y + 0.5 * size)?.y ?? y) - y;
  return (
    (borders.some(({ top, bottom }) => top < from && bottom > from + size) &&
      borders.some(({ top, bottom }) => top < y && bottom > y) &&
      step < 2 * STEP.longest * size) ||
    (step < STEP.longest * size &&
      [lastStep, nextStep].some((other) => Math.abs(other - step) < 0.25 * step))
  );
}

/** Where the table begins and ends that may have `lines[seed]` in its first row. It begins at `floor` or later. */
function extentAt(
  lines: readonly CellLine[],
  seed: number,
  floor: number,
  borders: readonly Stroke[],
): [number, number] {
  const gaps: Extent[] = [];
  let [top, bottom, step, firstEdge, end] = [Infinity, -Infinity, 0, Infinity, seed];
  for (let at = seed, line = lines[at]; line; line = lines[++at]) {
    const last = at > seed ? lines[at - 1] : undefined;
    const { left, y, size } = line;
    if (last && isBeside(last, line)) {
      gaps.push({ left: last.right, right: left });
      firstEdge = Math.min(firstEdge, last.right);
    } else if (last && last.row !== line.row) {
      if (at - seed > MOST_LINES || y < top - size) break;
      if (!isWithinReach(lines.slice(at, at + MOST_COLUMNS), bottom, step, borders)) break;
      step = y - bottom;
      const bridges = (one: Extent): boolean =>
        gaps.slice(-MOST_COLUMNS).some((gap) => one.left < gap.left && one.right > gap.right);
      const own = lines.slice(at, at + MOST_COLUMNS).filter(({ row }) => row === line.row);
      if (own.some((one) => isSentence(one) && bridges(one))) break;
      if (!isBeside(line, lines[at + 1]) && (bridges(line) || size > 1.1 * last.size)) break;
    }
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    // A line that stands alone in the first column may be the text after the table.
    if (left > firstEdge || line.row === lines[end - 1]?.row) end = at + 1;
  }
  const isInFirstCell = (line: CellLine | undefined): boolean =>
    line !== undefined &&
    (line.row === lines[seed]?.row ||
      (line.y > top - 0.3 * line.size &&
        line.y < bottom &&
        line.right < (lines[seed + 1]?.left ?? 0)));
  let start = seed;
  while (
    start > floor &&
    (isInFirstCell(lines[start - 1]) || lines[start - 1]?.row === lines[start]?.row)
  )
    start--;
  return [start, end];
}

/** Loose lines of prose have wide gaps too, but not at the same places. */
function isAligned(lines: readonly CellLine[]): boolean {
  const edges = lines.flatMap((line, at) => {
    const last = lines[at - 1];
    return last && isBeside(last, line)
      ? [Math.round(2 * line.left), -Math.round(2 * last.right)]
      : [];
  });
  return (
    new Set(edges).size <= 0.75 * edges.length ||
    lines.filter(({ isSetOff }) => isSetOff).length > 1
  );
}

/** Formulas that are set one beneath the other, with their numbers or tall brackets. */
function isFormula(lines: readonly CellLine[]): boolean {
  const runs = lines.flatMap((line) => line.runs);
  const rows = new Set(lines.map(({ row }) => row));
  const isNumbered = lines.some(
    (line, at) =>
      FORMULA_NUMBER.test(line.runs.map(({ text }) => text).join("")) &&
      !isBeside(line, lines[at + 1]),
  );
  const signs = runs.filter(({ text, hangs }) => hangs || /[=≤≥∈]/.test(text));
  return (isNumbered || signs.some(({ hangs }) => hangs)) && 3 * signs.length >= rows.size;
}

/** The cells of each row. */
function bandsOf(cells: readonly TableCell[]): Band[] {
  const bands: TableCell[][] = [];
  let bottom = -Infinity;
  for (const cell of [...cells].sort((a, b) => a.top - b.top)) {
    const step = (cell.top - bottom) / cell.size;
    if (step > 0.75 || (step > 0.4 && bands.at(-1)?.some((one) => overlaps(one, cell))))
      bands.push([]);
    bands.at(-1)?.push(cell);
    bottom = Math.max(bottom, cell.bottom);
  }
  return bands.map((band) =>
    band.sort((a, b) => (overlaps(a, b) ? a.top - b.top : a.left - b.left)),
  );
}

/** From the narrowest cells up, so that a heading over two columns does not make them one. */
function stripesOf(cells: readonly TableCell[]): Extent[] {
  const stripes: Extent[] = [];
  for (const cell of [...cells].sort((a, b) => a.right - a.left - (b.right - b.left))) {
    const [own, ...others] = stripes.filter((stripe) => overlaps(stripe, cell));
    if (!own) stripes.push(cell);
    else if (others.length === 0) stripes[stripes.indexOf(own)] = spanOf([own, cell]);
  }
  return stripes.sort((a, b) => a.left - b.left);
}

/** A heading may be flush left over numbers that are flush right. So only a border, or a row that has both, parts two columns. */
function columnsOf(bands: readonly Band[], borders: readonly Stroke[]): Extent[] {
  const hasOnly = (band: Band, one: Extent, other: Extent): boolean =>
    band.some((cell) => overlaps(cell, one) && !overlaps(cell, other));
  const columns: Extent[] = [];
  for (const stripe of stripesOf(bands.flat())) {
    const last = columns.at(-1);
    const isApart =
      !last ||
      bands.some((band) => hasOnly(band, last, stripe) && hasOnly(band, stripe, last)) ||
      borders.some(({ left }) => left > last.right && left < stripe.left);
    if (isApart) columns.push(stripe);
    else columns[columns.length - 1] = spanOf([last, stripe]);
  }
  return columns;
}

const runsIn = (cells: readonly TableCell[]): Run[] =>
  cells.flatMap(({ lines }) => lines.flatMap(({ runs }) => runs));

/** Most of its text is in letters of one width, as a program and its output are. */
const isTyped = (cells: readonly TableCell[]): boolean =>
  runsIn(cells).reduce((sum, run) => sum + (run.isFixedWidth ? 1 : -1) * run.text.length, 0) > 0;

/** It names two columns in words. Over numbers, as years are, it is set apart by a line or its font. */
function isHeader(band: Band, next: Band, strokes: readonly Stroke[]): boolean {
  const textsOf = (cell: TableCell): string[] => runsIn([cell]).map(({ text }) => text);
  if (band.some((cell) => isTyped([cell]) || ENDS_STATEMENT.test(textsOf(cell).join(""))))
    return false;
  if (band.filter((cell) => /\p{L}/u.test(textsOf(cell).join(""))).length > 1) return true;
  const [own, under] = [runsIn(band), runsIn(next)];
  const [last, first] = [own.at(-1), under[0]];
  if (!last || !first) return false;
  const isBetween = ({ left, right, top, bottom }: Stroke): boolean =>
    top > last.y && bottom < first.y && left < first.right && right > last.left;
  return strokes.some(isBetween) || !under.some(({ font }) => font === last.font);
}

/** A table of contents has pages that never go back, from its first row on. Links to other pages begin with their names. */
function isNavigation(bands: readonly Band[]): boolean {
  const rows = bands.map((band) =>
    band.map((cell) =>
      runsIn([cell])
        .map(({ text }) => text)
        .join(""),
    ),
  );
  const pages = rows.map((cells) => Number(/^[. ]*(\d{1,4})$/.exec(cells.at(-1) ?? "")?.[1]));
  return (
    pages.every((page, at) => page >= (pages[at - 1] ?? 0)) ||
    rows.flat().some((text) => /(?:\. ?){5}/.test(text)) ||
    NEIGHBOURS.test(rows[0]?.join(" ") ?? "")
  );
}

/** Several numbers in a cell that spans columns are values whose columns were not told apart. */
const joinsValues = ({ cells }: TableRow): boolean =>
  cells.some((cell, at) => {
    const runs = cells[at + 1] === null ? (cell ?? []).flat() : [];
    const text = runs.map((run) => run.text).join(" ");
    return !/\p{L}/u.test(text) && /\d\S* +\S*\d/.test(text);
  });

/** Null unless borders part its columns, or it has a header and keeps to them. In doubt the rows stay plain text. */
function* tableOf(
  lines: readonly CellLine[],
  strokes: readonly Stroke[],
): Steps<TableRow[] | null> {
  if (lines.length > 2 * MOST_LINES || !isAligned(lines) || isFormula(lines)) return null;
  yield 0;
  const bands = bandsOf(cellsOf(lines, strokes));
  const [head, ...body] = bands.filter(({ length }) => length > 1);
  if (!head || !body[0]) return null;
  const [top, bottom] = [bands[0]?.[0]?.top ?? 0, bands.at(-1)?.[0]?.bottom ?? 0];
  const borders = strokes.filter((one) => isUpright(one) && one.top < bottom && one.bottom > top);
  yield 0;
  const columns = columnsOf(bands, borders);
  if (columns.length < 2 || columns.length > MOST_COLUMNS) return null;
  const rows: TableRow[] = [];
  for (const band of bands) {
    const cells = columns.map((column, at) => {
      const met = band.filter((cell) => overlaps(cell, column));
      const own = met.filter((cell) => at === 0 || !overlaps(cell, columns[at - 1] ?? column));
      if (own.length === 0 && met.length > 0) return null;
      return own.flatMap((cell) => cell.lines.map(({ runs }) => runs));
    });
    yield rows.push({ cells });
  }
  if (rows.some(joinsValues)) return null;
  const isRuled = borders.some(
    ({ left }) => left > (columns[0]?.right ?? 0) && left < (columns.at(-1)?.left ?? 0),
  );
  const hasHeader = isHeader(head, body[0], strokes);
  const isListing = isTyped(bands.flat());
  if (isRuled) return hasHeader || !isListing ? rows : null;
  const spanning = rows.slice(1).filter(({ cells }) => cells.includes(null));
  const keepsColumns = 3 * spanning.length < rows.length;
  return hasHeader && keepsColumns && !isListing && !isNavigation([head, ...body]) ? rows : null;
}

/** In their order: the rows of tables, and the stretches of other rows between them. */
export function* withTables(
  rows: readonly RunRow[],
  strokes: readonly Stroke[],
): Steps<(RunRow[] | TableRow)[]> {
  const borders = strokes.filter(isUpright);
  const lines: CellLine[] = [];
  for (const [row, runs] of rows.entries()) yield lines.push(...cellLinesOf(runs, row, borders));
  const parts: (RunRow[] | TableRow)[] = [];
  let [nextRow, floor] = [0, 0];
  for (let at = 0; at < lines.length; at = Math.max(at + 1, floor)) {
    if (!isBeside(lines[at], lines[at + 1])) continue;
    const [start, end] = extentAt(lines, at, floor, borders);
    yield 0;
    const table = yield* tableOf(lines.slice(start, end), strokes);
    floor = end;
    if (!table) continue;
    parts.push(rows.slice(nextRow, lines[start]?.row), ...table);
    nextRow = (lines[end - 1]?.row ?? 0) + 1;
  }
  return [...parts, rows.slice(nextRow)];
}
