import { labelOf, type Block } from "../notes/blocks";
import { withOwnFootnotes } from "../notes/labels";
import { sentencesOf } from "../notes/sentences";
import { verificationSections } from "../notes/verification-section";
import { likeness, piecesIn } from "../notes/wording";
import { groupBy } from "../ports/lists";
import { alignBlocks } from "./align";
import { diffLines } from "./line-diff";
import {
  mapSides,
  mergePieces,
  mergeText,
  type Merged,
  type Overlap,
  type Side,
  type ThreeWay,
} from "./merge-text";
import { assemble, gapsDiffer, NoteVersion, type Piece } from "./version";

export interface MergeRules {
  readonly prefer: Side;
  /** A block that the user has edited is theirs, and stays without a question where it was to go. */
  readonly sparesEdits: boolean;
}

export interface MergedNote extends Merged {
  /** Some of the task's change was left out, for the sake of the user's text. */
  readonly isPartial: boolean;
}

/** Both sides' new text in one place is the same thought twice, from this likeness up. */
const SAME_THOUGHT = 0.5;
const NO_PROPERTIES = "---\n---";

/** What one side did: what became of each block of the base, and what it added above each, or at the end. */
interface Edits {
  readonly fates: ReadonlyMap<Block, Block | null>;
  readonly added: ReadonlyMap<Block | null, readonly Block[]>;
}

const isProse = ({ kind }: Block): boolean => kind !== "properties";
const proseOf = ({ blocks }: NoteVersion): Block[] => blocks.filter(isProse);
const propertiesOf = ({ blocks: [first] }: NoteVersion): Block | null =>
  first && !isProse(first) ? first : null;
const textOf = (blocks: readonly Block[]): string => blocks.map(({ text }) => text).join("\n\n");

function editsOf(base: NoteVersion, side: NoteVersion): Edits {
  const fates = new Map<Block, Block | null>();
  const added = new Map<Block | null, Block[]>();
  let waiting: Block[] = [];
  for (const { before, after } of alignBlocks(proseOf(base), proseOf(side))) {
    if (before) {
      fates.set(before, after);
      added.set(before, waiting);
      waiting = [];
    } else if (after) waiting.push(after);
  }
  return { fates, added: added.set(null, waiting) };
}

/** A text's sentences, and the space between them. */
function piecesOf(text: string): string[] {
  return text.split(/(\n)/).flatMap((line) => {
    const cuts = [
      0,
      ...sentencesOf(line).flatMap(({ start, text: own }) => [start, start + own.length]),
    ];
    return cuts.map((cut, index) => line.slice(cut, cuts[index + 1])).filter(Boolean);
  });
}

/** A block that both sides changed. An overlap is given as the whole block, so that it can be recognised. */
function mergeBlock(blocks: ThreeWay<Block>, { prefer, sparesEdits }: MergeRules): Merged {
  const texts = mapSides(blocks, ({ text }) => text);
  if (blocks.base.kind === "code" || blocks.base.kind === "math") return mergeText(texts, prefer);
  // An undo only puts back what the user had, so it may go word by word.
  const cut = sparesEdits ? piecesIn : piecesOf;
  const split = mapSides(texts, cut);
  const { pieces, overlaps } = mergePieces(split, prefer, "");
  return {
    text: pieces.map((piece) => (typeof piece === "string" ? piece : split.user[piece])).join(""),
    overlaps: overlaps.length > 0 ? [{ user: texts.user, task: texts.task }] : [],
  };
}

/** What the user typed right above or below a block, with no blank line. Undefined if they changed it. */
function linesAddedTo(base: Block, own: Block): string | undefined {
  const hunks = diffLines(base.text.split("\n"), own.text.split("\n"));
  const isOnlyAdded = hunks.every(({ start, end }) => start === end);
  return isOnlyAdded && (own.kind === "paragraph" || own.kind === "item")
    ? hunks.flatMap(({ lines }) => lines).join("\n")
    : undefined;
}

const entryOf = (block: Block): Block =>
  block.parent?.kind === "item" ? entryOf(block.parent) : block;

/** For an item of a fact check, its section's heading and all of its entry. */
function checkCompanyIn({ text, blocks }: NoteVersion): (block?: Block) => Block[] {
  const company = new Map<Block, Block[]>();
  for (const { start, end } of verificationSections(text)) {
    const section = blocks.filter((block) => block.start >= start && block.start < end);
    const items = section.filter(({ kind }) => kind === "item");
    for (const [entry, own] of groupBy(items, entryOf))
      company.set(entry, [...section.slice(0, 1), ...own]);
  }
  return (block) => (block && company.get(entryOf(block))) ?? [];
}

class NoteMerge {
  readonly overlaps: Overlap[] = [];
  isPartial = false;
  private readonly pieces: Piece[] = [];
  private readonly bases = new Map<Piece, Block>();
  /** Blocks of the user's version that the task removes, unless one that stays needs them. */
  private readonly leaving = new Set<Piece>();
  /** The texts of blocks that the task removes and the user took from their place. Moving one is no edit. */
  private readonly unwanted = new Set<string>();
  /** Those that the task only moves. They stay where the user put them, or stay deleted. */
  private readonly unmoved = new Set<string>();

  constructor(
    private readonly versions: ThreeWay<NoteVersion>,
    private readonly rules: MergeRules,
  ) {}

