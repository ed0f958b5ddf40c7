import { withLf } from "./line-ends";
import { findNodes, type MarkdownNode } from "./markdown";
import { noteNameOf } from "./names";
import {
  applySplices,
  blankOut,
  rangeOf,
  rangesOf,
  unionOf,
  withoutRanges,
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

const marksIn = (text: string, offset = 0): number[] =>
  Array.from(text.matchAll(/%%/g), ({ index }) => offset + index);

/** None for an odd number of marks. */
const inPairs = (marks: readonly number[]): Range[] =>
  marks.flatMap((start, place) =>
    marks.length % 2 === 0 && place % 2 === 0
      ? { start, end: (marks[place + 1] ?? start) + 2 }
      : [],
  );

/**
 * Whatever any fair reading hides. Marks pair in order through the note, with or without those that
 * look like a percentage, and one that is left over hides the rest. Those on one line pair among
 * themselves too, even if a backtick in a comment makes one look like code.
 */
function percentComments(text: string, prose: string): Range[] {
  const all = marksIn(prose);
  const comments = inPairs(all);
  let opening: number | null = null;
  for (const { 0: line, index: lineStart } of prose.matchAll(/[^\r\n]+/g)) {
    const marks = marksIn(line, lineStart);
    if (marks.length === 0) continue;
    const written = marksIn(text.slice(lineStart, lineStart + line.length), lineStart);
    for (const pair of inPairs(written[0] === marks[0] && marks.length % 2 ? written : marks))
      comments.push(pair);
    for (const [place, at] of marks.entries()) {
      const isPercentage =
        (marks.length - place) % 2 === 1 &&
        /\d%%(?![\p{L}\p{N}])/u.test(prose.slice(at - 1, at + 3));
      if (opening !== null) comments.push({ start: opening, end: at + 2 });
      opening = opening !== null || isPercentage ? null : at;
    }
  }
  const isOpen = opening !== null && all.length % 2 === 1;
  return isOpen ? [...comments, { start: opening ?? 0, end: prose.length }] : comments;
}

/** What a reader of the note may not be shown: its `%%` and HTML comments, in order. In doubt, it is hidden. */
export function hiddenIn(text: string): Range[] {
  if (!/%%|<!--/.test(text)) return [];
  const prose = withoutCode(text);
  const html = Array.from(prose.matchAll(/<!--[^]*?(?:-->|$)/g), rangeOf);
  return unionOf([...percentComments(text, prose), ...html]);
}

/** Call it before cutting a note, since half a comment cannot be told from prose. */
export const withoutComments = (text: string): string => withoutRanges(text, hiddenIn(text));

/** A name to set before other text, where a mark in it would open a comment. */
export const openingNoComment = (name: string): string => name.replace(/%(?=%)/g, "% ");

export const nameToShow = (path: string): string => openingNoComment(noteNameOf(path));

/** Lines of a note, as a review shows them. They may begin or end within a comment. */
export const visibleLinesOf = (note: string, lines: readonly string[]): string =>
  lines
    .join("\n")
    .split("\n\n")
    .map((run) => visiblePartOf(note, run, false))
    .join("\n\n");

/** A selection, less what it holds of the note's comments. One made within a comment was made on purpose. */
export function visiblePartOf(note: string, selection: string, isChosen = true): string {
  const [text, selected] = [withLf(note), withLf(selection)];
  const offset = text.indexOf(selected);
  if (offset === -1) return selected;
  const overlaps = hiddenIn(text)
    .map(({ start, end }) => ({ start: start - offset, end: end - offset }))
    .filter(({ start, end }) => end > 0 && start < selected.length);
  if (isChosen && overlaps.some(({ start, end }) => start <= 0 && end >= selected.length))
    return selected.replace(/%%|<!--|-->/g, "").trim();
  return withoutRanges(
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
  /** Whether an edit of a part of `text` has respelt a placeholder, or put words into an unclosed comment. */
  readonly isMangled: (part: string, edited: string) => boolean;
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
  const last = splices.at(-1);
  const isClosed = !last || /^(?:%%[^]*%%|<!--[^]*-->)$/.test(note.slice(last.start, last.end));
  const unclosed = isClosed ? "" : last.text;
  return {
    text: applySplices(note, splices),
    offsetOf: (offset) =>
      splices.reduce(
        (moved, { start, end, text }) =>
          start < offset ? moved + text.length - (Math.min(end, offset) - start) : moved,
        offset,
      ),
    isMangled(part, edited) {
      const own = (part.match(/%%\d+%%/g) ?? []).filter((mark) => comments.has(mark));
      const kept = own.filter((mark) => edited.includes(mark));
      const isRespelt = kept.length < own.length && hiddenIn(edited).length > kept.length;
      return isRespelt || (kept.includes(unclosed) && !edited.trimEnd().endsWith(unclosed));
    },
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
