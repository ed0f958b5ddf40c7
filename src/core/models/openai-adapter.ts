import type OpenAI from "openai";
import * as z from "zod";
import type { ChatReply, ChatRequest } from "./chat";
import type { Adapter } from "./connection";
import type { Dialect } from "./dialect";
import { OPENAI_SEARCH_BOUND, searchWithOpenAi } from "./openai-search";
import { vendorAt } from "./presets";
import { requiresEveryField, wireSchema } from "./wire-schema";

const count = z.number().nonnegative();

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
    refusal: z.string().nullish(),
    reasoning: z.unknown().optional(),
    reasoning_content: z.unknown().optional(),
  }),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      total_tokens: count.catch(0),
      prompt_tokens_details: z
        .object({ cached_tokens: count.nullish(), cache_write_tokens: count.nullish() })
        .nullish(),
      completion_tokens_details: z.object({ reasoning_tokens: count.nullish() }).nullish(),
    })
    .nullable()
    .catch(null),
});

const embeddingsSchema = z.object({
  // A server that serialises Protocol Buffers leaves out an index of zero.
  data: z.array(z.object({ index: count.default(0), embedding: z.array(z.number()) })),
  usage: z.object({ prompt_tokens: count }).nullable().catch(null),
});

/** OpenAI's third generation is trained to be shortened. Other servers may refuse the field. */
const SHORT_DIMENSIONS = 512;

const modelsSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** OpenRouter refuses a host whose price equals the limit. */
const justAbove = (usd: number): string => (usd + 1e-6).toFixed(6);

/** Without these, OpenRouter may pick a host that ignores the schema or asks more, or drop the prompt's middle. */
const openRouterOptions = ({ ceiling }: ChatRequest): object => ({
  provider: {
    require_parameters: true,
    ...(ceiling && {
      max_price: {
        prompt: justAbove(ceiling.input),
        completion: justAbove(ceiling.output),
        request: justAbove(0),
      },
    }),
  },
  plugins: [{ id: "context-compression", enabled: false }],
});

function responseFormat(
  request: ChatRequest,
  dialect: Dialect,
): OpenAI.ChatCompletionCreateParams["response_format"] {
  if (dialect.responseFormat === "prompt") return undefined;
  if (dialect.responseFormat === "json_object") return { type: "json_object" };
  return {
    type: "json_schema",
    json_schema: {
      name: request.schemaName.replace(/[^\w-]/g, "_").slice(0, 64),
      strict: requiresEveryField(request.schema),
      schema: { ...wireSchema(request.schema, dialect.schemaBounds) },
    },
  };
}

function replyOf({ choices: [choice], usage }: z.infer<typeof completionSchema>): ChatReply {
  const { content, refusal, reasoning, reasoning_content } = choice.message;
  const reasoningTokens = usage?.completion_tokens_details?.reasoning_tokens ?? 0;
  const refused = Boolean(refusal) || choice.finish_reason === "content_filter";
  const ended = choice.finish_reason === "length" ? "cut-short" : "complete";
  return {
    text: Array.isArray(content) ? content.map((part) => part.text).join("") : (content ?? ""),
    reasoned: Boolean(reasoning) || Boolean(reasoning_content) || reasoningTokens > 0,
    finish: refused ? "refused" : ended,
    usage: usage && {
      inputTokens: usage.prompt_tokens,
      // Some servers, such as xAI's, bill reasoning but count it only in the total.
      outputTokens: Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens),
      cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
      reasoningTokens,
      cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens ?? undefined,
    },
  };
}

/** Chat Completions and Embeddings, which OpenAI and every compatible server share. */
export const openAiAdapter: Adapter = {
  async chat(connection, request, dialect) {
    const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
      model: connection.profile.modelName,
      messages: [...request.messages],
      [dialect.maxTokensName]: request.maxOutputTokens,
      temperature: dialect.temperature ?? undefined,
      response_format: responseFormat(request, dialect),
      ...(vendorAt(connection.root) === "openrouter" && openRouterOptions(request)),
    };
    return replyOf(
      await connection.post("/chat/completions", body, completionSchema, request.signal),
    );
  },

  search: { run: searchWithOpenAi, boundFor: () => OPENAI_SEARCH_BOUND },

  async listModels(connection, signal) {
    const { data } = await connection.get("/models", modelsSchema, signal);
    return data?.map((model) => model.id) ?? [];
  },

  async embed(connection, input, signal) {
    const model = connection.profile.modelName;
    const shortens = vendorAt(connection.root) === "openai" && model.startsWith("text-embedding-3");
    const body: OpenAI.EmbeddingCreateParams = {
      model,
      input,
      encoding_format: "float",
      dimensions: shortens ? SHORT_DIMENSIONS : undefined,
    };
    const { data, usage } = await connection.post("/embeddings", body, embeddingsSchema, signal);
    const byIndex = new Map(data.map(({ index, embedding }) => [index, embedding]));
    return {
      rows: data.map((_, index) => byIndex.get(index) ?? []),
      inputTokens: usage?.prompt_tokens ?? null,
    };
  },
};
