import type { JsonSchema } from "../ports/json";
import type { Usage } from "../trace/charges";

export type ChatMessage = Readonly<{ role: "system" | "user" | "assistant"; content: string }>;

export interface ChatRequest {
  readonly messages: readonly ChatMessage[];
  readonly schemaName: string;
  readonly schema: JsonSchema;
  readonly maxOutputTokens: number;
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
