import type { FileEdit } from "../ports/vault";
import { diffLines, splitLines } from "./line-diff";

/** One passage of a change, to be shown and, in a review, accepted or not. */
export interface ReviewHunk {
  /** The nearest heading above, without its marks. */
  readonly heading: string;
  /** Counted from 1, in the text before the change. */
  readonly line: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
  /** The passage loses most of its text. */
  readonly shrinks: boolean;
}

/** Text shrinks when less than this share of it is left... */
const SHRINK_SHARE = 0.5;
/** ...and at least this much is gone: a short sentence, in bytes so that Chinese weighs alike. */
const SHRINK_BYTES = 60;

const bytesOf = (lines: readonly string[]): number =>
  new TextEncoder().encode(lines.join("").replace(/\s+/g, " ")).length;

const isShrinking = (before: number, after: number): boolean =>
  after < before * SHRINK_SHARE && before - after >= SHRINK_BYTES;

/** A hunk also shrinks when it takes from a section that, over all its hunks, loses most of its text. */
export function hunksOf({ before, after }: FileEdit): ReviewHunk[] {
  const { lines } = splitLines(before ?? "");
  let section = { heading: "", before: 0, lost: 0 };
  const sections = lines.map((line) => {
    const heading = /^#{1,6} (.*)/.exec(line)?.[1];
    if (heading === undefined) section.before += bytesOf([line]);
    else section = { heading, before: 0, lost: 0 };
    return section;
  });

  const hunks = diffLines(lines, splitLines(after ?? "").lines).map(
    ({ start, end, lines: added }) => {
      const removed = lines.slice(start, end);
      const home = sections[end > start ? start : start - 1] ?? { heading: "", before: 0, lost: 0 };
      home.lost += bytesOf(removed) - bytesOf(added);
      return { home, line: start + 1, removed, added };
    },
  );
  return hunks.map(({ home, ...hunk }) => {
    const [was, is] = [bytesOf(hunk.removed), bytesOf(hunk.added)];
    const drainsSection = is < was && isShrinking(home.before, home.before - home.lost);
    return { ...hunk, heading: home.heading, shrinks: drainsSection || isShrinking(was, is) };
  });
}

/** The edit with only some of its hunks, by their positions in `hunksOf`. Other lines keep their bytes. */
export function withHunks(edit: FileEdit, accepted: ReadonlySet<number>): FileEdit {
  const [before, after] = [splitLines(edit.before ?? ""), splitLines(edit.after ?? "")];
  const all = diffLines(before.lines, after.lines);
  const hunks = all.filter((_, position) => accepted.has(position));
  if (hunks.length === all.length) return edit;
  if (hunks.length === 0) return { ...edit, after: edit.before };

  const newline = before.endings.includes("\r\n") ? "\r\n" : "\n";
  const kept = (start: number, end?: number): string[] =>
    before.lines
      .slice(start, end)
      .map((line, index) => line + (before.endings[start + index] || newline));
  const pieces = hunks.flatMap((hunk, index) => [
    ...kept(hunks[index - 1]?.end ?? 0, hunk.start),
    ...hunk.lines.map((line) => line + newline),
  ]);
  const text = before.bom + [...pieces, ...kept(hunks.at(-1)?.end ?? 0)].join("");
  return { ...edit, after: before.endings.at(-1) === "" ? text.replace(/\r?\n$/, "") : text };
}
