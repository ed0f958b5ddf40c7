import { blocksOf, type Block } from "./blocks";
import { citationFootnotesIn } from "./citation-footnotes";
import { withoutDisagreements } from "./disagreement";
import { bodyStartOf } from "./frontmatter";
import { emptinessIn } from "./headings/used-words";
import { hiddenIn } from "./hidden-text";
import { endsInStop } from "./punctuation";
import { BLOCK_MARKS, noteSentences, plainText, type Sentence } from "./sentences";
import { BLANK, blankOut, shifted } from "./splices";
import { verificationSections } from "./verification-section";

/** A sentence, list item or table row, with what a reader sees above it. */
export interface Statement extends Sentence {
  readonly block: Block;
  /** Outermost first: its headings, the lead-in of its list or table, and its parent items or its table's head. */
  readonly under: readonly Sentence[];
}

/** A paragraph all in bold serves as a heading below every real one. */
const BOLD_LINE = /^\*\*[^*\n]+\*\*[:：]?\s*$/;
const BOLD_LEVEL = 7;

export const isLeadIn = (text: string): boolean => /[:：]["”’)]?$/.test(text);

function headingIn({ heading, kind, text, start }: Block): (Sentence & { level: number }) | null {
  if (heading)
    return { level: heading.level, start, text: `${"#".repeat(heading.level)} ${heading.title}` };
  const isLabel = kind === "paragraph" && BOLD_LINE.test(text) && !endsInStop(plainText(text));
  return isLabel ? { level: BOLD_LEVEL, start, text: text.trim() } : null;
}

/** A comment that opens a line of text, where as many spaces would make code of that. */
const BLANK_INDENT = /^((?:[ \t>]|[-*+] |\d+[.)] )*)\0(?=.*[^\s\0])/gm;

/**
 * The note with spaces in place of its comments, its fact checks and what it only quotes or reports.
 * Comments are found in the whole text, since one may open in a part that is left out.
 */
export function ownWordsOf(note: string): string {
  const body = bodyStartOf(note);
  const hidden = shifted(hiddenIn(note.slice(body)), body);
  const own = blankOut(note, [
    ...hidden,
    ...verificationSections(note),
    ...citationFootnotesIn(note),
  ]);
  return withoutDisagreements(own.replace(BLANK_INDENT, "$1\u00A0").replaceAll(BLANK, " "));
}

/** What a note says in its own words. A link's definition, a picture and a remark that nothing was found say nothing. */
export function statementsOf(note: string): Statement[] {
  const visible = ownWordsOf(note);
  const isEmpty = emptinessIn(note);
  const sentences = noteSentences(visible).filter(
    ({ text }) => /[\p{L}\p{N}]/u.test(plainText(text)) && !isEmpty(text),
  );
  const blocks = blocksOf(visible);
  const statements: Statement[] = [];
  /** What stands above the children of a block. */
  const above = new Map<Block, readonly Sentence[]>();
  let headings: (Sentence & { level: number })[] = [];
  let leadIn: Sentence[] = [];
  let next = 0;
  for (const [at, block] of blocks.entries()) {
    const from = next;
    while ((sentences[next]?.start ?? Infinity) < (blocks[at + 1]?.start ?? Infinity)) next++;
    const own = block.kind === "definition" ? [] : sentences.slice(from, next);
    const heading = headingIn(block);
    if (heading) headings = headings.filter(({ level }) => level < heading.level);

    const isListed = block.kind === "item" || block.kind === "table-head";
    const outer = (block.parent && above.get(block.parent)) ?? headings;
    const under = isListed ? [...new Set([...outer, ...leadIn])] : outer;
    for (const sentence of own) statements.push({ ...sentence, block, under });

    const [title = ""] = block.text.replace(BLOCK_MARKS, "").split("\n");
    const isTitle = block.kind === "table-head" || block.kind === "callout-title";
    const first = isTitle ? [{ start: block.start, text: title }] : own.slice(0, 1);
    above.set(block, [...under, ...first]);
    if (heading) headings = [...headings, heading];
    // The last sentence before a list or table says what it lists.
    if (block.kind === "paragraph") leadIn = heading ? [] : own.slice(-1);
    else if (!isListed || block.kind === "table-head") leadIn = [];
  }
  return statements;
}

/** Pronouns and other words that point back, in the commonest languages that space their words. */
const POINTS_BACK = new Set(
  [
    "it its they them their he him his she her this these those such former latter both also then there therefore thus however",
    "er sie es ihr ihre sein seine dies diese dieser dieses dabei dort",
    "il ils elle elles ce cet cette ces son sa ses leur él ella ellos su sus este esta ele ela esso essa questo questa hij zij het",
  ].flatMap((words) => words.split(" ")),
);

/** Whether a sentence may take its subject from the one before. In other scripts any may, with no pronoun to tell. */
export function refersBack(markdown: string): boolean {
  const text = plainText(markdown);
  if (/^(?:(?:The|That|An?|Each|All|Most|Some) \p{Ll}|\p{Ll})/u.test(text)) return true;
  if (/[^\P{L}\p{sc=Latin}]{2}/u.test(text)) return true;
  return (text.toLowerCase().match(/\p{L}+/gu) ?? []).some((word) => POINTS_BACK.has(word));
}
