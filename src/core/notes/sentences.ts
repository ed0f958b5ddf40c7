import { fileNameOf } from "../ports/vault";
import { goesOnAfter } from "./abbreviations";
import type { Block } from "./blocks";
import { bodyStartOf } from "./frontmatter";
import { hiddenIn } from "./hidden-text";
import { beforeOpenLink, splitWikilink } from "./links";
import { CONTAINER_MARKS } from "./live/finding";
import { findNodes, WIKILINK } from "./markdown";
import { CLOSER } from "./punctuation";
import { BLANK, blankOut } from "./splices";

/** A stretch of a text, exactly as it stands there. */
export type Sentence = Readonly<{ text: string; start: number }>;

/** A longer run with no full stop is cut, so that no one sentence fills a model's context. */
const LONGEST_SENTENCE = 1000;

/** Links, code and math are matched only so that no stop inside them ends a sentence. */
const SPAN =
  /\[\[[^[\]\n]*\]\]|\[[^[\]\n]*\]\([^()\n]*\)|`[^`\n]*`|\$[^\s$][^$\n]{0,200}[^\s$]\$(?!\d)/;
const MARKS = /(?:\[\^[^[\]\s]+\])*/.source;
/** These need no space after them, so an opening quotation mark may follow at once. */
const WIDE_STOP = `(?:[。｡！？؟۔]|．(?![\\p{N}Ａ-ｚ]))[。！？!?]{0,3}[”’」』｣）»*_\\u200F]{0,4}(?:["')]{1,2}(?=\\s|\\[|$))?${MARKS}`;
/** A small letter goes on with the sentence, after a dash too: «Почему?» — спросил он. */
const SPACED_STOP = `\\p{Sentence_Terminal}${CLOSER}{0,4}${MARKS}(?=\\s+(?![—–]\\s\\p{Ll})[^\\s\\p{Ll}])`;
const SPAN_OR_END = new RegExp(`${SPAN.source}|\\p{Nd}．|(${WIDE_STOP}|${SPACED_STOP})`, "gu");
/** What makes a quotation or a question a part of the sentence around it: 「…。」と述べた。 */
const TAKES_IT_IN = /^(?:[、。，،]|と(?!ころ|はいえ|くに)|って|など|[をがのにはで](?![ぁ-ん]))/;

function isEnd(paragraph: string, stop: string, end: number): boolean {
  if (stop.endsWith(".")) return !goesOnAfter(paragraph, end);
  return /^[。｡．]$|\]$/.test(stop) || !TAKES_IT_IN.test(paragraph.slice(end, end + 4));
}

/** The sentences of one paragraph. The rules are ours, so that every device finds the same ones. */
export function sentencesOf(paragraph: string, offset = 0): Sentence[] {
  const ends = [...paragraph.matchAll(SPAN_OR_END)].flatMap(({ 1: stop, index }) => {
    if (stop === undefined) return [];
    const end = index + stop.length;
    return isEnd(paragraph, stop, end) ? end : [];
  });
  const sentences: Sentence[] = [];
  let start = 0;
  for (const end of [...ends, paragraph.length]) {
    while (start < end) {
      let piece = paragraph.slice(start, Math.min(end, start + LONGEST_SENTENCE));
      if (start + piece.length < end)
        piece = beforeOpenLink(piece.slice(0, piece.lastIndexOf(" ") + 1)) || piece;
      const text = piece.trim();
      if (text !== "") sentences.push({ text, start: offset + start + piece.indexOf(text) });
      start += piece.length;
    }
  }
  return sentences;
}

export const BLOCK_MARKS = new RegExp(CONTAINER_MARKS + /(?:#{1,6}[ \t]|\[\^[^[\]\s]+\]:)?/.source);

/** All that a block says, without the marks that begin it. In code and math, each line is a sentence. */
export function blockSentences({ kind, text }: Pick<Block, "kind" | "text">): string[] {
  const lines = text.split("\n");
  const isLiteral = kind === "code" || kind === "math" || kind === "properties";
  const bare = lines.map((line) => line.replace(isLiteral ? /^[\s>]*/ : BLOCK_MARKS, ""));
  const sentences = isLiteral ? bare : sentencesOf(bare.join("\n")).map((one) => one.text);
  return sentences.flatMap((sentence) =>
    /[\p{L}\p{N}\p{So}]/u.test(sentence) ? sentence.replace(/\s+/g, " ").trim() : [],
  );
}

/** The sentences of a note's paragraphs, list items and table rows. Comments are private, and left out. */
export function noteSentences(note: string): Sentence[] {
  const offset = bodyStartOf(note);
  const whole = note.slice(offset);
  const body = blankOut(whole, hiddenIn(whole)).replaceAll(BLANK, " ");
  return findNodes(body, ["Paragraph", "TableRow"]).flatMap(({ from, to }) => {
    const paragraph = body.slice(from, to);
    const calloutTitle = /^\[![^\]\n]*\].*(?:\r?\n[ \t>]*)?/.exec(paragraph)?.[0] ?? "";
    const { length } = calloutTitle;
    return sentencesOf(paragraph.slice(length), offset + from + length);
  });
}

const WIKILINKS = new RegExp(WIKILINK.source, "g");

/** A sentence as it reads, on one line and without its Markdown. Math stays. */
export const plainText = (markdown: string): string =>
  markdown
    .replace(/\n[ \t>]*/g, " ")
    .replace(WIKILINKS, (link) => {
      const { target, subpath, display } = splitWikilink(link);
      if (link.startsWith("!")) return "";
      return display ?? (fileNameOf(target) || subpath.slice(1));
    })
    .replace(/(!?)\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, (_, image, label: string) =>
      image ? "" : label,
    )
    .replace(/^\[[ xX]\] |\[\^[^[\]\s]+\]:?|(?:^|\s)\^[a-z\d-]+$|^\||\|$|\*\*|`/gi, "")
    .replace(/(^|[\s(])([*_])([^*_\s][^*_]*)\2(?![\p{L}\p{N}])/gu, "$1$3")
    .replace(/\s+/g, " ")
    .trim();
