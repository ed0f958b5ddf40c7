// The SDK gives only the requests' types: it can send through nothing but the global `fetch`, which in
// Obsidian belongs to every plugin. Its types lag behind the API, so replies are validated here.
import type { Content, GenerateContentRequest, GenerationConfig } from "@google/generative-ai";
import * as z from "zod";
import type { ChatReply, ChatRequest, SearchReply } from "./chat";
import type { Adapter, Connection } from "./connection";
import { wireSchema } from "./wire-schema";

declare module "@google/generative-ai" {
  interface GenerationConfig {
    responseJsonSchema?: object;
  }
  interface GoogleSearchRetrievalTool {
    googleSearch?: object;
  }
}

/** The API leaves out a count of zero. */
const count = z.number().nonnegative().default(0);

const partSchema = z.object({ text: z.string().default(""), thought: z.boolean().default(false) });

const groundingSchema = z.object({
  webSearchQueries: z.array(z.string()).default([]),
  groundingChunks: z
    .array(z.object({ web: z.object({ uri: z.string(), title: z.string() }).partial().optional() }))
    .default([]),
  groundingSupports: z
    .array(
      z.object({
        groundingChunkIndices: z.array(z.number()).default([]),
        segment: z.object({ endIndex: count }).optional(),
      }),
    )
    .default([]),
  searchEntryPoint: z.object({ renderedContent: z.string().optional() }).optional(),
});

const responseSchema = z
  .object({
    candidates: z
      .array(
        z.object({
          content: z.object({ parts: z.array(partSchema).optional() }).optional(),
          finishReason: z.string().optional(),
          groundingMetadata: groundingSchema.optional(),
        }),
      )
      .optional(),
    promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
    usageMetadata: z
      .object({
        promptTokenCount: count,
        candidatesTokenCount: count,
        thoughtsTokenCount: count,
        cachedContentTokenCount: count,
      })
      .optional(),
  })
  .refine((response) => response.candidates ?? response.promptFeedback ?? response.usageMetadata);

type Generated = z.infer<typeof responseSchema>;

const embeddingsSchema = z.object({
  embeddings: z.array(z.object({ values: z.array(z.number()) })),
});

/** A quarter of the full size. The models are trained to be shortened. */
const EMBEDDING_DIMENSIONS = 768;

const modelsSchema = z.object({
  models: z.array(
    z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) }),
  ),
});

function conversationOf(messages: ChatRequest["messages"]): GenerateContentRequest {
  const system = messages.filter(({ role }) => role === "system");
  const text = system.map(({ content }) => content).join("\n\n");
  return {
    systemInstruction: text ? { role: "system", parts: [{ text }] } : undefined,
    contents: messages
      .filter(({ role }) => role !== "system")
      .map(({ role, content }) => ({
        role: role === "assistant" ? "model" : "user",
        parts: [{ text: content }],
      })),
  };
}

function finishOf(reason: string | undefined): ChatReply["finish"] {
  if (reason === "STOP") return "complete";
  return reason === "MAX_TOKENS" ? "cut-short" : "refused";
}

function replyOf({ candidates, usageMetadata: usage }: Generated): ChatReply {
  const parts = candidates?.[0]?.content?.parts ?? [];
  return {
    text: parts.map((part) => (part.thought ? "" : part.text)).join(""),
    reasoned: parts.some((part) => part.thought) || Boolean(usage?.thoughtsTokenCount),
    finish: finishOf(candidates?.[0]?.finishReason),
    usage: usage
      ? {
          inputTokens: usage.promptTokenCount,
          // Thoughts are billed as output, but counted apart.
          outputTokens: usage.candidatesTokenCount + usage.thoughtsTokenCount,
          cachedTokens: usage.cachedContentTokenCount,
          reasoningTokens: usage.thoughtsTokenCount,
        }
      : null,
  };
}

