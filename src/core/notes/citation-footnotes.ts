import { FOOTNOTE_MARK } from "./attachments";
import { inertLine } from "./inert-text";
import { scanLinks } from "./links";
import { rangeOf, withoutRanges, type Range } from "./splices";

/** Words that code has found in a passage of the vault. */
export interface Citation {
  /** Stands in a model's text, after the statement that the words bear out. */
  readonly mark: string;
  readonly path: string;
  readonly heading: string | null;
  readonly page: number | null;
  /** As the passage reads, without its Markdown. */
  readonly quote: string;
  /** A model wrote the words, in a note that the user named. They bear a statement out, but get no footnote. */
  readonly isHearsay?: boolean;
}

/** `link` leads to the quotation's heading or page. */
export const citationFootnote = (label: string, quote: string, link: string): string =>
  `[^${label}]: “${inertLine(quote)}” — ${link}`;

/** As `citationFootnote` writes it, and whatever the user has put after the link, up to a comment's mark. */
const FOOTNOTE = /^(\[\^[^[\]\s]+\]): *“.*” *— *\[(?:(?!%%|<!--|-->).)*/gm;

/** The footnotes that quote a note, each with its mark. */
export const citationFootnotesIn = (text: string): (Range & Readonly<{ mark: string }>)[] =>
  Array.from(text.matchAll(FOOTNOTE), (match) => ({ ...rangeOf(match), mark: match[1] ?? "" }));

/** What a note's citations link to. */
export const citedTargetsIn = (text: string): string[] =>
  citationFootnotesIn(text).flatMap(({ start, end, mark }) =>
    scanLinks(text.slice(start + mark.length + 1, end).trim()).map(({ target }) => target),
  );

/** Each citation's quotation as it is written, and what its link leads to. */
export const citationsIn = (text: string): Readonly<{ quote: string; target: string }>[] =>
  citationFootnotesIn(text).flatMap(({ start, end }) => {
    const [, quote = "", link = ""] = /“(.*)” *— *(\[.*)/.exec(text.slice(start, end)) ?? [];
    return scanLinks(link).map(({ target }) => ({ quote, target }));
  });

/** A note without the words that it quotes from others. */
export const withoutCitations = (text: string): string =>
  withoutRanges(text, citationFootnotesIn(text));

/** Tells whether a part of `note` has the mark of one of its citations. */
export function citedIn(note: string): (part: string) => boolean {
  const marks = new Set(citationFootnotesIn(note).map(({ mark }) => mark));
  return (part) => (part.match(FOOTNOTE_MARK) ?? []).some((mark) => marks.has(mark));
}
