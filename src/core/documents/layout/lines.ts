import type { PdfTextItem } from "../../ports/pdf-js";
import { groupBy } from "../../ports/lists";
import type { PdfPage } from "../pdf-pages";
import { plainCharacters, RIGHT_TO_LEFT, UNSPACED, withAccents, withStroke } from "./characters";
import { splitAtGutters } from "./gutters";
import { CELL_GAP, gapBetween, SPACE, textOf, withFractions } from "./line-text";
import { commonest, type Line, type Run, type Sheet } from "./shapes";

/** In shares of the font's size. */
const WIDEST_STACK = 10;
const RUNS_LOOKED_AT = 50;
/** In rows. */
const STACK_HEIGHTS = [1, 2, 3, 4];
/** In quarter turns. A scan's text may lean a little; what leans more is a watermark or part of a drawing. */
const MOST_LEAN = 0.12;
/** Vertical writing runs down the page, as text that is turned three times does. */
const DOWNWARD = 3;

/** A point as it lies once the page is turned so that its text is upright. `y` grows downward. */
function upright(x: number, y: number, turns: number): [number, number] {
  if (turns % 2 === 0) return turns === 0 ? [x, -y] : [-x, y];
  return turns === 1 ? [y, x] : [-y, -x];
}

/** Vertical writing may also be drawn a character at a time, each beneath the last. */
function isAbove(upper: PdfTextItem | undefined, lower: PdfTextItem | undefined): boolean {
  if (upper?.str.length !== 1 || lower?.str.length !== 1) return false;
  const [, , , size = 0, x = 0, y = 0] = upper.transform;
  const [, , , , nextX = 0, nextY = 0] = lower.transform;
  const isNext = Math.abs(nextX - x) < 0.3 * size && Math.abs(y - nextY - size) < 0.15 * size;
  return isNext && UNSPACED.test(plainCharacters(upper.str + lower.str));
}

function runsOf(items: readonly PdfTextItem[]): (Run & { turns: number })[] {
  let isSpaced = false;
  const inked = items.filter(({ str }) => str.trim() !== "");
  const stacked = new Set(
    inked.flatMap((item, at) => (isAbove(inked[at - 1], item) ? inked.slice(at - 1, at + 1) : [])),
  );
  const isVertical = 2 * stacked.size > inked.length;
  return items.flatMap((item) => {
    const { str, transform, width, height, fontName: font } = item;
    const isDownward = item.dir === "ttb" || (isVertical && str.length === 1);
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0] = transform;
    const [whole, angle] = [plainCharacters(str), (2 * Math.atan2(b, a)) / Math.PI];
    const [text, size] = [whole.trim(), Math.hypot(c, d)];
    const followsSpace = isSpaced || whole.startsWith(" ");
    isSpaced = whole.endsWith(" ") || (whole === "" && isSpaced);
    if (text === "" || !(size > 0) || Math.abs(angle - Math.round(angle)) > MOST_LEAN) return [];
    const turns = isDownward ? DOWNWARD : (Math.round(angle) + 4) % 4;
    const [start, y] = upright(e, f, turns);
    // A space at either end of an item is a gap like any other.
    const [lead, trail] = [whole.startsWith(" "), whole.endsWith(" ")].map((has) =>
      has ? 2 * SPACE * size : 0,
    );
    const [left, right] = [
      start + (lead ?? 0),
      start + Math.abs(isDownward ? height : width) - (trail ?? 0),
    ];
    return { text, left, right, y, size, font, followsSpace, turns };
  });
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
    // Bold is sometimes made by drawing a text twice.
    if (isLevel && run.text === last.text && Math.abs(run.left - last.left) < 0.1 * size) continue;
    const goesOn =
      isLevel && (run.left > last.left - size || RIGHT_TO_LEFT.test(run.text + last.text));
    if (goesOn) row.push(run);
    else rows.push([run]);
    if (!goesOn || run.size > 1.1 * (base?.size ?? 0)) base = run;
  }
  return rows;
}

/** A fraction, a sum's limits or a word above an arrow leaves the baseline for a moment. Its line goes on after it. */
function withStacksInline(rows: readonly Run[][]): Run[][] {
  const joined: Run[][] = [];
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
      const stack = joined.slice(-count);
      const isSmall = stack.every(({ length }) => length < RUNS_LOOKED_AT);
      return isSmall && resumes(joined.at(-count - 1)?.slice(-RUNS_LOOKED_AT) ?? [], stack.flat());
    });
    const later = height ? [...joined.splice(-height).flat(), ...row] : [];
    if (!height) joined.push(row);
    for (const run of later) joined.at(-1)?.push(run);
  }
  return joined;
}

/** A relation with TeX's stroke through it is drawn as two runs. */
function withStrokes(drawn: readonly Run[]): Run[] {
  const row: Run[] = [];
  for (const run of drawn) {
    const last = row.at(-1);
    const isOver = last && Math.abs(run.left - last.left) < 0.5 * run.size;
    const text = isOver && withStroke(last.text, run.text);
    if (text)
      row[row.length - 1] = { ...run, text, left: last.left, followsSpace: last.followsSpace };
    else row.push(run);
  }
  return row;
}

function lineOf(drawn: readonly Run[]): Line {
  const row = withFractions(withStrokes(drawn));
  const lengthOf = ({ text }: Run): number => text.length;
  const [size, font] = [
    commonest(row, (run) => run.size, lengthOf),
    commonest(row, (run) => run.font, lengthOf),
  ];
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
  const runs = isBackward ? [...row].sort((a, b) => b.left - a.left) : row;
  const text = textOf(runs, { y, size: size ?? 0 }, isBackward);
  const hasCells = runs.some(
    (run, at) => gapBetween(runs[at - 1] ?? run, run, isBackward ?? false) > CELL_GAP * run.size,
  );
  return {
    text: withAccents(
      text
        .replace(/ {2,}/g, " ")
        .replace(/\uFFFD+/g, "\uFFFD")
        .trim(),
    ),
    left: row.reduce((least, run) => Math.min(least, run.left), Infinity),
    right: row.reduce((most, run) => Math.max(most, run.right), -Infinity),
    ...{ y, size: Math.round(10 * (size ?? 0)) / 10, hasCells },
    font: font ?? "",
    isOneFont: row.every((run) => run.font === font || !/\p{L}/u.test(run.text)),
  };
}

/** A page's lines, in the order in which they are drawn: a sheet for each direction of its text, the fullest first. */
export function sheetsOf({ box, items }: PdfPage): Sheet[] {
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = box;
  const weightOf = ({ lines }: Sheet): number =>
    lines.reduce((sum, { text }) => sum + text.length, 0);
  return Array.from(
    groupBy(runsOf(items), ({ turns }) => turns),
    ([turns, runs]) => {
      const edges = [upright(x0, y0, turns)[1], upright(x1, y1, turns)[1]];
      const lines = splitAtGutters(withStacksInline(rowsOf(runs))).map(lineOf);
      return { top: Math.min(...edges), bottom: Math.max(...edges), lines };
    },
  ).sort((a, b) => weightOf(b) - weightOf(a));
}
