import OpenAI from "openai";
import { nodeClock } from "../../src/hosts/cli/node-clock.mts";
import { NodeDataFiles } from "../../src/hosts/cli/node-data-files.mts";
import { nodeHttp } from "../../src/hosts/cli/node-http.mts";
import type { Embedder } from "../../src/core/ports/embedder";
import { BuiltInEmbeddings } from "../../src/core/models/static-model/built-in-embeddings";

export const EMBEDDER_OPTIONS = {
  "built-in": { type: "boolean" },
  url: { type: "string" },
  model: { type: "string", multiple: true },
} as const;

/** Downloads the model once, and keeps it with the other test output. */
async function builtInEmbedder(): Promise<Embedder[]> {
  const data = new NodeDataFiles("test-output/built-in-embeddings");
  const model = new BuiltInEmbeddings({ data, http: nodeHttp, clock: nodeClock });
  await model.download({ signal: new AbortController().signal });
  const embedder = await model.load();
  return embedder ? [embedder] : [];
}

/** The built-in model if asked for, and each `--model` of the OpenAI-compatible server at `--url`. */
export async function embeddersFrom(options: {
  "built-in"?: boolean;
  url?: string;
  model?: string[];
}): Promise<Embedder[]> {
  const { url, model = [] } = options;
  if (model.length > 0 && url === undefined) throw new Error("--model needs the server's --url.");
  const served = model.map((id): Embedder => {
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
  return [...(options["built-in"] ? await builtInEmbedder() : []), ...served];
}
