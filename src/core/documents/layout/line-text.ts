// The text of one line, with what leaves its baseline spelt so that it means the same, or else marked as unread.
import { UNREAD } from "../../ports/unread";
import { inSmallFigures, readsAlikeUnraised } from "../scripts";
import { combiningFormOf, UNSPACED } from "./characters";
import { isSameSize, largestOf, stretchOf, type Run } from "./shapes";

type Baseline = Pick<Run, "y" | "size">;
type Script = "sup" | "sub";

/** In shares of the font's size: the least gap between two words, and between two cells of a table. */
export const SPACE = 0.13;
export const CELL_GAP = 2;

const isWorded = ({ text }: Run): boolean => /[\p{L}\p{N}]/u.test(text);

export const enclosed = (text: string): string =>
  /^(?:[\d.]+|\p{L}\p{M}*|[∞\uFFFD]|\([^()]*\))$/u.test(text) ? text : `(${text})`;

export const gapBetween = (last: Run, run: Run, isBackward: boolean): number =>
  isBackward ? last.left - run.right : run.left - last.right;

function isApart(last: Run, run: Run, isBackward: boolean): boolean {
  const gap = gapBetween(last, run, isBackward) / run.size;
  if (UNSPACED.test(last.text.slice(-1)) && UNSPACED.test(run.text.charAt(0))) return gap > 0.8;
  return gap > (run.followsSpace && !isBackward ? SPACE / 2 : SPACE);
}

export function scriptOf(run: Run, { y, size }: Baseline): Script | null {
  if (run.size >= 0.9 * size) return null;
  return y - run.y > 0.2 * run.size ? "sup" : run.y - y > 0.1 * run.size ? "sub" : null;
}

/** Figures may be raised or lowered without being made smaller. */
function shiftOf(last: Run | undefined, run: Run, { y, size }: Baseline): Script | null {
  const isAttached =
    last && Math.abs(run.left - last.right) < SPACE * size && Math.abs(last.y - y) < 0.1 * size;
  if (!isAttached || !/^[−–-]?\d+$/.test(run.text) || Math.abs(run.y - y) < 0.14 * size)
    return null;
  return run.y < y ? "sup" : "sub";
}

/** The index and the power of what is `before` them. A plain number stays as people type it, as in CO2. */
export function scripted(sub: string, sup: string, before: string): string {
  const spelt = (script: Script, text: string): string =>
    inSmallFigures(script, text) ??
    (before === ""
      ? `${text} `
      : script === "sup"
        ? `^${enclosed(text)}`
        : `_${/^\w+$/.test(text) && !text.includes("_") ? text : enclosed(text)}`);
  const isTyped = sup === "" && /^\d+$/.test(sub) && /[\p{L})\]]$/u.test(before);
  const isMark = readsAlikeUnraised(sup) && /[^+−–∞-]/.test(sup);
  return (
    (sub === "" || isTyped ? sub : spelt("sub", sub)) +
    (sup === "" || isMark ? sup : spelt("sup", sup))
  );
}

/** One above the other, with no bar or base that says what that means. */
export const isStacked = (last: Run, run: Run): boolean =>
  run.left < last.right - 0.2 * run.size &&
  Math.abs(run.y - last.y) > 0.6 * Math.max(run.size, last.size) &&
  isSameSize(run.size, last.size);

/** Words that only share a baseline, and are no phrase. */
const areTwoLabels = (last: Run, run: Run): boolean =>
  run.left - last.right > 3 * CELL_GAP * run.size &&
  !run.isFixedWidth &&
  /^\p{L}{4}$/u.test(last.text.slice(-2) + run.text.slice(0, 2));

export function textOf(runs: readonly Run[], line: Baseline, isBackward = false): string {
  const parts: string[] = [];
  let baseline = line;
  for (let at = 0, run = runs[0]; run; run = runs[++at]) {
    const last = runs[at - 1];
    // Text recognition gives each word a size and a height of its own.
    const isWord =
      last &&
      !last.hangs &&
      gapBetween(last, run, isBackward) > 0.2 * baseline.size &&
      run.size > 0.8 * baseline.size &&
      /^\p{L}/u.test(run.text);
    const script = isWord ? null : (scriptOf(run, baseline) ?? shiftOf(last, run, baseline));
    const isOver = last && gapBetween(last, run, isBackward) < -SPACE * run.size;
    const accent = isOver && run.right <= last.right + 1 && combiningFormOf(run.text);
    const space = !accent && last && isApart(last, run, isBackward) ? " " : "";
    if (accent || !script) {
      const between = last && runs.length === 2 && areTwoLabels(last, run) ? " | " : space;
      const mark = !accent && last && isStacked(last, run) ? ` ${UNREAD} ` : between;
      parts.push(mark + (accent || run.text));
      // An index is raised or lowered from its own letter, which may have left the line too.
      if (!script && isWorded(run) && isSameSize(run.size, line.size)) baseline = run;
      continue;
    }
    const { size, y } = run;
    // An index of a power may come down to the line, but is smaller than the power.
    const isOwn = (one: Run): boolean =>
      scriptOf(one, baseline) === script ||
      (one.size < 0.9 * size && Math.abs(one.y - y) < 0.5 * size);
    const own = [run, ...stretchOf(runs, at + 1, 1, isOwn)];
    const other = stretchOf(
      runs,
      at + own.length,
      1,
      (one) => scriptOf(one, baseline) === (script === "sup" ? "sub" : "sup"),
    );
    const [sup = "", sub = ""] = (script === "sup" ? [own, other] : [other, own]).map((some) =>
      textOf(some, largestOf(some), isBackward).trim(),
    );
    // An index touches its letter. A small word after a space is a word.
    const isSetOff =
      other.length === 0 && space !== "" && !last?.hangs && /^\p{L}{3}/u.test(sup + sub);
    const before = isSetOff ? "" : (parts.at(-1)?.slice(-1) ?? "");
    // Two that belong to no letter are a binomial, a fraction whose bar was not found, or an isotope's numbers.
    const isLoose =
      other.length > 0 &&
      (/^[([]?$/.test(before) ||
        (/\d/.test(before) && /^\d+$/.test(sup + sub)) ||
        (space !== "" && !last?.hangs && run.left - (last?.right ?? 0) > 0.25 * baseline.size));
    const spelt = isLoose ? UNREAD : scripted(sub, sup, before);
    at += own.length + other.length - 1;
    // So that 2^n x does not read as 2^nx.
    const isOpen = /[\^_].*[^)]$/.test(spelt) && /^[\p{L}\d]/u.test(runs[at + 1]?.text ?? "");
    parts.push(
      (/^[\^_]/.test(spelt) || (other.length > 0 && !isLoose) ? "" : space) +
        spelt +
        (isOpen ? " " : ""),
    );
  }
  return parts.join("");
}
