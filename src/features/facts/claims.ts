import { runsOf } from "../../core/notes/blocks";
import { withLf } from "../../core/notes/line-ends";
import { endsInStop, isQuestion } from "../../core/notes/punctuation";
import { plainText, type Sentence } from "../../core/notes/sentences";
import { SPACED_LETTER, UNSPACED } from "../../core/notes/spelling";
import { type Range } from "../../core/notes/splices";
import {
  isLeadIn,
  ownWordsOf,
  refersBack,
  statementsOf,
  type Statement,
} from "../../core/notes/statements";
import { groupBy } from "../../core/ports/lists";
import { ProblemError } from "../../core/ports/problem";
import type { SkipKind, SkippedText } from "./finding";

const MOST_CLAIMS = 500;
/** How many of the sentences between a claim and its subject go with it. */
const MOST_BETWEEN = 3;
const LONGEST_PLACE = 60;

/** One of the note's own sentences, items or rows, so that no model can misstate what the note says. */
export interface Claim extends Range {
  readonly text: string;
  /** Its range is in the note's text with LF line ends. */
  readonly statement: Statement;
  /** The sentences before it that may hold its subject, in order. */
  readonly leansOn: readonly Statement[];
  /** Those that a model is shown with it, whether or not it seems to need them. */
  readonly follows: readonly Statement[];
  /** Tells it from the same words elsewhere in the note, where they are about something else. */
  readonly place?: string;
}

/** A note's claims, and what code can tell is none. */
export type NoteClaims = Readonly<{ claims: Claim[]; skipped: SkippedText[] }>;

