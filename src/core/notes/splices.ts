export type Range = Readonly<{ start: number; end: number }>;

/** Text to put in place of a range. */
export type Splice = Range & Readonly<{ text: string }>;

/** Says what to change in a text. */
export type Splicer = (text: string) => Splice[];

/** The ranges must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const sorted = [...splices].sort((a, b) => a.start - b.start);
  const pieces = sorted.map(
    (splice, index) => text.slice(sorted[index - 1]?.end ?? 0, splice.start) + splice.text,
  );
  return pieces.join("") + text.slice(sorted.at(-1)?.end);
}

export const insert = (at: number, text: string): Splice => ({ start: at, end: at, text });

export function withoutRanges(text: string, ranges: readonly Range[]): string {
  const cuts = ranges.map((range) => ({ ...range, text: "" }));
  return applySplices(text, cuts);
}

export const shifted = <R extends Range>(ranges: readonly R[], offset: number): R[] =>
  ranges.map((range) => ({ ...range, start: range.start + offset, end: range.end + offset }));

export const rangeOf = ({ index, 0: text }: RegExpExecArray): Range => ({
  start: index,
  end: index + text.length,
});

/** Tells which of a text's offsets lie within the ranges. */
export function coverOf(text: string, ranges: readonly Range[]): (offset: number) => boolean {
  const covered = new Uint8Array(text.length);
  for (const { start, end } of ranges) covered.fill(1, start, end);
  return (offset) => covered[offset] === 1;
}

/** From the start of the first to the end of the last. */
export const spanOf = (ranges: readonly Range[]): Range => ({
  start: ranges[0]?.start ?? 0,
  end: ranges.at(-1)?.end ?? 0,
});

export const rangesOf = (nodes: readonly Readonly<{ from: number; to: number }>[]): Range[] =>
  nodes.map(({ from, to }) => ({ start: from, end: to }));

/** Fills what `blankOut` hides. */
export const BLANK = "\0";

/** The text with the ranges hidden from any pattern. Offsets and lines stay, and ranges may overlap. */
export function blankOut(text: string, ranges: readonly Range[]): string {
  let [blanked, copied] = ["", 0];
  for (const { start, end } of [...ranges].sort((a, b) => a.start - b.start)) {
    if (end <= copied) continue;
    const from = Math.max(start, copied);
    const hidden = text.slice(from, end).replace(/[^\r\n]+/g, (line) => BLANK.repeat(line.length));
    blanked += text.slice(copied, from) + hidden;
    copied = end;
  }
  return blanked + text.slice(copied);
}

/** The same cover, in order, with ranges that overlap joined. */
export function unionOf(ranges: readonly Range[]): Range[] {
  const joined: Range[] = [];
  for (const { start, end } of [...ranges].sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || start >= last.end) joined.push({ start, end });
    else if (end > last.end) joined[joined.length - 1] = { start: last.start, end };
  }
  return joined;
}
