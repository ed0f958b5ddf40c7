// What a short line says that is drawn among the words: a fraction, a root, an overline or an underscore.
import type { Steps } from "../../ports/pacer";
import { UNREAD } from "../../ports/unread";
import { enclosed } from "./line-text";
import {
  isUpright,
  middleOf,
  spanOf,
  stretchOf,
  type Run,
  type Extent,
  type Stroke,
} from "./shapes";
import { termOf } from "./tall-signs";

type Bar = Extent & Readonly<{ y: number }>;
/** So many words from `start` on become `run`. */
type Reading = Readonly<{ start: number; count: number; run: Run }>;

/** In shares of the font's size: how far a fraction's bar is above the baseline, and how far its terms reach. */
const AXIS = 0.27;
const TALLEST_TERM = 2.6;
/** The widest fraction of words that has nothing beside it. */
const WIDEST_LONE = 15;

const sizeOf = (runs: readonly Run[]): number => Math.max(...runs.map(({ size }) => size));

const isWithin = (bar: Bar, { left, right, y, size }: Run): boolean =>
  left > bar.left - 0.2 * size &&
  right < bar.right + 0.2 * size &&
  Math.abs(y - bar.y) < TALLEST_TERM * size;

/** By how much the bar is longer than the runs, in shares of their size. */
function slackOf(bar: Bar, runs: readonly Run[]): number {
  const { left, right } = spanOf(runs);
  return (Math.abs(left - bar.left) + Math.abs(right - bar.right)) / sizeOf(runs);
}

function fractionAt(
  words: readonly Run[],
  start: number,
  under: readonly Run[],
  bar: Bar,
): Reading | null {
  const over = stretchOf(words, start - 1, -1, (run) => run.y < bar.y && isWithin(bar, run));
  const [first] = over;
  if (!first) return null;
  const size = sizeOf([...over, ...under]);
  const isCentred = (term: readonly Run[]): boolean =>
    Math.abs(middleOf(spanOf(term)) - middleOf(bar)) < 0.3 * size;
  if (![over, under].every(isCentred) || slackOf(bar, [...over, ...under]) > 0.9) return null;
  // The border of a table, with a row above it and a row or caption beneath.
  const hasCells = (term: readonly Run[]): boolean =>
    term.some(({ left }, at) => left - (term[at - 1]?.right ?? left) > 1.1 * size);
  if ([over, under].some(hasCells)) return null;
  const next = words[start + under.length];
  const beside = [words[start - over.length - 1], next].find(
    (run) => run && !run.hangs && Math.abs(run.y - AXIS * run.size - bar.y) < 0.15 * run.size,
  );
  const terms = [over, under].map(termOf);
  // A heading that is underlined, or the edge of a box, with a line beneath it.
  const isRule =
    bar.right - bar.left > WIDEST_LONE * size || over.some(({ y }) => bar.y - y < 0.35 * size);
  const isInLine = beside && Math.max(bar.left - beside.right, beside.left - bar.right) < size;
  if (!isInLine && isRule && /\p{L}{4}/u.test(terms.join(" "))) return null;
  const { y, size: own } = beside ?? { y: bar.y + AXIS * size, size };
  const isFactor =
    next &&
    Math.abs(next.left - bar.right) < 0.38 * own &&
    /^[\p{L}\p{N}([√∑∏∫]/u.test(next.text) &&
    !next.followsSpace;
  const fraction = terms.map(enclosed).join("/");
  const text = isFactor ? ` (${fraction})` : ` ${fraction}`;
  const run = { ...first, left: bar.left, right: bar.right, text, y, size: own, hangs: false };
  return { start: start - over.length, count: over.length + under.length, run };
}

function coveredAt(
  words: readonly Run[],
  start: number,
  under: readonly Run[],
  bar: Bar,
): Reading | null {
  const [sign, size] = [words[start - 1], sizeOf(under)];
  const base = under.find((run) => run.size === size && !run.hangs);
  if (!base) return null;
  const isRoot = sign?.text === "√" && Math.abs(sign.right - bar.left) < 0.3 * size;
  const height = (base.y - bar.y) / size;
  const isOverline =
    height > 0.45 &&
    height < 0.98 &&
    slackOf(bar, under) < 0.25 &&
    bar.right - bar.left < 8 * size &&
    !under.some(({ text }) => /\p{L}{4}/u.test(text));
  if (!isRoot && !isOverline) return null;
  const [term, run] = [termOf(under), { ...base, left: bar.left, right: bar.right }];
  if (!isRoot) {
    const text = /^.$/u.test(term) ? `${term}\u0304` : `‾(${term})`;
    return { start, count: under.length, run: { ...run, text } };
  }
  // The 3 of a cube root would read as a power of what stands before it.
  const index = stretchOf(
    words,
    start - 2,
    -1,
    (one) =>
      one.size < 0.8 * size &&
      one.right > sign.left + 0.2 * size &&
      one.right < sign.right &&
      Math.abs(one.y - base.y) < 2 * size,
  );
  const root = index.length === 0 ? "√" : ({ 3: "∛", 4: "∜" }[termOf(index)] ?? UNREAD);
  const isClosed = /^[\p{L}\p{N}]/u.test(words[start + under.length]?.text ?? "");
  const text = root + (isClosed ? `(${term})` : enclosed(term));
  return {
    start: start - 1 - index.length,
    count: under.length + 1 + index.length,
    run: { ...run, text, left: sign.left },
  };
}

/** TeX draws an underscore as a line. */
function underscoreAt(words: readonly Run[], bar: Bar): Reading | null {
  const at = words.findIndex(
    ({ right, y, size }) =>
      Math.abs(bar.left - right) < 0.15 * size && Math.abs(bar.y - y) < 0.1 * size,
  );
  const [word, next] = [words[at], words[at + 1]];
  if (
    !word ||
    bar.right - bar.left > 0.7 * word.size ||
    (next && next.y === word.y && next.left < middleOf(bar))
  )
    return null;
  return { start: at, count: 1, run: { ...word, text: `${word.text}_`, right: bar.right } };
}

function readingOf(words: readonly Run[], bar: Bar): Reading | null {
  // A root's sign hangs from its own bar, which lies beneath this one.
  const isUnder = (run: Run): boolean => run.y > bar.y && isWithin(bar, run);
  for (let start = 0; start < words.length; start++) {
    const under = stretchOf(words, start, 1, isUnder);
    if (under.length === 0) continue;
    const reading = fractionAt(words, start, under, bar) ?? coveredAt(words, start, under, bar);
    if (reading) return reading;
    start += under.length;
  }
  return underscoreAt(words, bar);
}

/** Each bar becomes one run with its terms, such as `n/(n − k)` or `√(x + 1)`. The shortest come first, since they lie within the others. */
export function* withBars(drawn: readonly Run[], strokes: readonly Stroke[]): Steps<Run[]> {
  const words = [...drawn];
  const bars = strokes
    .filter((stroke) => !isUpright(stroke))
    .map(({ left, right, top, bottom }) => ({ left, right, y: (top + bottom) / 2 }))
    .sort((a, b) => a.right - a.left - (b.right - b.left));
  for (const bar of bars) {
    yield 0;
    const reading = readingOf(words, bar);
    if (reading) words.splice(reading.start, reading.count, reading.run);
  }
  return words;
}
