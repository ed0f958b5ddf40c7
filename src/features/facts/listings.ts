// How claims and evidence are set out for a model. Each line is one sentence, item or row, still in
// Markdown, so that the way out can tell its links. A line with no number is there for context.
import { openingNoComment } from "../../core/notes/hidden-text";
import type { Sentence } from "../../core/notes/sentences";
import type { Statement } from "../../core/notes/statements";
import type { Claim } from "./claims";
import { sourceOf, type PlacedPassage } from "./lookup";

const GAP = "…";

const oneLine = (markdown: string): string =>
  markdown
    .replace(/\n[ \t>]*/g, " ")
    .replace(/^\||\|\s*$/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** In brackets, so that no text can pass for a numbered line. */
const contextLine = (markdown: string): string =>
  /^#+ /.test(markdown) ? oneLine(markdown) : `(${oneLine(markdown)})`;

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
    lines.set(statement.start, `C${at + 1}: ${markOf(statement)}${oneLine(statement.text)}`);
  return [...lines]
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line)
    .join("\n");
}

/** The passages as P1, P2 and so on, under their sources, headings and table heads. */
export function passageListing(passages: readonly PlacedPassage[]): string {
  const lines = passages.flatMap((passage, at) => {
    const { origin, under = [], text } = passage;
    const before = passages[at - 1];
    const last = before && sourceOf(before) === sourceOf(passage) ? before : null;
    const known = last ? [...(last.under ?? []), last.text] : [];
    return [
      ...(last ? [] : [`From ${oneLine(openingNoComment(origin.title))}:`]),
      ...(last && last.at + 1 < passage.at ? [GAP] : []),
      ...under.filter((line) => !known.includes(line)).map(contextLine),
      `P${at + 1}: ${oneLine(text)}`,
    ];
  });
  return lines.join("\n");
}
