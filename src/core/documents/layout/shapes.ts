/** Text on one baseline, in points. `y` grows downward. */
interface Placed {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
  /** Tells the fonts of one document apart, and says nothing else. */
  readonly font: string;
}

/** A sign that `hangs`, as TeX's sums, roots and tall brackets do, has its top at `y`. */
export type Run = Placed &
  Readonly<{ followsSpace: boolean; hangs: boolean; isFixedWidth: boolean }>;

export type Extent = Pick<Placed, "left" | "right">;

/** A straight line that is drawn across or down. */
export type Stroke = Extent & Readonly<{ top: number; bottom: number }>;

/**
 * `size` and `font` are those of most of its text. It `hasCells` where it has a gap far wider than a space,
 * and `isTyped` where its letters are of one width.
 */
export type Line = Placed &
  Readonly<{ hasCells: boolean; isTableRow: boolean; isOneFont: boolean; isTyped: boolean }>;

/** The lines of a page that run in one direction, and the page's edges as they lie for those. */
export type Sheet = Readonly<{ top: number; bottom: number; lines: readonly Line[] }>;

/** How most of a document's text is set. `leading` is the distance between baselines, as a share of the size. */
export type BodyStyle = Readonly<{ size: number; font: string; leading: number; isTyped: boolean }>;

/** The trait that weighs most among some things. The first wins a tie. */
export function commonest<Thing, Trait>(
  things: Iterable<Thing>,
  traitOf: (thing: Thing) => Trait,
  weightOf: (thing: Thing) => number = () => 1,
): Trait | undefined {
  const weights = new Map<Trait, number>();
  for (const thing of things) {
    const trait = traitOf(thing);
    weights.set(trait, (weights.get(trait) ?? 0) + weightOf(thing));
  }
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const spanOf = (spans: readonly Extent[]): Extent => ({
  left: spans.reduce((least, { left }) => Math.min(least, left), Infinity),
  right: spans.reduce((most, { right }) => Math.max(most, right), -Infinity),
});

export const isUpright = ({ left, right, top, bottom }: Stroke): boolean =>
  bottom - top > right - left;

/** The baseline and size of the first of the largest runs. */
export const largestOf = (runs: readonly Run[]): Pick<Run, "y" | "size"> =>
  runs.reduce((most, run) => (run.size > 1.05 * most.size ? run : most), { y: 0, size: 0 });

export const middleOf = ({ left, right }: Extent): number => (left + right) / 2;

export const overlaps = (a: Extent, b: Extent): boolean => a.left < b.right && b.left < a.right;

/** In runs: the most that a numerator, an index or the like may have. */
export const LONGEST_TERM = 60;

/** The runs from `start` on, forward or backward, for as long as `holds` does. In the order of drawing. */
export function stretchOf(
  runs: readonly Run[],
  start: number,
  step: 1 | -1,
  holds: (run: Run) => boolean,
): Run[] {
  const found: Run[] = [];
  for (let run = runs[start]; run && found.length < LONGEST_TERM && holds(run);)
    run = runs[start + step * found.push(run)];
  return step > 0 ? found : found.reverse();
}

export const isSameSize = (a: number, b: number): boolean =>
  Math.abs(a - b) <= 0.07 * Math.max(a, b);

/** With so many typed lines to each long one in print, a document's prose is typed too. */
const TYPESCRIPT = { lines: 20, length: 30 };

export function bodyStyleOf(lines: readonly Line[]): BodyStyle {
  const lengthOf = ({ text }: Line): number => text.length;
  const size = commonest(lines, (line) => line.size, lengthOf) ?? 10;
  const body = lines.filter((line) => line.size === size);
  // Within a sentence, since single lines may outnumber those of paragraphs.
  const steps = body
    .flatMap((line, at) => {
      const last = body[at - 1];
      return last && /[\p{L},，-]$/u.test(last.text)
        ? Math.round((20 * (line.y - last.y)) / size) / 20
        : [];
    })
    .filter((step) => step > 0.8 && step < 3);
  const font = commonest(body, (line) => line.font, lengthOf) ?? "";
  const printed = lines.filter((line) => !line.isTyped && lengthOf(line) > TYPESCRIPT.length);
  const isTyped = lines.filter((line) => line.isTyped).length >= TYPESCRIPT.lines * printed.length;
  return { size, font, leading: commonest(steps, (step) => step) ?? 1.2, isTyped };
}