  text(): string {
    const { base, task, user } = this.versions;
    const [own, other] = [editsOf(base, user), editsOf(base, task)];
    const wanted = new Set(task.blocks.map(({ text }) => text));
    for (const [block, fate] of own.fates) {
      if (fate || other.fates.get(block)) continue;
      (wanted.has(block.text) ? this.unmoved : this.unwanted).add(block.text);
    }
    this.addProperties();
    for (const block of [...proseOf(base), null]) {
      this.addNew(own.added.get(block) ?? [], other.added.get(block) ?? []);
      if (block) this.addOld(block, own.fates.get(block) ?? null, other.fates.get(block) ?? null);
    }
    this.keepWhatIsNeeded();
    const pieces = this.pieces.filter((piece) => !this.leaving.has(piece));
    return assemble(pieces, user, task, (_, lower) => {
      const was = lower && this.bases.get(lower);
      return (
        was !== undefined &&
        !gapsDiffer(base.gapAbove(was), user.gapAbove(lower?.own ?? null), !lower)
      );
    });
  }

  /** Line by line, where a note with no properties has an empty block of them. */
  private addProperties(): void {
    const blocks = mapSides(this.versions, propertiesOf);
    const { base: was, task: other, user: own } = blocks;
    const yaml = mapSides(blocks, (block) => block?.text ?? NO_PROPERTIES);
    const { text, overlaps } = mergeText(yaml, this.rules.prefer);
    overlaps.forEach((overlap) => this.meet(overlap));
    const shown = own ?? other;
    // An empty block stays if the side that added or removed one wants it.
    const wantsBlock = (!own === !was ? other : own) !== null;
    if (shown && (text !== NO_PROPERTIES || wantsBlock))
      this.pieces.push({ own, other, shown, ...(text !== own?.text && { text }) });
  }

  /** Both stay, the user's first, unless they say the same. */
  private addNew(own: readonly Block[], other: readonly Block[]): void {
    const twins = new Map(other.map((block) => [block.text, block]));
    const ownTexts = new Set(own.map(({ text }) => text));
    const onlyOwn = own.filter(({ text }) => !twins.has(text));
    const onlyOther = other.filter(({ text }) => !ownTexts.has(text));
    const overlap = { user: textOf(onlyOwn), task: textOf(onlyOther) };
    const side = likeness(overlap.user, overlap.task) >= SAME_THOUGHT ? this.meet(overlap) : null;
    for (const block of side === "task" ? [] : own) {
      const piece = { own: block, other: twins.get(block.text) ?? null, shown: block };
      this.pieces.push(piece);
      if (!piece.other && this.unwanted.delete(block.text)) this.leaving.add(piece);
    }
    for (const block of side === "task" ? other : side ? [] : onlyOther)
      if (!this.unmoved.delete(block.text))
        this.pieces.push({ own: null, other: block, shown: block });
  }

  private addOld(base: Block, own: Block | null, other: Block | null): void {
    const add = (shown: Block | null, text?: string): Piece | null => {
      const piece = shown && { own, other, shown, text };
      if (piece) this.pieces.push(piece);
      if (piece) this.bases.set(piece, base);
      return piece;
    };
    const overlap = { user: own?.text ?? "", task: other?.text ?? "" };
    if (other?.text === base.text || overlap.user === overlap.task) {
      add(own);
    } else if (own?.text === base.text) {
      const piece = add(other ?? own);
      if (piece && !other) this.leaving.add(piece);
    } else if (own && other) {
      const merged = mergeBlock({ base, task: other, user: own }, this.rules);
      merged.overlaps.forEach((within) => this.meet(within));
      add(own, merged.text === own.text ? undefined : merged.text);
    } else if (own && this.rules.sparesEdits) {
      const lines = linesAddedTo(base, own);
      this.isPartial ||= lines === undefined;
      add(own, lines);
    } else {
      add(this.meet(overlap) === "user" ? own : other);
    }
  }

  /**
   * A row of the user's keeps its table's head, an item its parent, and a sentence its footnote. A line of
   * a fact check keeps its heading and its evidence, without which it would be sent as their own text.
   */
  private keepWhatIsNeeded(): void {
    const leavingAs = new Map([...this.leaving].map((piece) => [piece.own, piece]));
    const keep = (piece: Piece | undefined): void => {
      if (piece && this.leaving.delete(piece)) this.isPartial = true;
    };
    const labels = new Set<string>();
    const companyOf = checkCompanyIn(this.versions.base);
    const leavingFrom = new Map([...this.leaving].map((piece) => [this.bases.get(piece), piece]));
    for (const piece of this.pieces) {
      const isUsers = piece.shown === piece.own && !piece.other && !this.leaving.has(piece);
      if (!isUsers) continue;
      for (let { parent } = piece.shown; parent; parent = parent.parent)
        keep(leavingAs.get(parent));
      for (const block of companyOf(this.bases.get(piece))) keep(leavingFrom.get(block));
      for (const label of piece.shown.text.match(/\[[^[\]\n]+\]/g) ?? [])
        labels.add(label.slice(1, -1));
    }
    for (const piece of leavingAs.values()) if (labels.has(labelOf(piece.shown.text))) keep(piece);
  }

  private meet(overlap: Overlap): Side {
    this.overlaps.push(overlap);
    this.isPartial ||= this.rules.prefer === "user";
    return this.rules.prefer;
  }
}

/**
 * Applies a task's change to a note onto the user's newer text, block by block and, where both changed
 * a block, sentence by sentence. The user's blocks keep their exact bytes.
 */
export function mergeNote(texts: ThreeWay<string>, rules: MergeRules): MergedNote {
  const task = withOwnFootnotes(texts.base, texts.user, texts.task);
  const versions = mapSides({ ...texts, task }, (text) => new NoteVersion(text));
  const merge = new NoteMerge(versions, rules);
  return { text: merge.text(), overlaps: merge.overlaps, isPartial: merge.isPartial };
}
