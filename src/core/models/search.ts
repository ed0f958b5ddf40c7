import type { AttemptResult } from "./attempt";
import type { ChatMessage, ChatReply } from "./chat";

export interface SearchRequest {
  readonly messages: readonly ChatMessage[];
  readonly maxOutputTokens: number;
  readonly signal: AbortSignal;
}

/** A reply in prose from a model that could use its vendor's web search. */
export interface SearchReply extends ChatReply {
  readonly searches: number;
  /** The pages that the reply rests on, as the vendor's search reports them. None is from the text alone. */
  readonly sources: readonly Readonly<{ url: string; title: string }>[];
  /** HTML that the vendor's terms require to be shown with the results. */
  readonly suggestions: string | null;
}

export function judgeSearch(
  provider: string,
  outputTokens: number,
  reply: SearchReply,
): AttemptResult<SearchReply> {
  if (reply.finish === "refused")
    return { ok: false, problem: { code: "model-refused", provider } };
  if (reply.finish === "cut-short") {
    return { ok: false, problem: { code: "reply-cut-short", provider, outputTokens } };
  }
  if (reply.searches === 0) return { ok: false, problem: { code: "search-skipped", provider } };
  return { ok: true, value: reply };
}
