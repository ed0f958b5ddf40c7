import { commentsIn } from "./comments";
import { bodyStartOf } from "./frontmatter";
import { withLf } from "./line-ends";
import {
  CODE_AND_MATH,
  findBlockNodes,
  findNodes,
  HEADINGS,
  isTopLevel,
  type MarkdownNode,
} from "./markdown";
import { blankOut, rangeOf, rangesOf, type Range } from "./splices";

export type BlockKind =
  | "properties"
  | "heading"
  | "paragraph"
  /** A list item's first paragraph. What else it holds follows as its children. */
  | "item"
  | "table-head"
  | "row"
  | "callout-title"
  | "code"
  | "math"
  | "html"
  | "rule"
  | "footnote"
  /** `[label]: address` */
  | "definition"
  /** A `^id` on a line of its own, which names the block above. */
  | "block-id";

/** The least part of a note that can be changed alone: whole lines, without the last line's end. */
export interface Block extends Range {
  readonly kind: BlockKind;
  /** With its list and quote marks, and LF line ends. */
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
  /** What it makes no sense without: its item, its table's head, or the first block of its quote. */
  readonly parent: Block | null;
  /** The first block of the list, table, quote or HTML element that holds it. Else itself. */
  readonly top: Block;
  /** Null but for a heading that starts a section, and so stands in no list or quote. */
  readonly heading: Readonly<{ level: number; title: string }> | null;
}

const KINDS: Readonly<Record<string, BlockKind>> = {
  Paragraph: "paragraph",
  ListItem: "item",
  Table: "table-head",
  TableRow: "row",
  FencedCode: "code",
  CodeBlock: "code",
  MathBlock: "math",
  HTMLBlock: "html",
  CommentBlock: "html",
  ProcessingInstructionBlock: "html",
  HorizontalRule: "rule",
  ...Object.fromEntries(HEADINGS.map((name) => [name, "heading"])),
};
const CONTAINERS = ["Blockquote", "BulletList", "OrderedList"];
const NOT_PROSE = [...CODE_AND_MATH, "CommentBlock", "Comment", "Escape"];

/** How a footnote or a link's definition begins. The label of a footnote starts with `^`. */
export const DEFINITION = /^[ \t>]*\[([^[\]\n]+)\]:/;
/** How an item begins: its indentation, its marker, and the space and checkbox after that. */
export const LIST_ITEM = /^(\s*)([-+*]|\d{1,9}[.)])([ \t]+(?:\[.\] )?)/;
const ELEMENT_TAG = /<(\/?)(?:details|div|table|style|script)\b/gi;
const TEMPLATER_TAG = /<%(?:[^<%]+|<(?!%)|%(?!>))*(%>)?/g;

export const isDefinition = ({ kind }: Block): boolean =>
  kind === "footnote" || kind === "definition";

/** An item's number with its mark, as in `3.`; empty for any other block. */
export const itemNumberOf = (block: Block | null): string =>
  (block?.kind === "item" && /^[\s>]*(\d{1,9}[.)])/.exec(block.text)?.[1]) || "";

/** The label that a text defines, as it is written; empty if there is none. */
export const labelOf = (text: string): string => DEFINITION.exec(text)?.[1] ?? "";

type Draft = { -readonly [Key in keyof Block]: Block[Key] };
type Start = Readonly<{ at: number; kind: BlockKind; node: MarkdownNode }>;

/** To the parser, a run of footnotes is one paragraph, and so is a callout's title with its text. */
function startsInParagraph(body: string, node: MarkdownNode): Start[] {
  const starts: Start[] = [];
  const source = body.slice(node.from, node.to);
  for (const { 0: line, index } of source.matchAll(/[^\r\n]+/g)) {
    const [label, last] = [labelOf(line), starts.at(-1)?.kind];
    const add = (kind: BlockKind): number => starts.push({ at: node.from + index, kind, node });
    if (label.startsWith("^")) add("footnote");
    else if (label && last !== "paragraph") add("definition");
    else if (!last && line.startsWith("[!") && node.parent?.name === "Blockquote")
      add("callout-title");
    else if (!last && /^\^[a-z\d-]+\s*$/i.test(source)) add("block-id");
    else if (!last || last === "callout-title" || last === "definition") add("paragraph");
  }
  return starts;
}

export const templaterTagsIn = (text: string): Range[] =>
  [...text.matchAll(TEMPLATER_TAG)].filter(([, closing]) => closing).map(rangeOf);

/** Comments and Templater tags may hold blank lines, and are never cut. */
function unbrokenSpansIn(body: string, nodes: readonly MarkdownNode[]): Range[] {
  const code = rangesOf(nodes.filter(({ name }) => NOT_PROSE.includes(name)));
  const comments = body.includes("%%") ? commentsIn(blankOut(body, code)) : [];
  return [...comments, ...templaterTagsIn(body)].sort((a, b) => a.start - b.start);
}

