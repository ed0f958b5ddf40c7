import { bytesIn, firstBytesOf } from "../ports/bytes";
import { unitVector, type EmbeddedTexts, type Embedder } from "../ports/embedder";
import type { Recheck } from "../ports/http";
import { ProblemError, problemOf } from "../ports/problem";
import { apiRoot, parseAddress, type ServerApi } from "./address";
import type { EmbeddingReply } from "./connection";
import { isLocal, type ProviderProfile } from "./profile";

/**
 * A token is at least one byte, so these two keep any request inside OpenAI's limits: 8,192 tokens a
 * text and 300,000 in all. Gemini takes 100 texts, and some compatible servers only 32.
 */
const TEXT_BYTES = 4000;
const BATCH_SIZE = 32;

/** A server that finds even this too long has another fault. */
const FEWEST_BYTES = 128;
/** Servers refuse an empty text, and the rest of its batch with it. */
const BLANK = "(empty)";

/** Google's models are trained to read their task from the start of the text. */
const PREFIXED_MODELS = /gemini-embedding-2|embeddinggemma/i;
const TASK_PREFIX = "task: sentence similarity | query: ";

type Call = [signal: AbortSignal, recheck?: Recheck];

/** One paced request. */
type Send = (texts: string[], ...call: Call) => Promise<EmbeddingReply>;

function joined(parts: readonly EmbeddedTexts[]): EmbeddedTexts {
  const counts = parts.flatMap(({ inputTokens }) => inputTokens ?? []);
  return {
    vectors: parts.flatMap(({ vectors }) => vectors),
    inputTokens: counts.length < parts.length ? null : counts.reduce((sum, n) => sum + n, 0),
  };
}

/** Fits texts to what servers take, and trusts no reply. Transport faults are the caller's to retry. */
export class ProviderEmbedder implements Embedder {
  readonly id: string;
  readonly isLocal: boolean;
  readonly batchSize = BATCH_SIZE;

  /** `profile.modelName` names the embedding model. */
  constructor(
    private readonly profile: ProviderProfile & Readonly<{ apiType: ServerApi }>,
    private readonly send: Send,
  ) {
    const { apiType, baseUrl, modelName, providerId: provider } = profile;
    const url = parseAddress(baseUrl);
    if (!url) throw new ProblemError({ code: "invalid-address", provider });
    // Renaming the profile or retyping its address must not cost a rebuild.
    this.id = [apiType, apiRoot(apiType, url), modelName].join(" ");
    this.isLocal = isLocal(profile);
  }

  async embed(texts: readonly string[], ...call: Call): Promise<EmbeddedTexts> {
    if (texts.length > BATCH_SIZE) throw new RangeError(`A batch holds ${BATCH_SIZE} texts`);
    if (texts.length === 0) return { vectors: [], inputTokens: 0 };
    const prefix = PREFIXED_MODELS.test(this.profile.modelName) ? TASK_PREFIX : "";
    const inputs = texts.map((text) => firstBytesOf(prefix + (text.trim() || BLANK), TEXT_BYTES));
    try {
      return await this.request(inputs, ...call);
    } catch (error) {
      if (problemOf(error).code !== "context-overflow") throw error;
    }
    // The server does not say which text was too long, and no vector may depend on its neighbours.
    const parts: EmbeddedTexts[] = [];
    for (const input of inputs) parts.push(await this.shortenUntilTaken(input, ...call));
    return joined(parts);
  }

  private async shortenUntilTaken(input: string, ...call: Call): Promise<EmbeddedTexts> {
    try {
      return await this.request([input], ...call);
    } catch (error) {
      const half = bytesIn(input) >> 1;
      if (problemOf(error).code !== "context-overflow" || half < FEWEST_BYTES) throw error;
      return this.shortenUntilTaken(firstBytesOf(input, half), ...call);
    }
  }

  private async request(inputs: string[], ...call: Call): Promise<EmbeddedTexts> {
    const { rows, inputTokens } = await this.send(inputs, ...call);
    const vectors = rows.flatMap((row) => unitVector(row) ?? []);
    const isSound =
      rows.length === inputs.length &&
      vectors.length === inputs.length &&
      vectors.every((vector) => vector.length === vectors[0]?.length);
    if (isSound) return { vectors, inputTokens };
    throw new ProblemError({ code: "invalid-embeddings", provider: this.profile.providerId });
  }
}
