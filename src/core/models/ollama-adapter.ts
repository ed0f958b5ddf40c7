import * as z from "zod";
import type { Adapter, Connection } from "./connection";
import { wireSchema } from "./wire-schema";

const replySchema = z.object({
  message: z.object({ content: z.string().default(""), thinking: z.string().optional() }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().nonnegative().optional(),
  eval_count: z.number().nonnegative().optional(),
});

const embeddingsSchema = z.object({
  embeddings: z.array(z.array(z.number())),
  prompt_eval_count: z.number().nonnegative().optional(),
});

const modelsSchema = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().nullish() })),
});

/** Ollama ignores case, and fills in its own registry and the tag `latest`. */
const shortName = (model: string): string =>
  model
    .trim()
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:registry\.ollama\.ai\/)?(?:library\/)?/, "")
    .replace(/(?::latest)?(?::local)?$/, "");

/** Where Ollama's list says that the connection's model runs. Null when it is not listed. */
export async function listedLocality(
  connection: Connection,
  signal: AbortSignal,
): Promise<"local" | "remote" | null> {
  const { models } = await connection.get("/api/tags", modelsSchema, signal);
  const wanted = shortName(connection.profile.modelName);
  const entries = models.filter(({ name }) => shortName(name) === wanted);
  if (entries.length === 0) return null;
  return entries.some((entry) => entry.remote_host) ? "remote" : "local";
}

/** Ollama's own API. Unlike its `/v1`, it lets a request set the context size. */
export const ollamaAdapter: Adapter = {
  async chat(connection, request, dialect) {
    const formats = {
      json_schema: wireSchema(request.schema, dialect.schemaBounds),
      json_object: "json",
      prompt: undefined,
    };
    const body = {
      model: connection.profile.modelName,
      messages: request.messages,
      stream: false,
      // Otherwise a prompt that is longer than we estimated is cut in silence.
      truncate: false,
      format: formats[dialect.responseFormat],
      options: {
        // The same for every request, because Ollama reloads the model when it changes.
        num_ctx: connection.profile.contextTokens,
        num_predict: request.maxOutputTokens,
        temperature: dialect.temperature ?? undefined,
      },
    };
    const reply = await connection.post("/api/chat", body, replySchema, request.signal);
    const { prompt_eval_count: inputTokens = 0, eval_count: outputTokens } = reply;
    return {
      text: reply.message.content,
      reasoned: Boolean(reply.message.thinking),
      finish: reply.done_reason === "length" ? "cut-short" : "complete",
      usage:
        outputTokens === undefined
          ? null
          : { inputTokens, outputTokens, cachedTokens: 0, reasoningTokens: 0 },
    };
  },

  async listModels(connection, signal) {
    const { models } = await connection.get("/api/tags", modelsSchema, signal);
    return models.map((model) => model.name);
  },

  async embed(connection, input, signal) {
    const body = { model: connection.profile.modelName, input, truncate: true };
    const reply = await connection.post("/api/embed", body, embeddingsSchema, signal);
    return { rows: reply.embeddings, inputTokens: reply.prompt_eval_count ?? null };
  },
};
