// How claims and evidence are set out for a model. A listing passes the way out with each sentence, item
// or row as it is written, on lines of its own, since a link's definition is told by where it stands. Only
// `asShown` then makes each one plain line behind its number. A line with no number is there for context.
import { openingNoComment } from "../../core/notes/hidden-text";
import type { Sentence } from "../../core/notes/sentences";
import type { Statement } from "../../core/notes/statements";
import { plainLines } from "../../core/privacy/link-mask";
import type { Claim } from "./claims";
import { sourceOf, type PlacedPassage } from "./lookup";

const GAP = "…";
/** A character for private use, which parts the records. */
const SEPARATOR = "\uE001";
/** The label of a context line. It is shown in brackets, so that no text can pass for a numbered line. */
const CONTEXT = "(";

const record = (label: string, markdown = ""): string =>
  `${label}\n${markdown.replaceAll(SEPARATOR, "")}\n`;

const oneLine = (markdown: string): string =>
  markdown
    .replace(/\n[ \t>]*/g, " ")
    .replace(/^\||\|\s*$/g, "")
    .replace(/\s+/g, " ")
    .trim();

const contextLine = (markdown: string): string =>
  record(/^#+ /.test(markdown) ? "" : CONTEXT, markdown);

/** A listing that the way out has cleared, as a model reads it. */
export function asShown(cleared: string): string {
  const lines = cleared.split(SEPARATOR).map((one) => {
    const [label = "", ...written] = one.split("\n");
    const text = oneLine(written.join("\n"));
    return label === CONTEXT ? `(${text})` : label + text;
  });
  return plainLines(lines.join("\n"));
}

function markOf({ block, start }: Statement): string {
  const marks = block.kind === "item" ? block.text.slice(0, start - block.start) : "";
  return /^[\s>]*(\d+[.)]|[-+*])\s*$/.exec(marks)?.[1]?.concat(" ") ?? "";
}

/** The claims as C1, C2 and so on, in the note's order and among the lines that give them their meaning. */
export function claimListing(claims: readonly Claim[]): string {
  const context = claims.flatMap(({ statement, follows }): Sentence[] => [
    ...statement.under,
    ...follows,
  ]);
  const lines = new Map(context.map(({ start, text }) => [start, contextLine(text)]));
  for (const [at, { statement }] of claims.entries())
    lines.set(statement.start, record(`C${at + 1}: ${markOf(statement)}`, statement.text));
  return [...lines]
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line)
    .join(SEPARATOR);
}

/** The passages as P1, P2 and so on, under their sources, headings and table heads. */
export function passageListing(passages: readonly PlacedPassage[]): string {
  const lines = passages.flatMap((passage, at) => {
    const { origin, under = [], text } = passage;
    const before = passages[at - 1];
    const last = before && sourceOf(before) === sourceOf(passage) ? before : null;
    const known = last ? [...(last.under ?? []), last.text] : [];
    return [
      ...(last ? [] : [record("From ", `${openingNoComment(origin.title)}:`)]),
      ...(last && last.at + 1 < passage.at ? [record(GAP)] : []),
      ...under.filter((line) => !known.includes(line)).map(contextLine),
      record(`P${at + 1}: `, text),
    ];
  });
  return lines.join(SEPARATOR);
}
