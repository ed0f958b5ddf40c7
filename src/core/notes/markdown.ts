import { parser, Table, type InlineParser, type Line, type MarkdownConfig } from "@lezer/markdown";
import { coverOf, rangesOf } from "./splices";

export type MarkdownNode = ReturnType<typeof parser.parse>["topNode"];

/** Only `]]` closes a wikilink, a line break voids it, and of nested ones the inner counts. */
export const WIKILINK = /!?\[\[(?!\[)(?:(?!\[\[|\]\])[^\n])+\]\]/y;
/** A single dollar opens math only against its content, and closes it only before no digit. */
const INLINE_MATH =
  /\$\$(?:\\[^]|[^\\$`])+\$\$|\$(?:\\.|[^\s\\$`])(?:[ \t]*(?:\\.|[^\s\\$`]))*\$(?!\d)/y;

const inlineNode = (name: string, openers: string, pattern: RegExp): InlineParser => ({
  name,
  before: "Link",
  parse(context, next, position) {
    if (!openers.includes(String.fromCharCode(next))) return -1;
    pattern.lastIndex = position - context.offset;
    const length = pattern.exec(context.text)?.[0].length;
    return length ? context.addElement(context.elt(name, position, position + length)) : -1;
  },
});

const opensMathBlock = ({ text, pos }: Line): boolean =>
  text.startsWith("$$", pos) && !text.includes("$$", pos + 2);

const obsidianSyntax: MarkdownConfig = {
  defineNodes: ["Wikilink", "InlineMath", { name: "MathBlock", block: true }],
  // A footnote looks like a link definition, and the links in it count.
  remove: ["LinkReference"],
  parseInline: [inlineNode("Wikilink", "![", WIKILINK), inlineNode("InlineMath", "$", INLINE_MATH)],
  parseBlock: [
    {
      name: "MathBlock",
      parse(context, line) {
        if (!opensMathBlock(line)) return false;
        const start = context.lineStart + line.pos;
        let closed = false;
        while (context.nextLine() && !closed) closed = line.text.includes("$$");
        context.addElement(context.elt("MathBlock", start, context.prevLineEnd()));
        return true;
      },
      // Unless these dollars close math that opened within the paragraph.
      endLeaf: (_, line, leaf) => opensMathBlock(line) && leaf.content.split("$$").length % 2 === 1,
    },
  ],
};

/** The 33rd quote or list mark on a line. Parsing is quadratic in depth, so it is read as text. */
const TOO_DEEP = /^((?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){32}[ \t]*)[>+*\d-]/gm;
/** The parser misses a table whose rule ends in a space, so such space moves before the last pipe. */
const SPACE_AFTER_PIPE = /\|[ \t]+$/gm;
/** Parsing is quadratic in a run of spaces too, but not of tabs. */
const LONG_GAP = / {200,}/g;

/** Parsing is quadratic in how many of these a paragraph has. */
const COSTLY_MARK = /\](?!\])|[*_]|<!--|\n/g;
const MARKS_TO_A_PIECE = 200;

/** Where to cut a paragraph that has many: at a line's end or, on an endless line, before a bracket. */
function cutsIn(paragraph: string): number[] {
  const cuts = [0];
  let marks = 0;
  for (const { 0: mark, index } of paragraph.matchAll(COSTLY_MARK)) {
    if (mark === "\n" ? marks < MARKS_TO_A_PIECE : ++marks < 2 * MARKS_TO_A_PIECE) continue;
    const start = cuts.at(-1) ?? 0;
    const opening =
      mark === "\n" ? -1 : paragraph.slice(start, index).search(/!?\[{1,2}[^[]{0,300}$/);
    cuts.push(opening > 0 ? start + opening : index);
    marks = 0;
  }
  return cuts;
}

const obsidianParser = parser.configure([Table, obsidianSyntax]);
const parsePiece = obsidianParser.parseInline.bind(obsidianParser);
obsidianParser.parseInline = (text, offset) =>
  cutsIn(text).flatMap((cut, place, cuts) =>
    parsePiece(text.slice(cut, cuts[place + 1]), offset + cut),
  );

const blockParser = parser.configure([Table, obsidianSyntax]);
blockParser.parseInline = () => [];

/** The nodes with these names, in order, from CommonMark with tables, wikilinks and math. */
export const findNodes = (markdown: string, names: readonly string[]): MarkdownNode[] =>
  nodesBy(obsidianParser, markdown, names);

/** The same in a fraction of the time, but with nothing that lies within a line of text. */
export const findBlockNodes = (markdown: string, names: readonly string[]): MarkdownNode[] =>
  nodesBy(blockParser, markdown, names);

function nodesBy(
  chosen: typeof parser,
  markdown: string,
  names: readonly string[],
): MarkdownNode[] {
  const nodes: MarkdownNode[] = [];
  // The parser knows only LF. The replacements keep every offset.
  const parsable = markdown
    .replaceAll("\r\n", " \n")
    .replaceAll("\r", "\n")
    .replace(SPACE_AFTER_PIPE, (end) => "|".padStart(end.length))
    .replace(TOO_DEEP, "$1x")
    .replace(LONG_GAP, (gap) => "\t".repeat(gap.length));
  chosen.parse(parsable).iterate({
    enter(cursor) {
      if (names.includes(cursor.name)) nodes.push(cursor.node);
    },
  });
  return nodes;
}

/** Tells which of a text's offsets lie within the nodes with these names. */
export const withinNodes = (
  markdown: string,
  names: readonly string[],
): ((offset: number) => boolean) => coverOf(markdown, rangesOf(findNodes(markdown, names)));

export const isTopLevel = (node: MarkdownNode): boolean => node.parent?.name === "Document";

/** Without indented code, which a piece of a list or a footnote only looks like. */
export const MARKED_CODE_AND_MATH = ["FencedCode", "InlineCode", "MathBlock", "InlineMath"];

/** The nodes whose content is not Markdown. */
export const CODE_AND_MATH = [...MARKED_CODE_AND_MATH, "CodeBlock"];

export const HEADINGS = [
  ...[1, 2, 3, 4, 5, 6].map((level) => `ATXHeading${level}`),
  ...[1, 2].map((level) => `SetextHeading${level}`),
];
