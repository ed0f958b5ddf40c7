import { blocksOf, isDefinition, runsOf, type Block } from "../notes/blocks";
import { bodyStartOf } from "../notes/frontmatter";
import { hiddenIn } from "../notes/hidden-text";
import { withLf } from "../notes/line-ends";
import { sentencesOf } from "../notes/sentences";
import { BLANK, blankOut, shifted, spanOf, type Range } from "../notes/splices";
import { verificationSections } from "../notes/verification-section";

/** About a paragraph of a note: what a search finds, and what a citation points at. */
export interface NotePassage {
  readonly path: string;
  /** The nearest heading above, as it is written. */
  readonly heading: string | null;
  /** Null in a note. */
  readonly page: number | null;
  /** Counted from 1. */
  readonly line: number;
  /** Offsets into the note as it is saved. */
  readonly start: number;
  readonly end: number;
  /** The Markdown between them, with LF line ends and without comments. */
  readonly text: string;
}

/** In characters. A shorter passage takes in what follows it, as far as `LONG`. */
const SHORT = 300;
/** Longer prose is split at sentences, and a longer list at items. */
const LONG = 1500;
/** A formula, code block or table is kept whole, and with its lead-in, as far as this. */
const LONGEST = 4000;

/** What is not split. One that `leans` makes little sense without the text before it. */
type Piece = Range & Readonly<{ line: number; leans: boolean }>;

const lengthOf = ({ start, end }: Range): number => end - start;
const visible = (blanked: string): string => withLf(blanked.replaceAll(BLANK, ""));
const saysAnything = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
const isLiteral = ({ kind }: Block): boolean => ["code", "math", "table-head"].includes(kind);

/** The note with all that is no part of its text blanked out. */
function shownOf(note: string): string {
  const bodyStart = bodyStartOf(note);
  const comments = shifted(hiddenIn(note.slice(bodyStart)), bodyStart);
  return blankOut(note, [...comments, ...verificationSections(note)]);
}

/** Consecutive ranges, joined into stretches of about equal length. */
function evenly<Part extends Range>(parts: readonly Part[]): Part[] {
  const whole = lengthOf(spanOf(parts));
  const aim = whole / Math.ceil(whole / LONG);
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (!last || lengthOf(last) >= aim || part.end - last.start > LONG) joined.push(part);
    else joined[joined.length - 1] = { ...last, end: part.end };
  }
  return joined;
}

function splitBlock(shown: string, block: Block): Piece[] {
  const { start, end } = block;
  if (end - start <= (isLiteral(block) ? LONGEST : LONG))
    return [{ start, end, line: block.line, leans: false }];
  const text = shown.slice(start, end);
  const parts = isLiteral(block)
    ? Array.from(text.matchAll(/[^\r\n]+/g)).flatMap(({ 0: line, index }) =>
        line.length > LONG ? sentencesOf(line, index) : { text: line, start: index },
      )
    : sentencesOf(text);
  let [line, counted] = [block.line, 0];
  return evenly(parts.map((part) => ({ ...part, end: part.start + part.text.length }))).map(
    (part) => {
      line += text.slice(counted, part.start).match(/\r\n?|\n/g)?.length ?? 0;
      counted = part.start;
      return { start: start + part.start, end: start + part.end, line, leans: false };
    },
  );
}

/** One paragraph, list, table, quote, formula or code block. */
function piecesOf(shown: string, blocks: readonly [Block, ...Block[]]): Piece[] {
  const [first] = blocks;
  const whole = spanOf(blocks);
  const leans = isLiteral(first) || first.kind === "item";
  if (lengthOf(whole) <= (isLiteral(first) ? LONGEST : LONG))
    return [{ ...whole, line: first.line, leans }];
  return evenly(blocks.flatMap((block) => splitBlock(shown, block))).map((piece, place) =>
    place === 0 ? { ...piece, leans } : piece,
  );
}

function joinPieces(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    const isShort = last && Math.min(lengthOf(last), 3 * lengthOf(piece)) < SHORT;
    const room = piece.leans ? Math.min(LONGEST, lengthOf(piece) + LONG) : isShort ? LONG : 0;
    if (last && piece.end - last.start <= room)
      joined[joined.length - 1] = { ...last, end: piece.end };
    else joined.push(piece);
  }
  return joined;
}

/** A note's headings, and its passages in order. */
export function outlineOf(
  path: string,
  noteText: string,
): { headings: string[]; passages: NotePassage[] } {
  const shown = shownOf(noteText);
  const headings: string[] = [];
  const passages: NotePassage[] = [];
  let heading: string | null = null;
  let blocks: Block[] = [];
  const endStretch = (): void => {
    const pieces = runsOf(blocks, ({ top }) => top).flatMap((run) => piecesOf(shown, run));
    for (const { start, end, line } of joinPieces(pieces)) {
      const text = visible(shown.slice(start, end))
        .replace(/^\s*\n/, "")
        .trimEnd();
      if (saysAnything(text)) passages.push({ path, heading, page: null, line, start, end, text });
    }
    blocks = [];
  };
  for (const block of blocksOf(noteText)) {
    const source = shown.slice(block.start, block.end);
    if (block.heading || isDefinition(block) || ["properties", "rule"].includes(block.kind)) {
      endStretch();
      if (!block.heading || !saysAnything(source)) continue;
      heading = source.includes(BLANK) ? titleIn(visible(source)) : block.heading.title;
      headings.push(heading);
    } else if (/[^\s\0]/.test(source)) blocks.push(block);
  }
  endStretch();
  return { headings, passages };
}

const titleIn = (heading: string): string =>
  (heading.split("\n")[0] ?? "").replace(/^\s*#+/, "").trim();

/** Leaves out comments, properties, footnote definitions and fact checks. */
export const passagesOf = (path: string, noteText: string): NotePassage[] =>
  outlineOf(path, noteText).passages;
