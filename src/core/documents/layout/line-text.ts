// The text of one line, with what leaves its baseline spelt so that it means the same.
import { inSmallFigures, readsAlikeUnraised } from "../scripts";
import { combiningFormOf, UNSPACED } from "./characters";
import { isSameSize, type Run } from "./shapes";

type Baseline = Pick<Run, "y" | "size">;

/** In shares of the font's size: the least gap between two words, and between two cells of a table. */
export const SPACE = 0.13;
export const CELL_GAP = 2;
/** A fraction is further from its neighbour than an index is, and nearer than a cell of two lines. */
const FRACTION_GAP = { least: 0.08, most: 0.7 };
/** In runs. */
const LONGEST_TERM = 30;

const isWorded = ({ text }: Run): boolean => /[\p{L}\p{N}]/u.test(text);

const enclosed = (text: string): string =>
  /^(?:[\d.]+|\p{L}\p{M}*|\([^()]*\))$/u.test(text) ? text : `(${text})`;

const spanOf = (runs: readonly Run[]): Pick<Run, "left" | "right"> => ({
  left: runs.reduce((least, { left }) => Math.min(least, left), Infinity),
  right: runs.reduce((most, { right }) => Math.max(most, right), -Infinity),
});

function leading(runs: readonly Run[], holds: (run: Run) => boolean): Run[] {
  const end = runs.findIndex((run) => !holds(run));
  return runs.slice(0, end < 0 ? undefined : end);
}

/** The limits of a sum are centred too, and so are the parts of a tall bracket. */
const isTerm = (runs: readonly Run[]): boolean =>
  runs.some(isWorded) && !runs.some(({ text }) => /[=∑∏∫⋃⋂\uFFFD]/.test(text));

/** The fraction whose denominator begins the `later` runs, and how many it takes from each side. */
function fractionBetween(
  earlier: readonly Run[],
  later: readonly Run[],
): Readonly<{ run: Run; above: number; below: number }> | null {
  const [first] = later;
  if (!first) return null;
  const over = leading([...earlier].reverse(), ({ y }) => y < first.y - 0.8 * first.size).reverse();
  const under = leading(later, ({ y }) => y > first.y - 0.45 * first.size);
  const [top, upper, lower] = [over[0], spanOf(over), spanOf(under)];
  const offCentre = Math.abs(upper.left + upper.right - lower.left - lower.right) / 2;
  if (!top || offCentre > 0.15 * first.size || ![over, under].every(isTerm)) return null;
  const { left, right } = spanOf([...over, ...under]);
  const before = earlier.at(-over.length - 1);
  const beside = before ?? later[under.length];
  if (!beside || beside.y < top.y || beside.y > first.y) return null;
  const gap = (before ? left - before.right : beside.left - right) / beside.size;
  if (gap < FRACTION_GAP.least || (gap > FRACTION_GAP.most && !before?.text.endsWith("=")))
    return null;
  const text = ` ${enclosed(textOf(over, top))}/${enclosed(textOf(under, first))} `;
  return { run: { ...beside, text, left, right }, above: over.length, below: under.length };
}

/** A term that is centred above another becomes one run, such as `n/(n − k)`. */
export function withFractions(drawn: readonly Run[]): Run[] {
  const row: Run[] = [];
  for (let at = 0, run = drawn[0]; run; run = drawn[++at]) {
    const fraction =
      run.left < (row.at(-1)?.right ?? -Infinity) &&
      fractionBetween(row.slice(-LONGEST_TERM), drawn.slice(at, at + LONGEST_TERM));
    if (fraction) {
      row.length -= fraction.above;
      at += fraction.below - 1;
    }
    row.push(fraction ? fraction.run : run);
  }
  return row;
}

export const gapBetween = (last: Run, run: Run, isBackward: boolean): number =>
  isBackward ? last.left - run.right : run.left - last.right;

function isApart(last: Run, run: Run, isBackward: boolean): boolean {
  const gap = gapBetween(last, run, isBackward) / run.size;
  if (UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(run.text.charAt(0))) return gap > 0.8;
  const isBeneath = run.y - last.y > run.size;
  return isBeneath || gap > (run.followsSpace && !isBackward ? SPACE / 2 : SPACE);
}

function scriptOf(run: Run, { y, size }: Baseline): "sup" | "sub" | null {
  if (run.size >= 0.9 * size) return null;
  return y - run.y > 0.2 * run.size ? "sup" : run.y - y > 0.1 * run.size ? "sub" : null;
}

/** A plain index stays as people type it, as in CO2, unless it would join a number. */
function scripted(script: "sup" | "sub", text: string, before: string): string {
  if (script === "sub" && !/[+−=]/.test(text) && !/\d/.test(before)) return text;
  if (readsAlikeUnraised(text) && /[^+−–-]/.test(text)) return text;
  const sign = script === "sup" ? "^" : "_";
  return inSmallFigures(script, text) ?? (before === "" ? `${text} ` : sign + enclosed(text));
}

export function textOf(runs: readonly Run[], line: Baseline, isBackward = false): string {
  const parts: string[] = [];
  let baseline = line;
  for (let at = 0, run = runs[0]; run; run = runs[++at]) {
    const [last, script] = [runs[at - 1], scriptOf(run, baseline)];
    const isOver = last && gapBetween(last, run, isBackward) < -SPACE * run.size;
    const accent = isOver && run.right <= last.right + 1 && combiningFormOf(run.text);
    const space = !accent && last && isApart(last, run, isBackward) ? " " : "";
    if (accent || !script) {
      parts.push(space + (accent || run.text));
      // An index is raised or lowered from its own letter, which may have left the line too.
      if (!script && isWorded(run) && isSameSize(run.size, line.size)) baseline = run;
      continue;
    }
    const own = leading(
      runs.slice(at, at + LONGEST_TERM),
      (one) => scriptOf(one, baseline) === script,
    );
    const [before, text] = [parts.at(-1)?.slice(-1) ?? "", textOf(own, run, isBackward).trim()];
    const spelt = scripted(script, text, before);
    at += own.length - 1;
    // So that 2^n x does not read as 2^nx.
    const isOpen = /^[\^_].*[^)]$/.test(spelt) && /^[\p{L}\d]/u.test(runs[at + 1]?.text ?? "");
    parts.push(space + spelt + (isOpen ? " " : ""));
  }
  return parts.join("");
}
