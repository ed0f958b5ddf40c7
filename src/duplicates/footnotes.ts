import { findNodes } from "../notes/markdown";
import { applySplices, coverOf, rangeOf } from "../notes/splices";

/** A definition, with its indented further lines and paragraphs. */
export const FOOTNOTE = /^\[\^([^[\]\s]+)\]:.*(?:(?:\r?\n){1,2}(?: {2}|\t).*)*\n?/gm;
export const FOOTNOTE_MARK = /\[\^([^[\]\s]+)\]/g;

/** Indented code is not among them, since a footnote's second paragraph looks just like it. */
const NOT_PROSE = ["FencedCode", "InlineCode", "MathBlock", "InlineMath"];

/** The matches that begin outside code and math, where `[^a-z]` is no footnote. */
export function matchesInProse(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return [];
  const isInCode = coverOf(text, findNodes(text, NOT_PROSE));
  return matches.filter(({ index }) => !isInCode(index));
}

export function splitFootnotes(text: string): { text: string; footnotes: string[] } {
  const matches = matchesInProse(text, FOOTNOTE);
  return {
    text: applySplices(
      text,
      matches.map((match) => ({ ...rangeOf(match), text: "" })),
    ),
    footnotes: matches.map(([footnote]) => footnote.trimEnd()),
  };
}

/** The texts, with a footnote relabelled where an earlier text uses its label for something else. */
export function withDistinctLabels(texts: readonly string[]): string[] {
  const labelOf = ([, label = ""]: RegExpExecArray): string => label.toLowerCase();
  const taken = new Set(texts.flatMap((text) => [...text.matchAll(FOOTNOTE_MARK)].map(labelOf)));
  const defined = new Map<string, string>();
  const freshLabel = (label: string): string => {
    let number = 2;
    while (taken.has(`${label}-${number}`)) number++;
    taken.add(`${label}-${number}`);
    return `${label}-${number}`;
  };

  return texts.map((text) => {
    const own = new Map(
      matchesInProse(text, FOOTNOTE).map((match) => [labelOf(match), match[0].trimEnd()]),
    );
    const renamed = new Map<string, string>();
    for (const [label, footnote] of own) {
      if ((defined.get(label) ?? footnote) === footnote) defined.set(label, footnote);
      else renamed.set(label, freshLabel(label));
    }
    const splices = matchesInProse(text, FOOTNOTE_MARK).flatMap((mark) => {
      const label = renamed.get(labelOf(mark));
      return label === undefined ? [] : { ...rangeOf(mark), text: `[^${label}]` };
    });
    return applySplices(text, splices);
  });
}