const WORD = new RegExp(`[ァ-ヺ][ァ-ヺー]*|[${UNSPACED}]{1,2}|${SPACED_LETTER}+`, "gu");
/** Fewer make a label, unless they stand in a list or a table, or end in a stop. */
const FEWEST_WORDS = 3;
/** A longer lead-in says something of its own. */
const LEAD_IN_WORDS = 8;
/** It may end in a full stop. */
const JAPANESE_QUESTION = /(?:の|[まで]す|ろう|ょう)か[。．]$/;
const LONE_LINK = /^(?:\[\[[^[\]]+\]\]|\[[^[\]]*\]\(\S+\)|<?https?:\S+|(?:#\S+\s*)+)$/;

const wordCount = (text: string): number => text.match(WORD)?.length ?? 0;
const asks = (text: string): boolean => isQuestion(text) || JAPANESE_QUESTION.test(text);

/** Whether version 0.1 took it for a claim. */
export const isFullSentence = (text: string): boolean =>
  !asks(text) && !isLeadIn(text) && wordCount(text) >= FEWEST_WORDS;

const isListed = ({ block }: Statement): boolean => block.kind === "item" || block.kind === "row";

function skipOf(statement: Statement, text: string): SkipKind | null {
  const { text: markdown, under } = statement;
  if (asks(text)) return "question";
  if (isLeadIn(text)) return wordCount(text) < LEAD_IN_WORDS ? "fragment" : null;
  if (isFullSentence(text)) return null;
  // "The noble gases are:" makes a claim of a bare link.
  if (LONE_LINK.test(markdown) && !isLeadIn(plainText(under.at(-1)?.text ?? ""))) return "fragment";
  return isListed(statement) || (wordCount(text) > 1 && endsInStop(text)) ? null : "fragment";
}

/** For each statement of a section: the sentence that names its subject, and the nearest of those since. */
function leanedOnIn(section: readonly Statement[]): Statement[][] {
  const extended = (chain: readonly Statement[], next: Statement): Statement[] => [
    ...chain.slice(0, 1),
    ...[...chain.slice(1), next].slice(-MOST_BETWEEN),
  ];
  let inBlock: Statement[] = [];
  let inProse: Statement[] = [];
  return section.map((statement) => {
    if (inBlock[0]?.block !== statement.block) inBlock = [];
    if (statement.block.kind !== "row" && !refersBack(statement.text)) inProse = [];
    // An item or a row is about what it begins with, or what it stands under.
    // Where no sentence names a subject for certain, each paragraph is taken to open with its own.
    const isUnnamed = inProse[0] && inBlock.length > MOST_BETWEEN && refersBack(inProse[0].text);
    const leansOn = isListed(statement) || isUnnamed ? inBlock : inProse;
    inBlock = extended(inBlock, statement);
    if (statement.block.kind !== "row") inProse = extended(inProse, statement);
    return leansOn;
  });
}

const headingAbove = ({ under }: Statement): number | undefined =>
  under.findLast(({ text }) => text.startsWith("#"))?.start;

/** What gives a claim its meaning, outermost first. */
export const contextOf = ({ statement, leansOn }: Claim): Sentence[] => [
  ...statement.under,
  ...leansOn,
];

/** A line of context as it reads. */
export const nameOfLine = ({ text }: Sentence): string => plainText(text.replace(/^#+ /, ""));

/** The names that a claim's place may have, outermost first. */
export const placesOf = (claim: Claim): string[] =>
  contextOf(claim)
    .map((line) => Array.from(nameOfLine(line)))
    .map((name) => name.slice(0, LONGEST_PLACE).join("").trim());

/** Words that stand twice are one claim if their surroundings are the same, and else two. */
function toldApart(twins: readonly Claim[]): Claim[] {
  const byContext = groupBy(twins, (claim) => placesOf(claim).join("\n"));
  const distinct = [...byContext.values()].flatMap((same) => same.slice(0, 1));
  if (distinct.length === 1) return distinct;
  const holders = groupBy(
    distinct.flatMap((claim) => [...new Set(placesOf(claim))]),
    (place) => place,
  );
  return distinct.map((claim) => {
    const places = placesOf(claim);
    const own = places.find((place) => holders.get(place)?.length === 1);
    return { ...claim, place: own ?? (places.join(" › ") || undefined) };
  });
}

/** Tells what a selection touches. Words that stand more than once count everywhere, since any may be meant. */
function touchedBy(selection: string, text: string): (range: Range) => boolean {
  const selected = withLf(selection).trim();
  const own = ownWordsOf(text);
  const searched = own.includes(selected) ? own : text;
  const covered = new Uint8Array(text.length);
  const next = (from: number): number => (selected === "" ? -1 : searched.indexOf(selected, from));
  for (let at = next(0); at !== -1; at = next(at + selected.length))
    covered.fill(1, at, at + selected.length);
  return ({ start, end }) => covered.subarray(start, end).includes(1);
}

/** A note's claims in order. With a selection, those that it touches. */
export function readClaims(note: string, selection?: string): NoteClaims {
  const text = withLf(note);
  const isTouched = selection === undefined ? () => true : touchedBy(selection, text);
  const claims: Claim[] = [];
  const skipped: SkippedText[] = [];
  for (const section of runsOf(statementsOf(text), headingAbove)) {
    const leanedOn = leanedOnIn(section);
    for (const [at, statement] of section.entries()) {
      const { start, text: markdown } = statement;
      const [words, end] = [plainText(markdown), start + markdown.length];
      const kind = skipOf(statement, words);
      if (kind && isTouched({ start, end })) skipped.push({ claim: words, kind });
      if (kind) continue;
      const leansOn = leanedOn[at] ?? [];
      const follows = [...new Set([...leansOn, ...section.slice(Math.max(0, at - 2), at)])];
      claims.push({ text: words, start, end, statement, leansOn, follows });
    }
  }
  const byText = groupBy(claims, (claim) => claim.text);
  const distinct = [...byText.values()].flatMap((twins) => {
    const apart = toldApart(twins);
    const touched = new Set(twins.filter(isTouched).map((twin) => placesOf(twin).join("\n")));
    return apart.filter((claim) => touched.has(placesOf(claim).join("\n")));
  });
  return { claims: distinct.sort((a, b) => a.start - b.start), skipped };
}

export const claimsOf = (note: string, selection?: string): Claim[] =>
  readClaims(note, selection).claims;

export function assertCheckable(path: string, { length }: Claim[], inSelection: boolean): void {
  if (length === 0) throw new ProblemError({ code: "no-claims", path, inSelection });
  if (length > MOST_CLAIMS) {
    throw new ProblemError({ code: "too-many-claims", path, claims: length, limit: MOST_CLAIMS });
  }
}
