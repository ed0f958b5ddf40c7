import * as z from "zod";
import { findQuotation } from "../../core/evidence/quotation";
import { noteNameOf } from "../../core/notes/names";
import { plainText, sentencesOf } from "../../core/notes/sentences";
import { isWebAddress, notesAmong, type Passage } from "../../core/evidence/source";
import { withoutReasoning } from "../../core/models/reply-json";
import { checkWith, objectOf } from "../../core/models/reply-schema";
import { problemOf } from "../../core/ports/problem";
import type { TaskContext } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { VERDICTS, type Citation, type Verdict } from "./finding";
import type { FactParts, Search } from "./parts";

/** What a model said of a claim, with only those sources that code could confirm. */
export type Judgement = Readonly<{ verdict: Verdict; sources: Citation[]; suggestions?: string }>;

/** Takes a claim as it is written. Null when the vendor skipped the search. */
export type Judge = (claim: string) => Promise<Judgement | null>;

const PASSAGES_SHOWN = 6;
const MOST_SOURCES = 3;

const REPLY = objectOf({
  quote: {
    type: "string",
    minLength: 1,
    maxLength: 600,
    description: "Copy, word for word, the sentence of the evidence that bears most on the claim.",
  },
  verdict: {
    type: "string",
    enum: VERDICTS,
    description:
      "supported if the evidence shows that all of the claim is true, refuted if it shows that any of it is false, else unverifiable.",
  },
});

const checkReply = checkWith(
  z.object({ quote: z.string(), verdict: z.string().trim().toLowerCase().pipe(z.enum(VERDICTS)) }),
);

const stepKeyOf = (path: string, claim: string): string =>
  hashJson({ subject: noteNameOf(path), claim: plainText(claim) });

const evidenceText = (passages: readonly Passage[]): string =>
  passages
    .map(({ origin: { title }, text }, at) => {
      const heading = passages[at - 1]?.origin.title === title ? "" : `From ${title}:\n`;
      return heading + text.replace(/\s+/g, " ");
    })
    .join("\n");

/** The passages that a quote comes from. Each is cited whole, so that no "not" can be cut away. */
function citationsFor(quote: string, passages: readonly Passage[]): Citation[] {
  const pieces = quote.split("\n").flatMap((line) => sentencesOf(line));
  const cited = pieces.flatMap(
    (piece) =>
      passages.find(({ text }) =>
        [text, plainText(text)].some((form) => findQuotation(piece.text, form) !== null),
      ) ?? [],
  );
  return [...new Set(cited)]
    .slice(0, MOST_SOURCES)
    .map(({ origin, text }) => ({ ...origin, quote: text }));
}

/** The model never names a source: it quotes, and code finds where the quotation is from. */
export function judgeByEvidence(parts: FactParts, context: TaskContext, search: Search): Judge {
  const { path } = search;
  return async (claim) => {
    const key = stepKeyOf(path, claim);
    const passages = await context.once(`evidence for ${key}`, () =>
      parts.findPassages({ ...search, claim }, PASSAGES_SHOWN, context.signal),
    );
    if (passages.length === 0) return { verdict: "unverifiable", sources: [] };
    const { quote, verdict } = await parts.ask(context, {
      prompt: "factVerdict",
      step: `verdict on ${key}`,
      variables: {},
      data: { subject: noteNameOf(path), evidence: evidenceText(passages), claim },
      plain: ["claim"],
      notes: [path, ...notesAmong(passages)],
      picked: search.isNamed ? [] : notesAmong(passages),
      schema: REPLY,
      check: checkReply,
      mayEcho: true,
      maxOutputTokens: 1000,
    });
    return { verdict, sources: citationsFor(quote, passages) };
  };
}

const OPENING_WORD = /^\W*(?:verdict\W+)?(\w+)/i;

/** The sources are those that the vendor's search reports, whatever addresses the text may hold. */
export const judgeByVendor =
  (parts: FactParts, context: TaskContext, path: string): Judge =>
  async (claim) => {
    const search = async (): Promise<Judgement> => {
      const { text, sources, suggestions } = await parts.search(context, path, claim);
      const word = OPENING_WORD.exec(withoutReasoning(text))?.[1]?.toLowerCase();
      const pages = sources.filter(({ url }) => isWebAddress(url)).slice(0, MOST_SOURCES);
      return {
        verdict: VERDICTS.find((verdict) => verdict === word) ?? "unverifiable",
        sources: pages.map((page) => ({ ...page, quote: null })),
        suggestions: suggestions ?? undefined,
      };
    };
    // A skipped search is not saved, so that a retry asks again.
    return context.once(`search for ${stepKeyOf(path, claim)}`, search).catch((error: unknown) => {
      if (problemOf(error).code === "search-skipped") return null;
      throw error;
    });
  };
