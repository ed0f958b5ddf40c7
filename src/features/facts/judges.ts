import * as z from "zod";
import { payerOf } from "../../core/budget/frugality";
import { findEvidence, type EvidenceSearch } from "../../core/engine/find-evidence";
import type { Razor } from "../../core/engine/razor";
import { wordingsOf } from "../../core/evidence/quotable-text";
import { findQuotation } from "../../core/evidence/quotation";
import { isWebAddress, notesAmong, type Passage } from "../../core/evidence/source";
import { buildMessages, promptsOf } from "../../core/models/prompt";
import { withoutReasoning } from "../../core/models/reply-json";
import { replyOf } from "../../core/models/reply-schema";
import type { SearchReply } from "../../core/models/chat";
import { noteNameOf } from "../../core/notes/names";
import { plainText, sentencesOf } from "../../core/notes/sentences";
import { problemOf } from "../../core/ports/problem";
import { THE_WEB } from "../../core/privacy/way-out";
import type { CallSize, TaskContext } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { VERDICTS, type FindingCitation, type Verdict } from "./finding";
import factSearch from "./prompts/fact-search.json";
import factVerdict from "./prompts/fact-verdict.json";

export const PROMPTS = promptsOf({ factVerdict, factSearch });

export const VERDICT_CALL = {
  prompt: PROMPTS.factVerdict,
  extra: 8_000,
  reply: 1_000,
  skims: true,
} satisfies CallSize;

/** A model's reasoning between its searches comes out of the reply's allowance too. */
export const SEARCH_CALL = {
  prompt: PROMPTS.factSearch,
  extra: 2_000,
  reply: 8_000,
  skims: true,
} satisfies CallSize;

/** What a model said of a claim, with only those sources that code could confirm. */
type Judgement = Readonly<{ verdict: Verdict; sources: FindingCitation[]; suggestions?: string }>;

const PASSAGES_SHOWN = 6;
const MOST_SOURCES = 3;

const REPLY = replyOf(
  z.object({
    quote: z.string().meta({
      minLength: 1,
      maxLength: 600,
      description:
        "Copy, word for word, the sentence of the evidence that bears most on the claim.",
    }),
    verdict: z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(VERDICTS))
      .describe(
        "supported if the evidence shows that all of the claim is true, refuted if it shows that any of it is false, else unverifiable.",
      ),
  }),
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
function citationsFor(quote: string, passages: readonly Passage[]): FindingCitation[] {
  const pieces = quote.split("\n").flatMap((line) => sentencesOf(line));
  const holding = (words: string): Passage | undefined =>
    passages.find(({ text }) =>
      [text, plainText(text)].some((form) => findQuotation(words, form) !== null),
    );
  const cited = pieces.flatMap(
    ({ text }) => [text, ...wordingsOf(text)].map(holding).find(Boolean) ?? [],
  );
  return [...new Set(cited)]
    .slice(0, MOST_SOURCES)
    .map(({ origin, text }) => ({ ...origin, quote: text }));
}

/** The model never names a source: it quotes, and code finds where the quotation is from. */
export async function judgeByEvidence(
  razor: Razor,
  context: TaskContext,
  search: EvidenceSearch,
): Promise<Judgement> {
  const { path, claim } = search;
  const key = stepKeyOf(path, claim);
  const passages = await context.once(`evidence for ${key}`, () =>
    findEvidence(razor, search, PASSAGES_SHOWN, context.signal),
  );
  if (passages.length === 0) return { verdict: "unverifiable", sources: [] };
  const { quote, verdict } = await razor.ask(context, {
    prompt: PROMPTS.factVerdict,
    step: `verdict on ${key}`,
    variables: {},
    data: { subject: noteNameOf(path), evidence: evidenceText(passages), claim },
    plain: ["claim"],
    notes: [path, ...notesAmong(passages)],
    picked: search.isNamed ? [] : notesAmong(passages),
    ...REPLY,
    mayEcho: true,
    checksReferences: true,
    maxOutputTokens: VERDICT_CALL.reply,
  });
  return { verdict, sources: citationsFor(quote, passages) };
}

/** One paid call with the vendor's web search. */
function searchWithVendor(
  { providers, wayOut, prompts, gate }: Razor,
  { task, signal, trace }: TaskContext,
  path: string,
  claim: string,
): Promise<SearchReply> {
  const profile = providers.profileFor(task.taskType);
  providers.assertAgreed(task, profile);
  return wayOut.send(THE_WEB, { notes: [path], data: claim }, ({ data: cleared, recheck }) => {
    const data = { subject: noteNameOf(path), claim: plainText(cleared) };
    const messages = buildMessages(prompts.get(PROMPTS.factSearch), { variables: {}, data }, null);
    const call = { profile, messages, maxOutputTokens: SEARCH_CALL.reply, signal, trace, recheck };
    return providers.observe(profile, signal, gate.search({ ...call, payer: payerOf(task) }));
  });
}

const OPENING_WORD = /^\W*(?:verdict\W+)?(\w+)/i;

/**
 * The sources are those that the vendor's search reports, whatever addresses the text may hold. Null
 * when the vendor skipped the search.
 */
export function judgeByVendor(
  razor: Razor,
  context: TaskContext,
  path: string,
  claim: string,
): Promise<Judgement | null> {
  const search = async (): Promise<Judgement> => {
    const { text, sources, suggestions } = await searchWithVendor(razor, context, path, claim);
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
}
