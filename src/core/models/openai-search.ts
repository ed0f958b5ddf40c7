import * as z from "zod";
import { append } from "../ports/lists";
import { parseAddress } from "./address";
import type { Connection } from "./connection";
import type { SearchReply, SearchRequest } from "./chat";
import type { SearchBound } from "./meter";

/** Each is billed. */
const MOST_SEARCHES = 3;
/** OpenAI holds a searching model to this context, whatever its own. */
const SEARCH_CONTEXT_TOKENS = 128_000;

/** Pages are billed as input. The model reads its context again after each search, and after one that is denied. */
export const OPENAI_SEARCH_BOUND: SearchBound = {
  searches: MOST_SEARCHES,
  inputTokens: (MOST_SEARCHES + 1) * SEARCH_CONTEXT_TOKENS,
};

const ADDRESS = /https?:\/\/(?:[^\s()<>"\]]|\([^\s()]*\))*[^\s()<>"\].,;]?/g;

const count = z.number().nonnegative();
const pageSchema = z.object({ url: z.string().nullish(), title: z.string().nullish() });

const responseSchema = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(
    z.object({
      type: z.string(),
      status: z.string().nullish(),
      action: pageSchema.extend({ sources: z.array(pageSchema).nullish() }).nullish(),
      content: z
        .array(
          z.object({
            type: z.string(),
            text: z.string().nullish(),
            annotations: z.array(pageSchema.extend({ start_index: count.nullish() })).nullish(),
          }),
        )
        .nullish(),
    }),
  ),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z
        .object({ cached_tokens: count.nullish(), cache_write_tokens: count.nullish() })
        .nullish(),
      output_tokens_details: z.object({ reasoning_tokens: count.nullish() }).nullish(),
    })
    .nullable()
    .catch(null),
});

/** The vendor tags the addresses that it cites, and not those that it consulted. */
function untagged(address: string): string {
  const url = parseAddress(address);
  if (url?.searchParams.get("utm_source") !== "openai") return address;
  return address.replace(/([?&])utm_source=openai&?/, "$1").replace(/[?&](?=#|$)/, "");
}

function replyOf(response: z.output<typeof responseSchema>): SearchReply {
  const { status, incomplete_details: details, output, usage } = response;
  const calls = output.filter(
    (item) => item.type === "web_search_call" && item.status !== "failed",
  );
  const parts = output.flatMap((item) => (item.type === "message" ? (item.content ?? []) : []));
  const text = parts.map((part) => part.text ?? "").join("\n");

  const named = new Map<string, number[]>();
  for (const { 0: url, index } of text.matchAll(ADDRESS))
    append(named, untagged(url.replace(/[.,;]$/, "")), index);
  const annotated = new Map<string, number[]>();
  let offset = 0;
  for (const part of parts) {
    for (const { url, start_index: start } of part.annotations ?? [])
      if (url && typeof start === "number") append(annotated, untagged(url), offset + start);
    offset += (part.text ?? "").length + 1;
  }
  const consulted = calls.flatMap(({ action }) =>
    action ? [action, ...(action.sources ?? [])] : [],
  );
  const cited = [
    ...consulted.filter(({ url }) => url && named.has(untagged(url))),
    ...parts.flatMap((part) => part.annotations ?? []),
  ].flatMap(({ url, title }) => (url ? { url: untagged(url), title: title ?? "" } : []));

  const refused = details?.reason === "content_filter" || parts.some((p) => p.type === "refusal");
  const reasoningTokens = usage?.output_tokens_details?.reasoning_tokens ?? 0;
  return {
    text,
    reasoned: reasoningTokens > 0,
    finish: refused ? "refused" : status === "incomplete" ? "cut-short" : "complete",
    usage: usage && {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      reasoningTokens,
      cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens ?? undefined,
    },
    searches: calls.length,
    sources: [...new Map(cited.map((source) => [source.url, source])).values()].map((source) => ({
      ...source,
      citedAt: named.get(source.url) ?? annotated.get(source.url) ?? [],
    })),
    suggestions: null,
  };
}

/** The Responses API with web search. It is asked for prose: under a schema, citations go missing. */
export async function searchWithOpenAi(
  connection: Connection,
  { messages, maxOutputTokens, signal }: SearchRequest,
): Promise<SearchReply> {
  const body = {
    model: connection.profile.modelName,
    input: messages,
    // Without a location, results lean to the United States.
    tools: [{ type: "web_search", user_location: { type: "approximate" } }],
    tool_choice: "required",
    max_tool_calls: MOST_SEARCHES,
    include: ["web_search_call.action.sources"],
    max_output_tokens: maxOutputTokens,
    store: false,
  };
  return replyOf(await connection.post("/responses", body, responseSchema, signal));
}
