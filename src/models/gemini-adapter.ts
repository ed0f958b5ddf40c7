// The only file that knows this SDK. It is out of support, so its version is pinned, and its types
// lag behind the API, so replies are validated here.
import { type GenerateContentRequest, GoogleGenerativeAI } from "@google/generative-ai";
import * as z from "zod";
import type { ChatReply, ChatRequest } from "./chat";
import type { Adapter, SdkFetch } from "./connection";
import type { Dialect } from "./dialect";
import { wireSchema } from "./wire-schema";

declare module "@google/generative-ai" {
  interface RequestOptions {
    /** Added at build time by scripts/gemini-fetch.mjs. */
    fetch?: SdkFetch;
  }
  interface GenerationConfig {
    responseJsonSchema?: object;
  }
}

/** The API leaves out a count of zero. */
const count = z.number().nonnegative().default(0);

const partSchema = z.object({ text: z.string().default(""), thought: z.boolean().default(false) });

const responseSchema = z
  .object({
    candidates: z
      .array(
        z.object({
          content: z.object({ parts: z.array(partSchema).optional() }).optional(),
          finishReason: z.string().optional(),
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

const modelsSchema = z.object({
  models: z.array(
    z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) }),
  ),
});

function requestOf(
  { messages, schema, maxOutputTokens }: ChatRequest,
  { responseFormat }: Dialect,
): GenerateContentRequest {
  const system = messages.filter(({ role }) => role === "system");
  return {
    systemInstruction: system.map(({ content }) => content).join("\n\n") || undefined,
    contents: messages
      .filter(({ role }) => role !== "system")
      .map(({ role, content }) => ({
        role: role === "assistant" ? "model" : "user",
        parts: [{ text: content }],
      })),
    generationConfig: {
      maxOutputTokens,
      responseMimeType: responseFormat === "prompt" ? undefined : "application/json",
      responseJsonSchema: responseFormat === "json_schema" ? wireSchema(schema, false) : undefined,
    },
  };
}

function finishOf(reason: string | undefined): ChatReply["finish"] {
  if (reason === "STOP") return "complete";
  return reason === "MAX_TOKENS" ? "cut-short" : "refused";
}

function replyOf({ candidates, usageMetadata: usage }: z.infer<typeof responseSchema>): ChatReply {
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

const bareName = (model: string): string => model.replace(/^models\//, "");

export const geminiAdapter: Adapter = {
  transport: (connection, dialect) => async (request) => {
    const model = `models/${encodeURIComponent(bareName(connection.profile.modelName))}`;
    const { response } = await connection.throughSdk(request.signal, (sdkFetch) =>
      // The SDK's key is never sent: the connection writes the headers.
      new GoogleGenerativeAI("unused")
        .getGenerativeModel({ model }, { baseUrl: connection.root, fetch: sdkFetch })
        .generateContent(requestOf(request, dialect)),
    );
    return replyOf(connection.read(responseSchema, response));
  },

  async listModels(connection, signal) {
    const url = `${connection.root}/v1beta/models?pageSize=1000`;
    return connection
      .read(modelsSchema, await connection.send(url, undefined, signal))
      .models.filter((model) => model.supportedGenerationMethods.includes("generateContent"))
      .map((model) => bareName(model.name));
  },
};