function headingOf(body: string, node: MarkdownNode): Block["heading"] {
  if (KINDS[node.name] !== "heading" || !isTopLevel(node)) return null;
  const [first, second] = node.getChildren("HeaderMark");
  const title = node.name.startsWith("ATX")
    ? body.slice(first?.to, second?.from ?? node.to)
    : body.slice(node.from, first?.from);
  return { level: Number(node.name.at(-1)), title: title.trim() };
}

/** Where each block begins, in order. An item and its first child begin on one line. */
function startsIn(body: string): Start[] {
  // Code within a line matters only for telling comments.
  const find = body.includes("%%") ? findNodes : findBlockNodes;
  const nodes = find(body, [...Object.keys(KINDS), ...NOT_PROSE]);
  const spans = unbrokenSpansIn(body, nodes);
  let next = 0;
  return nodes
    .flatMap((node): Start | Start[] => {
      const kind = KINDS[node.name];
      if (kind === "paragraph") return startsInParagraph(body, node);
      return kind ? { at: node.from, kind, node } : [];
    })
    .filter(({ at }) => {
      while ((spans[next]?.end ?? Infinity) <= at) next++;
      return at <= (spans[next]?.start ?? Infinity);
    });
}

/** Remembers which block each item, table and quote begins with, as the blocks are met in order. */
class Nesting {
  private readonly firstBlocks = new Map<string, Block>();

  place(block: Draft, node: MarkdownNode): void {
    for (let holder = node; holder.parent; holder = holder.parent) {
      if (!["ListItem", "Table", ...CONTAINERS].includes(holder.name)) continue;
      const key = `${holder.name} ${holder.from}`;
      const first = this.firstBlocks.get(key) ?? block;
      this.firstBlocks.set(key, first);
      if (first === block) continue;
      if (!holder.name.endsWith("List")) block.parent ??= first;
      block.top = first.top;
    }
  }
}

/**
 * A note's blocks, in order. Between them lie only blank lines, which in a quote hold its marks. Every
 * offset is into `note` as given, whatever its line ends.
 */
export function blocksOf(note: string): Block[] {
  const bodyStart = bodyStartOf(note);
  const body = note.slice(bodyStart);
  const lineStarts = [0, ...Array.from(note.matchAll(/\r\n?|\n/g), (m) => m.index + m[0].length)];
  lineStarts[0] = note.startsWith("\uFEFF") ? 1 : 0;

  const blocks: Draft[] = [];
  const begin = (kind: BlockKind, line: number, heading: Block["heading"]): Draft => {
    const start = lineStarts[line - 1] ?? 0;
    const block = { kind, line, heading, start, end: start, text: "", parent: null } as Draft;
    block.top = block;
    blocks.push(block);
    return block;
  };
  if (bodyStart > 1) begin("properties", 1, null);

  const nesting = new Nesting();
  let line = 1;
  for (const { at, kind, node } of startsIn(body)) {
    while ((lineStarts[line] ?? Infinity) <= bodyStart + at) line++;
    const last = blocks.at(-1);
    const isIndented = /^(?: {2}|\t)/.test(note.slice(lineStarts[line - 1], bodyStart + at));
    const continuesFootnote = last?.kind === "footnote" && kind !== "footnote" && isIndented;
    if (continuesFootnote) continue;
    const block = last?.line === line ? last : begin(kind, line, headingOf(body, node));
    nesting.place(block, node);
    if (kind === "block-id" && last && last !== block && last.kind !== "properties") {
      block.parent ??= last.top;
      block.top = last.top;
    }
  }

  for (const [index, block] of blocks.entries()) {
    block.end = endOfLastLine(note, block.start, blocks[index + 1]?.start ?? note.length);
    block.text = withLf(note.slice(block.start, block.end));
  }
  joinElements(blocks);
  return blocks;
}

/** Gives one `top` to the blocks of an HTML element that has blank lines in it. */
function joinElements(blocks: readonly Draft[]): void {
  let held: Draft[] = [];
  let depth = 0;
  for (const block of blocks) {
    const mayHaveTags = block.kind === "html" || (depth > 0 && block.kind !== "code");
    for (const [, closing] of mayHaveTags ? block.text.matchAll(ELEMENT_TAG) : [])
      depth = Math.max(0, depth + (closing ? -1 : 1));
    held.push(block);
    if (depth > 0) continue;
    for (const member of held) member.top = held[0]?.top ?? member.top;
    held = [];
  }
}

/** The end of the last line in a range that is not blank. */
function endOfLastLine(note: string, start: number, limit: number): number {
  let end = limit;
  for (let at = limit - 1; at >= start && /[\s>]/.test(note.charAt(at)); at--) {
    if (/[\r\n]/.test(note.charAt(at))) end = at;
  }
  return end;
}

/** Consecutive blocks with the same key, such as those of one list. */
export function runsOf<Item>(
  blocks: readonly Item[],
  keyOf: (block: Item) => unknown,
): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  let lastKey: unknown;
  for (const block of blocks) {
    const key = keyOf(block);
    if (runs.length === 0 || key !== lastKey) runs.push([block]);
    else runs.at(-1)?.push(block);
    lastKey = key;
  }
  return runs;
}
