import { blocksOf, templaterTagsIn, type Block, type BlockKind } from "../blocks";
import { hiddenIn } from "../hidden-text";
import { CODE_AND_MATH, findNodes } from "../markdown";
import { blankOut, coverOf, rangeOf, rangesOf, shifted, type Range } from "../splices";
import { bodyStartOf } from "../frontmatter";
import { verificationSections } from "../verification-section";

const PROSE: readonly BlockKind[] = ["paragraph", "item", "row"];

const NOT_WORDS = [
  ...CODE_AND_MATH,
  ...["Wikilink", "Link", "Image", "Autolink", "HTMLTag", "HTMLBlock", "Entity", "Escape"],
];

/** What reads as words to the parser, and is something else to Obsidian, a plugin or the reader. */
const OTHER_SYNTAX = new RegExp(
  [
    // Addresses, paths and file names.
    /(?:\b[a-z][a-z\d+.-]{0,30}:\/\/|\bwww\.|\bmailto:)[^\s<>]*/,
    // Tags, citation keys and block ids.
    /[#@^][^\s\p{P}]+(?:[-_/.:][^\s\p{P}]+)*/u,
    // Brackets that the parser does not take for a link, placeholders and TeX.
    /\[[^[\]\n]*\](?:\([^()\n]*\))?|\{[^{}\n]*\}|\\\([^\n]{0,500}?\\\)|\\[a-z]+/,
    // The key of a Dataview field.
    /^[^\n:]*::/,
    // What an element holds.
    /<(a|code|kbd|pre|samp|script|style)\b[^]{0,2000}?<\/\1>/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gimu",
);

/** A note as the linker sees it. */
export interface LinkableText {
  /** The note with all but its running prose blanked out. */
  readonly prose: string;
  readonly isInTable: (offset: number) => boolean;
}

const isProse = ({ kind, top, text }: Block): boolean =>
  PROSE.includes(kind) && top.kind !== "html" && !/^[\s>]*(?:[-+*]|\d+[.)])\s+#{1,6}\s/.test(text);

function gapsBetween(ranges: readonly Range[], length: number): Range[] {
  const ends = [0, ...ranges.map(({ end }) => end)];
  return ends.map((start, place) => ({ start, end: ranges[place]?.start ?? length }));
}

/** Where in a note a link may be added. */
export function linkableIn(note: string): LinkableText {
  const bodyStart = bodyStartOf(note);
  const body = note.slice(bodyStart);
  const blocks = blocksOf(note).filter(isProse);
  const words = blankOut(note, [
    ...gapsBetween(blocks, note.length),
    ...verificationSections(note),
    ...shifted(
      [...rangesOf(findNodes(body, NOT_WORDS)), ...hiddenIn(body), ...templaterTagsIn(body)],
      bodyStart,
    ),
  ]);
  const rows = blocks.filter(({ kind }) => kind === "row");
  return {
    prose: blankOut(words, Array.from(words.matchAll(OTHER_SYNTAX), rangeOf)),
    isInTable: coverOf(note, rows),
  };
}
