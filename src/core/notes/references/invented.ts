import { isRecord, mapStrings } from "../../ports/json";
import { FOOTNOTE_MARK } from "../attachments";
import { findNodes, MARKED_CODE_AND_MATH } from "../markdown";
import { applySplices, blankOut, rangeOf, rangesOf, withoutRanges, type Splice } from "../splices";
import { inAuthorYears } from "./author-year";
import { endsClause, isNeeded, placeOf } from "./clauses";
import { ELIDED, GONE, rewritten, tidied } from "./cuts";
import { entriesIn, inInlineNotes } from "./entries";
import { HOST, identifiersIn, PRIVATE_ADDRESS } from "./identifiers";
import { inMarks } from "./marks";
import { Shown } from "./shown";

const LINK =
  /!?\[((?:[^[\]\n]|\[[^[\]\n]{0,40}\]){0,500})\]\(<?((?:[^\s()<>]|\([^\s()]{0,200}\)){1,2000})>?(?: "[^"\n]{0,300}")?\)/dg;
const REFERENCE_LINK = /!?\[([^[\]\n^]{1,300})\](\[[^[\]\n^]{0,100}\])/dg;
const BARE_HOST = new RegExp(`^${HOST}$`, "i");
const TEX_MATH =
  /\\\((?:[^\\\n]|\\[^()\n]){1,500}\\\)|\\\[(?![\d, –-]{1,40}\\\])(?:[^\\]|\\[^[\]]){1,2000}\\\]/g;
/** A cut may join two halves into a new reference. */
const ROUNDS = 3;

/** A text with its code hidden, and with its math and wikilinks hidden too. */
function layersOf(text: string): Readonly<{ prose: string; words: string }> {
  if (!/[`$\\]|~~~|\[\[/.test(text)) return { prose: text, words: text };
  const nodes = findNodes(text, [...MARKED_CODE_AND_MATH, "Wikilink"]);
  const prose = blankOut(text, rangesOf(nodes.filter(({ name }) => name.endsWith("Code"))));
  const math = Array.from(prose.matchAll(TEX_MATH), rangeOf);
  return { prose, words: blankOut(prose, [...rangesOf(nodes), ...math]) };
}

/** Of cuts that overlap, the first and longest is made. */
function withCuts(text: string, cuts: readonly Splice[]): string {
  let reached = 0;
  const apart = [...cuts]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end));
  return applySplices(text, apart);
}

/** A link keeps its words, unless they are only a number or the name of its site. */
function unlinked(text: string, match: RegExpExecArray): string {
  const words = text.slice(...(match.indices?.[1] ?? [0, 0]));
  if (/^\[?\^?\d{0,3}\]?$/.test(words)) return GONE;
  return BARE_HOST.test(words) ? ELIDED : words;
}

/** What the entries of a whole reply define, by the key of the mark that leads to each. */
type Defined = Readonly<Record<"kept" | "removed", ReadonlySet<string>>>;

function withoutMentions(text: string, shown: Shown, { kept, removed }: Defined): string {
  const isKnown = (key: string): boolean => kept.has(key) || (!removed.has(key) && shown.has(key));
  const isRemoved = (key: string): boolean => removed.has(key) && !kept.has(key);
  const { prose, words } = layersOf(text);
  const unknownIn = (part: string): Splice[] =>
    identifiersIn(part).flatMap(({ key, start, end }) =>
      shown.has(key) || PRIVATE_ADDRESS.test(part.slice(start, end))
        ? []
        : { start, end, text: ELIDED },
    );
  const cuts = [
    ...rewritten(prose, LINK, (link) =>
      unknownIn(link[2] ?? "").length > 0 ? unlinked(text, link) : link[0],
    ),
    ...rewritten(words, REFERENCE_LINK, (link) => {
      const label = (link[2] === "[]" ? `[${link[1] ?? ""}]` : (link[2] ?? "")).toLowerCase();
      return isRemoved(label) ? unlinked(text, link) : link[0];
    }),
    ...rewritten(words, FOOTNOTE_MARK, (match) => {
      const [[mark, label = ""], place] = [match, placeOf(words, rangeOf(match))];
      // `[^a-z]` and `[^,]` are patterns, and so is "the class [^abc] matches".
      const isPattern =
        /^(?:\w-\w)+_?$|[^\p{L}\p{N}_:.-]/u.test(label) ||
        (/^[a-z]+$/.test(label) &&
          place.before.endsWith(" ") &&
          !isRemoved(mark) &&
          (isNeeded(place) || !endsClause(place)));
      return isPattern || isKnown(mark.toLowerCase()) ? mark : GONE;
    }),
    ...inInlineNotes(words, shown),
    ...inAuthorYears(words, shown),
    ...inMarks(prose, words, { isKnown, isRemoved }),
    ...unknownIn(prose),
  ];
  return cuts.length > 0 ? tidied(withCuts(text, cuts)) : text;
}

/** Drops each item of a list that `cleaned` has emptied. */
function withoutEmptied(cleaned: unknown, given: unknown): unknown {
  if (Array.isArray(cleaned) && Array.isArray(given))
    return cleaned.flatMap((item: unknown, at) =>
      item === "" && given[at] !== "" ? [] : [withoutEmptied(item, given[at])],
    );
  if (!isRecord(cleaned) || !isRecord(given)) return cleaned;
  return Object.fromEntries(
    Object.entries(cleaned).map(([key, item]) => [key, withoutEmptied(item, given[key])]),
  );
}

/**
 * A model's reply, any JSON value, without the references that are in none of the texts that it was
 * shown. A footnote may have its mark in one string and its definition in another. Code stays as it is.
 */
export function withoutInventedReferences<Reply>(reply: Reply, texts: readonly string[]): Reply {
  const shown = new Shown(texts);
  const defined = { kept: new Set<string>(), removed: new Set<string>() };
  const withoutEntries = mapStrings(reply, (text) => {
    const entries = entriesIn(layersOf(text).words, shown);
    for (const kind of ["kept", "removed"] as const)
      for (const key of entries[kind]) defined[kind].add(key);
    return withoutRanges(text, entries.cuts);
  });
  const cleaned = mapStrings(withoutEntries, (text) => {
    for (let round = 0, last = ""; round < ROUNDS && text !== last; round++)
      [last, text] = [text, withoutMentions(text, shown, defined)];
    return text;
  });
  return withoutEmptied(cleaned, reply) as Reply;
}
