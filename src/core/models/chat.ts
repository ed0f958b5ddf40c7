import type { JsonSchema } from "../ports/json";
import type { Rates, Usage } from "../trace/charges";

export type ChatMessage = Readonly<{ role: "system" | "user" | "assistant"; content: string }>;

export interface ChatRequest {
  readonly messages: readonly ChatMessage[];
  readonly schemaName: string;
  readonly schema: JsonSchema;
  readonly maxOutputTokens: number;
  /** The highest prices that may be paid, for a server that chooses among hosts. */
  readonly ceiling?: Rates | null;
  readonly signal: AbortSignal;
}

export interface ChatReply {
  readonly text: string;
  /** Whether the server sent reasoning apart from the text. */
  readonly reasoned: boolean;
  readonly finish: "complete" | "cut-short" | "refused";
  readonly usage: Usage | null;
  /** How many web searches the vendor says it ran, if it was offered any. */
  readonly searches?: number;
}

/** One call to one model, with no retry. Expected failures are thrown as `ProblemError`. */
export type ChatTransport = (request: ChatRequest) => Promise<ChatReply>;

export type SearchRequest = Omit<ChatRequest, "schemaName" | "schema">;

/** A reply in prose from a model that could use its vendor's web search. */
export interface SearchReply extends ChatReply {
  readonly searches: number;
  /** The pages that the reply rests on, as the vendor's search reports them. None is from the text alone. */
  readonly sources: readonly Readonly<{
    url: string;
    title: string;
    /** The offsets in `text` at which it is cited, as far as the vendor tells. */
    citedAt: readonly number[];
  }>[];
  /** HTML that the vendor's terms require to be shown with the results. */
  readonly suggestions: string | null;
}
