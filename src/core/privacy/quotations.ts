// We write a source's words as `“words” — [[source]]` or `[[source]] — “words”`. They are known again
// by that shape alone, since a line can be edited and moved out of its footnote, callout or section.
import { rangeOf } from "../notes/splices";
import { linksIn, type FileName } from "./file-names";

/** Words that stand with the link to their source. The range covers both. */
export type LinkedQuotation = FileName & Readonly<{ quote: string }>;

/** Spaces, emphasis, a footnote's mark or a remark in brackets. */
const FILL = String.raw`(?:[ \t\u00a0*_=~]|\[\^[^[\]\s]+\]|\([^()\n]*\)){0,12}`;
/** Chinese doubles it. */
const DASH = String.raw`${FILL}(?:\r?\n[ \t>]*)?[—–]{1,2}${FILL}`;
/** Not with straight quotation marks, since that is how anyone writes a list. */
const HYPHEN = `${FILL}--?${FILL}`;
const BEFORE_LINK = new RegExp(`(?:["”]${DASH}|”${HYPHEN})(?=[[!])`, "g");
const AFTER_LINK = new RegExp(`[\\])\`](?=(${DASH}["“]|${HYPHEN}“))`, "g");

/** How a fact check names a file that no link can reach. With straight marks it is anyone's list of files. */
const PATH = new RegExp(
  `\`([^\`\\n]+?\\.(?:md|pdf))(?:#page=\\d+)?\`(?=${DASH}“|${HYPHEN}“)`,
  "gi",
);

/** A quotation may hold others, so it runs to the outermost mark of its line, or failing that to the line's edge. */
const WORDS_BEFORE = /^(?:[^“]*(?=“)|[^"]*(?=")|)(["“]?(.*))/s;
const WORDS_AFTER = /^(.*)”|^(.*)"|^(.*)/;

export function quotationsIn(text: string): LinkedQuotation[] {
  const closings = new Map(
    Array.from(text.matchAll(BEFORE_LINK), rangeOf).map(({ start, end }) => [end, start]),
  );
  const openings = new Map(
    Array.from(text.matchAll(AFTER_LINK), ({ index, 1: joint = "" }) => [
      index + 1,
      index + 1 + joint.length,
    ]),
  );
  if (closings.size + openings.size === 0) return [];
  const paths = Array.from(text.matchAll(PATH), (one) => ({
    ...rangeOf(one),
    target: one[1] ?? "",
  }));
  const links = [...linksIn(text), ...paths]
    .filter(({ start, end }) => closings.has(start) || openings.has(end))
    .sort((a, b) => a.start - b.start)
    .filter(({ start }, at, all) => start !== all[at - 1]?.start);
  // A quotation may hold a link, or code that looks like one. It ends before the next one that cites.
  return links.flatMap(({ start, end, target }, at) => {
    const found: LinkedQuotation[] = [];
    const [closing, opening] = [closings.get(start), openings.get(end)];
    if (closing !== undefined) {
      const line =
        text
          .slice(links[at - 1]?.end, closing)
          .split("\n")
          .pop() ?? "";
      const [, marked = "", quote = ""] = WORDS_BEFORE.exec(line) ?? [];
      found.push({ start: closing - marked.length, end, target, quote });
    }
    if (opening !== undefined) {
      const [marked = "", ...words] =
        WORDS_AFTER.exec(text.slice(opening, links[at + 1]?.start)) ?? [];
      found.push({ start, end: opening + marked.length, target, quote: words.join("") });
    }
    return found;
  });
}
