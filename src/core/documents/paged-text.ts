// A PDF's text as one string, so that whatever reads a note's text and offsets can read a PDF's too.
// The title and each passage begin with a line of a form feed, the page's number and the heading.
import type { Range } from "../notes/splices";
import type { DocumentText } from "./document-text";

export type PagedPlace = Range & Readonly<{ page: number; heading: Range }>;

export const toPagedText = ({ title, passages }: DocumentText): string =>
  [{ page: 0, heading: title, text: "" }, ...passages]
    .map(({ page, heading, text }) => `\f${page ?? 0} ${heading ?? ""}\n${text}\n`)
    .join("");

export const titleOfPaged = (paged: string): string => /^\f0 (.*)/.exec(paged)?.[1] ?? "";

export function placesInPaged(paged: string): PagedPlace[] {
  const marks = Array.from(paged.matchAll(/(\f(\d+) ).*\n/g));
  return marks.slice(1).map(({ 0: line, 1: lead = "", 2: page, index }, at) => {
    const start = index + line.length;
    const end = (marks[at + 2]?.index ?? paged.length) - 1;
    return {
      start,
      end,
      page: Number(page),
      heading: { start: index + lead.length, end: start - 1 },
    };
  });
}
