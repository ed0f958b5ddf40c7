import OpenAI from "openai";
import type { Embedder } from "../../src/models/embedder";

export const EMBEDDER_OPTIONS = {
  url: { type: "string" },
  model: { type: "string", multiple: true },
} as const;

/** One embedder for each `--model` of the OpenAI-compatible server at `--url`. */
export async function embeddersFrom({
  url,
  model = [],
}: {
  url?: string;
  model?: string[];
}): Promise<Embedder[]> {
  if (model.length > 0 && url === undefined) throw new Error("--model needs the server's --url.");
  return model.map((id) => {
    const client = new OpenAI({ baseURL: url, apiKey: process.env.EMBEDDING_API_KEY ?? "none" });
    return {
      id,
      isLocal: true,
      batchSize: 64,
      async embed(texts, signal) {
        const { data } = await client.embeddings.create(
          { model: id, input: [...texts], encoding_format: "float" },
          { signal },
        );
        return {
          vectors: data.map(({ embedding }) => Float32Array.from(embedding)),
          inputTokens: null,
        };
      },
    };
  });
}
