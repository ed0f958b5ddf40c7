import { payerOf } from "../../core/budget/frugality";
import type { Razor } from "../../core/engine/razor";
import { isWebAddress } from "../../core/evidence/source";
import type { SearchReply } from "../../core/models/chat";
import { buildMessages } from "../../core/models/prompt";
import { withoutReasoning } from "../../core/models/reply-json";
import { nameToShow } from "../../core/notes/hidden-text";
import { problemOf } from "../../core/ports/problem";
import { THE_WEB } from "../../core/privacy/way-out";
import type { CallSize, TaskContext } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import type { Claim } from "./claims";
import { judgementOf, OUTCOMES, type ClaimJudgement } from "./finding";
import { asShown, claimListing } from "./listings";
import { PROMPTS } from "./prompts";
import { reasonIn } from "./reasons";

const MOST_SOURCES = 3;

/** A model's reasoning between its searches comes out of the reply's allowance too. */
export const SEARCH_CALL = {
  prompt: PROMPTS.factSearch,
  extra: 12_000,
  reply: 8_000,
  skims: true,
} satisfies CallSize;

type VendorReply = Pick<SearchReply, "text" | "sources" | "suggestions">;

/** One paid call with the vendor's web search. */
function searchWithVendor(
  { providers, wayOut, prompts, gate }: Razor,
  { task, signal, trace }: TaskContext,
  path: string,
  listing: string,
): Promise<SearchReply> {
  const profile = providers.profileFor(task.taskType);
  providers.assertAgreed(task, profile);
  return wayOut.send(THE_WEB, { notes: [path], data: listing }, ({ data: cleared, recheck }) => {
    const data = { title: nameToShow(path), note: asShown(cleared) };
    const messages = buildMessages(prompts.get(PROMPTS.factSearch), { variables: {}, data }, null);
    const call = { profile, messages, maxOutputTokens: SEARCH_CALL.reply, signal, trace, recheck };
    return providers.observe(profile, signal, gate.search({ ...call, payer: payerOf(task) }));
  });
}

const PART_OPENING = /^[^\w\n]*C(\d+)\b/gm;
const OPENING_WORD = /^\W*(?:C\d+\W+)?(?:verdict\W+)?([a-z]+)[\s*_.:：,，。—–-]*/i;
/** As a vendor sets them into its text. */
const LINKS = /\s*\(?\[[^[\]]*\]\(\S*\)\)?|\s*\(?https?:\/\/\S+/g;

/** Each claim takes its own part of the reply, and only the pages that are cited there. */
function judgementsIn(
  { text, sources }: VendorReply,
  claims: readonly Claim[],
  listing: string,
): Map<Claim, ClaimJudgement> {
  const answerStart = Math.max(0, text.lastIndexOf(withoutReasoning(text)));
  const openings = [...text.matchAll(PART_OPENING)].filter(({ index }) => index >= answerStart);
  const parts = openings.map(({ 1: number, index }, at) => ({
    number: Number(number),
    start: index,
    end: openings[at + 1]?.index ?? text.length,
  }));
  const isAlone = claims.length === 1;
  const judged = new Map<Claim, ClaimJudgement>();
  for (const [at, claim] of claims.entries()) {
    const [own, second] = parts.filter(({ number }) => number === at + 1);
    if (!isAlone && (!own || second)) continue;
    const { start, end } = own ?? { start: answerStart, end: text.length };
    const part = text.slice(start, end);
    const [opening = "", word = ""] = OPENING_WORD.exec(part) ?? [];
    const verdict = OUTCOMES.find((outcome) => outcome === word.toLowerCase());
    const pages = sources
      .filter(({ citedAt }) => isAlone || citedAt.some((offset) => offset >= start && offset < end))
      .filter(({ url }) => isWebAddress(url))
      .slice(0, MOST_SOURCES)
      .map(({ url, title }) => ({ url, title, quote: null }));
    const reason = reasonIn(part.slice(opening.length).replace(LINKS, ""), [listing]);
    judged.set(claim, verdict ? judgementOf(verdict, reason, pages) : judgementOf("unverifiable"));
  }
  return judged;
}

/**
 * The sources are those that the vendor's search reports, whatever addresses the text may hold. A claim that
 * the reply passed over is left out. Null when the vendor skipped the search.
 */
export async function judgeByVendor(
  razor: Razor,
  context: TaskContext,
  path: string,
  claims: readonly Claim[],
): Promise<Readonly<{ judged: Map<Claim, ClaimJudgement>; suggestions: string | null }> | null> {
  const listing = claimListing(claims);
  const search = async (): Promise<VendorReply> => {
    const { text, sources, suggestions } = await searchWithVendor(razor, context, path, listing);
    return { text, sources, suggestions };
  };
  try {
    // A skipped search is not saved, so that a retry asks again.
    const reply = await context.once(`searches for ${hashJson([path, listing])}`, search);
    return { judged: judgementsIn(reply, claims, listing), suggestions: reply.suggestions };
  } catch (error) {
    if (problemOf(error).code === "search-skipped") return null;
    throw error;
  }
}
