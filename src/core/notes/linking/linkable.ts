import { blocksOf, templaterTagsIn, type Block, type BlockKind } from "../blocks";
import { bodyStartOf } from "../frontmatter";
import { hiddenIn } from "../hidden-text";
import { scanLinks, type Link } from "../links";
import { CODE_AND_MATH, findNodes, HEADINGS, type MarkdownNode } from "../markdown";
import { blankOut, coverOf, rangeOf, rangesOf, shifted, type Range } from "../splices";
import { verificationSections } from "../verification-section";
import { pathsIn, verbatimIn } from "./verbatim";

const PROSE: readonly BlockKind[] = ["paragraph", "item", "row"];
const MARKUP = [
  "Wikilink",
  "Link",
  "Image",
  "Autolink",
  "HTMLTag",
  "HTMLBlock",
  "Entity",
  "Escape",
  ...HEADINGS,
];

/** What is words to the parser, and something else to Obsidian, a plugin or the reader. */
const OTHER_SYNTAX = [
  // Addresses.
  /(?:\b[a-z][a-z\d+.-]{0,30}:\/\/|\bwww\.|\bmailto:)[^\s<>]*/gi,
  // Tags, citation keys and block ids.
  /[#@^][^\s\p{P}]+(?:[-_/.:][^\s\p{P}]+)*/gu,
  // Brackets, and the address of a link that does not parse.
  /\[[^[\]\n]*\]|\{[^{}\n]*\}/g,
  /\]\((?:[^()\n]|\([^()\n]*\)){0,500}\)/g,
  // TeX in other delimiters, or in none.
  /\\\([^]{0,500}?\\\)|\\\[[^]{0,500}?\\\]|\\[a-z]+/gi,
  // Inline math that is wrapped over lines.
  /\$[^\s$](?:[^$\n]|\n(?!\r?\n)){0,500}[^\s$]\$(?!\d)/g,
  // The key of a Dataview field.
  /^[^\n:]*::/gm,
  /<(a|code|kbd|pre|samp|script|style)\b[^]{0,2000}?<\/\1>/gi,
  // The quoted words of a citation.
  /["“„「『«»][^"“”„「」『』«»\n]{1,2000}["”“」』»«][.,;。，、،]? ?\[[\^@]/g,
];

/** A note as the linker sees it. */
export interface LinkableText {
  /** The note with all but its running prose blanked out. */
  readonly prose: string;
  /** The links that a reader meets in it: not those of properties, footnotes, comments or fact checks. */
  readonly links: readonly Link[];
  readonly isInTable: (offset: number) => boolean;
}

const isProse = ({ kind, top }: Block): boolean => PROSE.includes(kind) && top.kind !== "html";

function gapsBetween(ranges: readonly Range[], length: number): Range[] {
  const ends = [0, ...ranges.map(({ end }) => end)];
  return ends.map((start, place) => ({ start, end: ranges[place]?.start ?? length }));
}

/** Where in a note a link may be added. */
export function linkableIn(note: string): LinkableText {
  const bodyStart = bodyStartOf(note);
  const body = note.slice(bodyStart);
  const blocks = blocksOf(note);
  const nodes = findNodes(body, [...CODE_AND_MATH, ...MARKUP]);
  const isCode = ({ name }: MarkdownNode): boolean => CODE_AND_MATH.includes(name);
  const words = blankOut(body, rangesOf(nodes.filter(isCode)));
  const syntax = [
    ...rangesOf(nodes),
    ...verbatimIn(body, rangesOf(nodes.filter(({ name }) => name === "InlineCode"))),
    ...pathsIn(blankOut(body, rangesOf(nodes))),
    ...templaterTagsIn(body),
    ...OTHER_SYNTAX.flatMap((pattern) => Array.from(words.matchAll(pattern), rangeOf)),
  ];
  const asides = [
    ...blocks.filter(({ kind }) => kind === "properties" || kind === "footnote"),
    ...verificationSections(note),
    ...shifted(hiddenIn(body), bodyStart),
  ];
  const isAside = coverOf(note, asides);
  return {
    prose: blankOut(note, [
      ...gapsBetween(blocks.filter(isProse), note.length),
      ...asides,
      ...shifted(syntax, bodyStart),
    ]),
    links: scanLinks(note).filter(({ start }) => !isAside(start)),
    isInTable: coverOf(
      note,
      blocks.filter(({ kind }) => kind === "row"),
    ),
  };
}
