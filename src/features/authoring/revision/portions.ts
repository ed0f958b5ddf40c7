import { blocksOf, runsOf, type Block } from "../../../core/notes/blocks";
import { withLf } from "../../../core/notes/line-ends";
import { sentencesOf } from "../../../core/notes/sentences";
import { rangeOf, shifted, spanOf, type Range } from "../../../core/notes/splices";
import { estimateTokens } from "../../../core/notes/token-estimate";
import { verificationSections } from "../../../core/notes/verification-section";

/** What a model refers to by one number: a paragraph, a heading, or a whole list, table or callout. */
export interface Stretch extends Range {
  /** Null for a fact check, which is neither sent nor changed. */
  readonly number: number | null;
  /** It is a later piece of something too long to send whole. */
  readonly continues: boolean;
}

/** As much of a note as goes to a model at once. Never empty. */
export type Portion = readonly Stretch[];

/** The line that holds a stretch's number, and the blank one above it. */
export const LABEL_TOKENS = 6;

/** Consecutive items, as many to a pack as fit. One that is too large has a pack to itself. */
function packed<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  room: number,
): Item[][] {
  const packs: Item[][] = [];
  let used = 0;
  for (const item of items) {
    const size = sizeOf(item);
    if (packs.length === 0 || used + size > room) {
      packs.push([]);
      used = 0;
    }
    packs.at(-1)?.push(item);
    used += size;
  }
  return packs;
}

/** Cuts between blocks if that is enough, else between lines, else between sentences. */
function piecesOf(note: string, blocks: readonly Block[], room: number): Range[] {
  const textOf = ({ start, end }: Range): string => note.slice(start, end);
  const sizeOf = (range: Range): number => estimateTokens(textOf(range)) + 1;
  const cutBy =
    (cut: (text: string) => Range[]) =>
    (range: Range): Range[] =>
      sizeOf(range) <= room ? [range] : shifted(cut(textOf(range)), range.start);
  const smallest = blocks
    .flatMap(cutBy((text) => Array.from(text.matchAll(/.+/g), rangeOf)))
    .flatMap(
      cutBy((line) =>
        sentencesOf(line).map(({ start, text }) => ({ start, end: start + text.length })),
      ),
    );
  return packed(smallest, sizeOf, room).map(spanOf);
}

/** The blocks of a note that reach into `scope`, numbered, in portions of at most `room` tokens. */
export function portionsOf(note: string, scope: Range, room: number): Portion[] {
  const checks = verificationSections(note);
  const checkOf = ({ start }: Range): Range | undefined =>
    checks.find((check) => start >= check.start && start < check.end);
  const blocks = blocksOf(note).filter(
    ({ kind, start, end }) => kind !== "properties" && end > scope.start && start < scope.end,
  );
  let count = 0;
  const stretches = runsOf(blocks, (block) => checkOf(block) ?? block.top).flatMap(
    (run): Stretch[] =>
      checkOf(spanOf(run))
        ? [{ ...spanOf(run), number: null, continues: false }]
        : piecesOf(note, run, room - LABEL_TOKENS).map((piece, index) => ({
            ...piece,
            number: ++count,
            continues: index > 0,
          })),
  );
  const sizeOf = ({ number, start, end }: Stretch): number =>
    number === null ? 0 : estimateTokens(note.slice(start, end)) + LABEL_TOKENS;
  return packed(stretches, sizeOf, room).filter((pack) => pack.some(({ number }) => number));
}

/** A number has a line to itself, so that the Markdown below it reads as it does in the note. */
export const numbered = (note: string, portion: Portion): string =>
  portion
    .flatMap(({ number, start, end }) =>
      number ? `¶${number}\n${withLf(note.slice(start, end))}` : [],
    )
    .join("\n\n");
