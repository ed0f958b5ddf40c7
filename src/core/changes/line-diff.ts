import { diffArrays } from "diff";
import type { FileEdit } from "../ports/vault";

/** A text as lines. Line ends and the BOM are kept apart, so that they never count as a difference. */
export interface Lines {
  readonly bom: string;
  readonly lines: readonly string[];
  /** Each line's own ending. The last may be empty. */
  readonly endings: readonly string[];
}

/** Lines `start` up to `end` of the older text give way to `lines`, found at `newStart` in the newer. */
export type Hunk = Readonly<{
  start: number;
  end: number;
  newStart: number;
  lines: readonly string[];
}>;

/** Diffing is quadratic in the number of changed lines. Past this many, they count as one hunk. */
const MAX_CHANGED_LINES = 2_000;

export function splitLines(text: string): Lines {
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const parts = text.slice(bom.length).split(/(\r\n?|\n)/);
  if (parts.at(-1) === "") parts.pop();
  else parts.push("");
  return {
    bom,
    lines: parts.filter((_, index) => index % 2 === 0),
    endings: parts.filter((_, index) => index % 2 === 1),
  };
}

export function diffLines(older: readonly string[], newer: readonly string[]): Hunk[] {
  const shortest = Math.min(older.length, newer.length);
  let head = 0;
  while (head < shortest && older[head] === newer[head]) head++;
  let tail = 0;
  while (tail < shortest - head && older.at(-1 - tail) === newer.at(-1 - tail)) tail++;
  const removed = older.slice(head, older.length - tail);
  const added = newer.slice(head, newer.length - tail);

  const parts = diffArrays(removed, added, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: head, end: head + removed.length, newStart: head, lines: added }];

  const hunks: Hunk[] = [];
  let [position, newPosition] = [head, head];
  for (const part of parts) {
    const [start, newStart] = [position, newPosition];
    if (!part.added) position += part.count;
    if (!part.removed) newPosition += part.count;
    if (!part.added && !part.removed) continue;
    const opening = (hunks.at(-1)?.end === start ? hunks.pop() : undefined) ?? { start, newStart };
    hunks.push({ ...opening, end: position, lines: newer.slice(opening.newStart, newPosition) });
  }
  return hunks;
}

/** Without their ends. An absent file has none. */
export const bareLinesOf = (text: string | null): readonly string[] => splitLines(text ?? "").lines;

export function countChangedLines(
  edits: readonly FileEdit[],
): Record<"linesAdded" | "linesRemoved", number> {
  const hunks = edits.flatMap(({ before, after }) =>
    diffLines(bareLinesOf(before), bareLinesOf(after)),
  );
  return {
    linesAdded: hunks.reduce((sum, hunk) => sum + hunk.lines.length, 0),
    linesRemoved: hunks.reduce((sum, hunk) => sum + hunk.end - hunk.start, 0),
  };
}