/** Only pages that support some part of the reply count. Their redirect links stay as they are. */
function searchReplyOf(response: Generated): SearchReply {
  const { webSearchQueries, groundingChunks, groundingSupports, searchEntryPoint } =
    response.candidates?.[0]?.groundingMetadata ?? groundingSchema.parse({});
  const reply = replyOf(response);
  // A segment is measured in bytes.
  const bytes = new TextEncoder().encode(reply.text);
  const lastOffsetOf = (end: number): number =>
    new TextDecoder().decode(bytes.subarray(0, end)).trimEnd().length - 1;
  return {
    ...reply,
    searches: webSearchQueries.length || Math.min(1, groundingChunks.length),
    sources: groundingChunks.flatMap(({ web }, index) => {
      const supports = groundingSupports.filter((one) => one.groundingChunkIndices.includes(index));
      const citedAt = supports.flatMap(({ segment }) =>
        segment ? lastOffsetOf(segment.endIndex) : [],
      );
      return web?.uri && supports.length > 0
        ? { url: web.uri, title: web.title ?? "", citedAt }
        : [];
    }),
    suggestions: searchEntryPoint?.renderedContent ?? null,
  };
}

const bareName = (model: string): string => model.replace(/^models\//, "");

/** From Gemini 3 on, each query is billed. */
const isBilledPerPrompt = (model: string): boolean => /^gemini-[12]\./.test(bareName(model));

const modelOf = ({ profile }: Connection): string =>
  `models/${encodeURIComponent(bareName(profile.modelName))}`;

const generate = (
  connection: Connection,
  request: GenerateContentRequest,
  signal: AbortSignal,
): Promise<Generated> =>
  connection.post(
    `/v1beta/${modelOf(connection)}:generateContent`,
    request,
    responseSchema,
    signal,
  );

/** What a call is booked at until its reply tells. One statement takes a handful. */
const UNREPORTED_SEARCHES = 100;

export const geminiAdapter: Adapter = {
  async chat(connection, { messages, schema, maxOutputTokens, signal }, { responseFormat }) {
    const generationConfig = {
      maxOutputTokens,
      responseMimeType: responseFormat === "prompt" ? undefined : "application/json",
      responseJsonSchema: responseFormat === "json_schema" ? wireSchema(schema, false) : undefined,
    } satisfies GenerationConfig;
    const request = { ...conversationOf(messages), generationConfig };
    return replyOf(await generate(connection, request, signal));
  },

  search: {
    // In prose: asked for JSON, a model may answer with no grounding at all.
    async run(connection, { messages, maxOutputTokens, signal }) {
      const request = {
        ...conversationOf(messages),
        tools: [{ googleSearch: {} }],
        generationConfig: { maxOutputTokens },
      };
      const reply = searchReplyOf(await generate(connection, request, signal));
      const isOnce = isBilledPerPrompt(connection.profile.modelName);
      return isOnce ? { ...reply, searches: Math.min(1, reply.searches) } : reply;
    },
    // The pages are not billed, and no field of a request limits the searches.
    boundFor: (model) =>
      isBilledPerPrompt(model)
        ? { inputTokens: 0, searches: 1 }
        : { inputTokens: 0, searches: UNREPORTED_SEARCHES, isOpenEnded: true },
  },

  async listModels(connection, signal) {
    const { models } = await connection.get("/v1beta/models?pageSize=1000", modelsSchema, signal);
    return models
      .filter((model) => model.supportedGenerationMethods.includes("generateContent"))
      .map((model) => bareName(model.name));
  },

  async embed(connection, texts, signal) {
    const model = modelOf(connection);
    // Later models are told the task in the text.
    const takesTaskType = bareName(connection.profile.modelName) === "gemini-embedding-001";
    // One content for each text: several parts in one content would give one vector.
    const requests = texts.map((text) => ({
      model,
      content: { role: "user", parts: [{ text }] } satisfies Content,
      taskType: takesTaskType ? "SEMANTIC_SIMILARITY" : undefined,
      outputDimensionality: EMBEDDING_DIMENSIONS,
    }));
    const route = `/v1beta/${model}:batchEmbedContents`;
    const { embeddings } = await connection.post(route, { requests }, embeddingsSchema, signal);
    return { rows: embeddings.map(({ values }) => values), inputTokens: null };
  },
};
