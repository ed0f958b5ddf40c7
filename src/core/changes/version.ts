import { blocksOf, type Block } from "../notes/blocks";
import { findFrontmatter } from "../notes/frontmatter";
import { inLineEndsOf, withLf } from "../notes/line-ends";

/** One version of a note, as blocks and the blank space between them. */
export class NoteVersion {
  readonly blocks: readonly Block[];
  private readonly positions: ReadonlyMap<Block, number>;

  constructor(readonly text: string) {
    this.blocks = blocksOf(text);
    this.positions = new Map(this.blocks.map((block, position) => [block, position]));
  }

  /** The block before this one; null at the top. Null stands for the note's end as well. */
  above(block: Block | null): Block | null {
    return this.blocks[this.positionOf(block) - 1] ?? null;
  }

  below(block: Block): Block | null {
    return this.blocks[this.positionOf(block) + 1] ?? null;
  }

  /** The line ends and blank lines above a block, or with null those that end the note. */
  gapAbove(block: Block | null): string {
    return this.text.slice(this.above(block)?.end ?? 0, block?.start).replace(/^\uFEFF/, "");
  }

  sourceOf({ start, end }: Block): string {
    return this.text.slice(start, end);
  }

  private positionOf(block: Block | null): number {
    return (block && this.positions.get(block)) ?? this.blocks.length;
  }
}

/** Whether two gaps differ in more than their line ends. At a note's end, one line end counts as none. */
export const gapsDiffer = (a: string, b: string, isEnd: boolean): boolean => {
  const [one, other] = [a, b].map((gap) => withLf(gap).replace(/\n$/, isEnd ? "" : "\n"));
  return one !== other;
};

/** A block of a text that is made of two versions. */
export interface Piece {
  /** What it is in the user's version and in the other, where it is in them. */
  readonly own: Block | null;
  readonly other: Block | null;
  /** Which of the two it is written as. */
  readonly shown: Block;
  /** In place of that block's text. */
  readonly text?: string;
}

/** Blocks of one shape need the same space around them. */
const shapeOf = (block: Block | null): string =>
  block ? `${block.kind} ${String(/^[ \t]*>/.test(block.text))}` : "";

/** For neighbours that are so in neither version: the space that their likes have. */
function newGap(upper: Piece, lower: Piece, versionOf: (piece: Piece) => NoteVersion): string {
  const above = versionOf(lower).above(lower.shown);
  if (shapeOf(above) === shapeOf(upper.shown)) return versionOf(lower).gapAbove(lower.shown);
  const below = versionOf(upper).below(upper.shown);
  if (shapeOf(below) === shapeOf(lower.shown)) return versionOf(upper).gapAbove(below);
  if (lower.shown.kind === "row") return "\n";
  return `\n${lower.shown.parent ? (/^[ \t>]*>/.exec(lower.shown.text)?.[0] ?? "") : ""}\n`;
}

/**
 * Joins pieces into a note. Those of `own` keep their bytes, and the rest takes its BOM and line ends.
 * Between neighbours that both versions have, the space is `own`'s unless `takesGap` says otherwise;
 * null stands for the note's top or end.
 */
export function assemble(
  pieces: readonly Piece[],
  own: NoteVersion,
  other: NoteVersion,
  takesGap: (upper: Piece | null, lower: Piece | null) => boolean,
): string {
  const respelt = inLineEndsOf(/[\r\n]/.test(own.text) ? own.text : other.text);
  const versionOf = (piece: Piece): NoteVersion => (piece.shown === piece.own ? own : other);
  const gapIn = (
    side: "own" | "other",
    upper: Piece | null,
    lower: Piece | null,
  ): string | null => {
    const version = side === "own" ? own : other;
    const fits = (piece: Piece | null): boolean =>
      !piece || shapeOf(piece[side]) === shapeOf(piece.shown);
    const [first, second] = [upper?.[side] ?? null, lower?.[side] ?? null];
    const areNeighbours = fits(upper) && fits(lower) && version.above(second) === first;
    return areNeighbours ? version.gapAbove(second) : null;
  };
  const gapBetween = (upper: Piece | null, lower: Piece | null): string => {
    const [owns, others] = [gapIn("own", upper, lower), gapIn("other", upper, lower)];
    const isTaken = (a: string, b: string): boolean =>
      gapsDiffer(a, b, lower === null) && takesGap(upper, lower);
    if (owns !== null && (others === null || !isTaken(owns, others))) return owns;
    if (!lower && upper && owns === null && own.blocks.length > 0) return own.gapAbove(null);
    if (others !== null) return respelt(others);
    if (upper && lower) return respelt(newGap(upper, lower, versionOf));
    if (lower)
      return own.blocks[0] && lower.shown.kind !== "properties" ? own.gapAbove(own.blocks[0]) : "";
    return upper ? respelt("\n") : "";
  };

  const written = [...pieces, null].map((piece, index) => {
    const gap = gapBetween(pieces[index - 1] ?? null, piece);
    if (!piece) return gap;
    const isOwn = piece.shown === piece.own && piece.text === undefined;
    return gap + (isOwn ? own.sourceOf(piece.shown) : respelt(piece.text ?? piece.shown.text));
  });
  const text = written.join("");
  // A rule that has come to stand first must not make properties of the text below it.
  const isForged = pieces[0]?.shown.kind === "rule" && text !== own.text && findFrontmatter(text);
  return (own.text.startsWith("\uFEFF") ? "\uFEFF" : "") + (isForged ? respelt("\n") : "") + text;
}
