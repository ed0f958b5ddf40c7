import * as z from "zod";
import { FOOTNOTE_MARK } from "../../core/notes/attachments";
import type { Citation } from "../../core/notes/citation-footnotes";
import { scanLinks } from "../../core/notes/links";
import { CONTROLS } from "../../core/notes/live/marks";
import { plainText, sentencesOf } from "../../core/notes/sentences";
import { applySplices } from "../../core/notes/splices";

const sourceSchema = z.object({
  path: z.string(),
  heading: z.string().nullable(),
  page: z.number().nullable(),
  quote: z.string(),
});

/** Words that code found in a note. */
export type AnswerSource = z.infer<typeof sourceSchema>;

/** `cites` are places among the answer's citations, counted from 1. */
const statementSchema = z.object({ text: z.string(), cites: z.array(z.int().positive()).min(1) });

export const answerSchema = z.object({
  /** The task that gave it. */
  taskId: z.string(),
  question: z.string(),
  /** With `unconfirmed`, the model answered, but nothing that it quoted was found. */
  outcome: z.enum(["full", "partial", "silent", "unconfirmed"]),
  statements: z.array(statementSchema),
  citations: z.array(sourceSchema),
  /** How many of the model's statements had no confirmed quotation. */
  leftOut: z.int(),
  /** What the answer is about, as a concept's name. May be empty. */
  concept: z.string(),
  /** Every note of which the model saw a passage, the best first. */
  consulted: z.array(z.string()),
  /** Notes that match, and were no source because a model wrote them. */
  drafts: z.array(z.string()),
});

export type VaultAnswer = z.infer<typeof answerSchema>;

export const isAnswered = ({ statements }: VaultAnswer): boolean => statements.length > 0;

export const citedNotes = ({ citations }: VaultAnswer): string[] => [
  ...new Set(citations.map(({ path }) => path)),
];

/** On one line and without marks. A link gives its words: only a citation leads anywhere. */
function wordsOf(sentence: string): string {
  const bare = sentence.replace(FOOTNOTE_MARK, "").replace(CONTROLS, "");
  const links = scanLinks(bare).map(({ start, end }) => ({
    ...{ start, end },
    text: plainText(bare.slice(start, end)),
  }));
  return applySplices(bare, links).trim();
}

const MARKED_STOP = /(\p{Sentence_Terminal}["'”’」』）)]*)((?:\[\^[^[\]\s]+\])+)/gu;

/** A stop with marks after it ends a sentence in any script, whatever follows, and the marks are that sentence's. */
const markedSentences = (text: string): string[] =>
  text
    .replace(/\s+/g, " ")
    .replace(MARKED_STOP, "$2$1\n")
    .split("\n")
    .flatMap((line) => sentencesOf(line).map((sentence) => sentence.text));

/** Keeps the sentences of a reply that bear the mark of a confirmed quotation, and numbers those as they are met. */
export function confirmedPartOf(
  written: readonly string[],
  confirmed: readonly Citation[],
): Pick<VaultAnswer, "statements" | "citations" | "leftOut"> {
  const byMark = new Map(confirmed.map((citation) => [citation.mark, citation]));
  const citations: AnswerSource[] = [];
  const numberOf = ({ path, heading, page, quote }: Citation): number =>
    citations.findIndex((met) => met.path === path && met.quote === quote) + 1 ||
    citations.push({ path, heading, page, quote });

  const statements: VaultAnswer["statements"] = [];
  let leftOut = 0;
  for (const sentence of written.flatMap(markedSentences)) {
    const text = wordsOf(sentence);
    if (!/[\p{L}\p{N}]/u.test(text)) continue;
    const own = (sentence.match(FOOTNOTE_MARK) ?? []).flatMap((mark) => byMark.get(mark) ?? []);
    if (own.length === 0) leftOut++;
    else statements.push({ text, cites: [...new Set(own.map(numberOf))].sort((a, b) => a - b) });
  }
  return { statements, citations, leftOut };
}
