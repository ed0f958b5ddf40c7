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

export const shifted = <R extends Range>(ranges: readonly R[], offset: number): R[] =>
  ranges.map((range) => ({ ...range, start: range.start + offset, end: range.end + offset }));

export const rangeOf = ({ index, 0: text }: RegExpExecArray): Range => ({
  start: index,
  end: index + text.length,
});

/** Tells which of a text's offsets lie within the nodes. */
export function coverOf(
  text: string,
  nodes: readonly Readonly<{ from: number; to: number }>[],
): (offset: number) => boolean {
  const covered = new Uint8Array(text.length);
  for (const { from, to } of nodes) covered.fill(1, from, to);
  return (offset) => covered[offset] === 1;
}
