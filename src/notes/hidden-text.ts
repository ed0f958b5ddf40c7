import { withLf } from "./line-ends";
import { findNodes, type MarkdownNode } from "./markdown";
import {
  applySplices,
  blankOut,
  rangeOf,
  rangesOf,
  unionOf,
  type Range,
  type Splice,
} from "./splices";

/** The Admonition plugin renders what its fences hold, comments included. */
const ADMONITION = /^(?:`{3,}|~{3,})\s*ad-/;

/** Indentation does not count, since a piece of a list looks like indented code. */
function withoutCode(text: string): string {
  const isCode = ({ from }: MarkdownNode): boolean => !ADMONITION.test(text.slice(from, from + 20));
  const code = findNodes(text, ["FencedCode", "InlineCode", "MathBlock"]).filter(isCode);
  return blankOut(text, rangesOf(code));
}

/** Marks pair in order, and a last one hides the rest. Those on one line pair among themselves too. */
function percentComments(prose: string): Range[] {
  const comments: Range[] = [];
  let opening: number | null = null;
  for (const { 0: line, index: lineStart } of prose.matchAll(/[^\r\n]+/g)) {
    const marks = Array.from(line.matchAll(/%%/g), ({ index }) => lineStart + index);
    for (const [place, at] of marks.entries()) {
      const pairsOnLine = (marks.length - place) % 2 === 0;
      if (pairsOnLine && marks.length % 2 === 0)
        comments.push({ start: at, end: (marks[place + 1] ?? at) + 2 });
      const isPercentage =
        !pairsOnLine && /\d%%(?![\p{L}\p{N}])/u.test(prose.slice(at - 1, at + 3));
      if (opening !== null) comments.push({ start: opening, end: at + 2 });
      opening = opening !== null || isPercentage ? null : at;
    }
  }
  return opening === null ? comments : [...comments, { start: opening, end: prose.length }];
}

/** What a reader of the note may not be shown: its `%%` and HTML comments, in order. In doubt, it is hidden. */
export function hiddenIn(text: string): Range[] {
  if (!/%%|<!--/.test(text)) return [];
  const prose = withoutCode(text);
  const html = Array.from(prose.matchAll(/<!--[^]*?(?:-->|$)/g), rangeOf);
  return unionOf([...percentComments(prose), ...html]);
}

const without = (text: string, ranges: readonly Range[]): string =>
  applySplices(
    text,
    ranges.map((range) => ({ ...range, text: "" })),
  );

/** Call it before cutting a note, since half a comment cannot be told from prose. */
export const withoutComments = (text: string): string => without(text, hiddenIn(text));

/** A selection, less what it holds of the note's comments. One made within a comment was made on purpose. */
export function visiblePartOf(note: string, selection: string): string {
  const [text, selected] = [withLf(note), withLf(selection)];
  const offset = text.indexOf(selected);
  if (offset === -1) return selected;
  const overlaps = hiddenIn(text)
    .map(({ start, end }) => ({ start: start - offset, end: end - offset }))
    .filter(({ start, end }) => end > 0 && start < selected.length);
  if (overlaps.some(({ start, end }) => start <= 0 && end >= selected.length))
    return selected.replace(/%%|<!--|-->/g, "").trim();
  return without(
    selected,
    overlaps.map(({ start, end }) => ({ start: Math.max(0, start), end })),
  );
}

/** How a placeholder begins. Its closing mark is left out, since the next may begin with that. */
const NUMBERED = /%%\d+/g;

/** A note with a number in place of each comment. */
export interface CoveredNote {
  readonly text: string;
  /** Where an offset of the note lies in `text`. */
  readonly offsetOf: (offset: number) => number;
  /** Puts the comments back, byte for byte, wherever their placeholders now stand. */
  readonly restore: (edited: string) => string;
}

/** For a note that a model edits. What lies before `from` stays as it is. */
export function withPlaceholders(note: string, from: number): CoveredNote {
  const taken = new Set(note.match(NUMBERED));
  const comments = new Map<string, string>();
  let count = 0;
  const splices = hiddenIn(note.slice(from)).map((range) => {
    const [start, end] = [from + range.start, from + range.end];
    while (taken.has(`%%${++count}`));
    const text = `%%${count}%%`;
    comments.set(text, note.slice(start, end));
    return { start, end, text };
  });
  return {
    text: applySplices(note, splices),
    offsetOf: (offset) =>
      splices.reduce(
        (moved, { start, end, text }) =>
          start < offset ? moved + text.length - (Math.min(end, offset) - start) : moved,
        offset,
      ),
    restore(edited) {
      const found: Splice[] = [];
      for (const { 0: opening, index: start } of edited.matchAll(NUMBERED)) {
        const end = start + opening.length + 2;
        const text = comments.get(edited.slice(start, end));
        if (text !== undefined && start >= (found.at(-1)?.end ?? 0))
          found.push({ start, end, text });
      }
      return applySplices(edited, found);
    },
  };
}
