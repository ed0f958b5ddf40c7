import { BLOCK_ID, FOOTNOTE_MARK } from "./attachments";
import { blocksOf, isDefinition, labelOf } from "./blocks";
import { withLf } from "./line-ends";
import { readCode } from "./live/code";
import { applySplices, type Range, type Splice } from "./splices";

/** A label in brackets, with the words of a link before it and what follows it. */
const REFERENCE = /\[\[[^[\]\n]*\]\]|(\[(?!\^)[^[\]\n]*\](?=\[[^^]))?\[([^[\]\n]+)\](\[\]|\(|:)?/g;
const OWN_BLOCK_LINK = /(\[\[#|\]\(#)(\^[a-z\d-]+)/gi;

/** What each footnote and link definition of a text says, by its label in lower case. */
export function definitionsIn(text: string): [string, string][] {
  if (!text.includes("]:")) return [];
  return blocksOf(text).flatMap((block): [string, string][] => {
    const label = isDefinition(block) && labelOf(block.text);
    return label ? [[label.toLowerCase(), block.text.trim()]] : [];
  });
}

/** A `^id` where it is written, and the text that it names. */
export type BlockId = Range & Readonly<{ id: string; says: string }>;

/** An id on a line of its own names the whole list, table or quote above it. */
export function blockIdsIn(text: string): BlockId[] {
  if (!text.includes("^")) return [];
  const { words } = readCode(text, null).layers;
  return blocksOf(text).flatMap(({ kind, start, end, top }) =>
    Array.from(
      kind === "properties" ? [] : words.slice(start, end).matchAll(BLOCK_ID),
      ({ 0: match, 1: id = "", index }) => {
        const at = start + index + match.indexOf("^");
        const says = withLf(text.slice(kind === "block-id" ? top.start : start, at)).trim();
        return { id, says, start: at, end: at + id.length };
      },
    ),
  );
}

/** The labels of a text's footnotes, each with its `^`, once for each time that it is defined. */
export const footnoteLabelsIn = (text: string): string[] =>
  definitionsIn(text).flatMap(([label]) => (label.startsWith("^") ? label : []));

/** Gives the labels that `entries` defines otherwise than `defined` does new ones, and records them all. */
function renamings(
  entries: readonly (readonly [string, string])[],
  defined: Map<string, string>,
  isTaken: (label: string) => boolean,
): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const [label, meaning] of new Map(entries)) {
    let [fresh, number] = [label, 1];
    if ((defined.get(label) ?? meaning) !== meaning) {
      do fresh = `${label}-${++number}`;
      while (isTaken(fresh) || defined.has(fresh));
      renamed.set(label, fresh);
    }
    defined.set(fresh, meaning);
  }
  return renamed;
}

function relabelled(prose: string, labels: ReadonlyMap<string, string>): Splice[] {
  return [...prose.matchAll(REFERENCE)].flatMap(
    ({ 1: words = "", 2: label = "", 3: next, index }) => {
      const fresh = labels.get(label.toLowerCase());
      const isFootnote = label.startsWith("^");
      if (fresh === undefined || (next === "(" && !isFootnote)) return [];
      const start = index + words.length;
      const isDefinition =
        next === ":" && /(?:^|[\r\n>]) *$/.test(prose.slice(Math.max(0, start - 5), start));
      // A label that is also the link's words stays as those.
      const lead = isFootnote || words || isDefinition ? "" : `[${label}]`;
      const end = start + label.length + (next === "[]" ? 4 : 2);
      return { start, end, text: `${lead}[${fresh}]` };
    },
  );
}

/**
 * Texts that are to become one, in which no footnote, link definition or block id has the label of a
 * different one in an earlier text. The first stays as it is. The others may cite each other's footnotes,
 * unless they `areUnrelated`.
 */
export function withDistinctLabels(texts: readonly string[], areUnrelated = false): string[] {
  const taken = new Set(
    texts
      .join("\n")
      .toLowerCase()
      .match(/\^?[^[\]\s^]+/g),
  );
  const isTaken = (label: string): boolean => taken.has(label);
  const [definitions, blockIds] = [new Map<string, string>(), new Map<string, string>()];
  return texts.map((text, position) => {
    if (!/\]:|\^/.test(text)) return text;
    const prose = readCode(text, null).layers.words;
    // A mark that nothing defines must not come to cite another text's source.
    const marks =
      position === 0 || areUnrelated ? (prose.toLowerCase().match(FOOTNOTE_MARK) ?? []) : [];
    const meanings = [
      ...marks.map((mark) => [mark.slice(1, -1), ""] as const),
      ...definitionsIn(text),
    ];
    const labels = renamings(meanings, definitions, isTaken);
    const named = blockIdsIn(text);
    const ids = renamings(
      named.map(({ id, says }) => [id.toLowerCase(), says]),
      blockIds,
      isTaken,
    );
    const linked = Array.from(
      prose.matchAll(OWN_BLOCK_LINK),
      ({ 1: lead = "", 2: id = "", index }) => ({ id, start: index + lead.length }),
    );
    const idSplices = [...named, ...linked].flatMap(({ id, start }) => {
      const fresh = ids.get(id.toLowerCase());
      return fresh ? { start, end: start + id.length, text: fresh } : [];
    });
    return applySplices(text, [...relabelled(prose, labels), ...idSplices]);
  });
}

/**
 * One of two later versions of a text, with other labels for the new footnotes that the `other` has
 * added too, with other words. Merged, a mark would lead to the wrong one.
 */
export function withOwnFootnotes(base: string, other: string, own: string): string {
  if (!own.includes("[^") || !other.includes("[^")) return own;
  const known = new Set(footnoteLabelsIn(base));
  const addedTo = (text: string): [string, string][] =>
    definitionsIn(text).filter(([label]) => label.startsWith("^") && !known.has(label));
  const both = `${other}\n${own}`.toLowerCase();
  const isTaken = (label: string): boolean => both.includes(`[${label}]`);
  const labels = renamings(addedTo(own), new Map(addedTo(other)), isTaken);
  return applySplices(own, relabelled(readCode(own, null).layers.words, labels));
}
