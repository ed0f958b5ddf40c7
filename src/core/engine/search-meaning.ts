import { ProblemError } from "../ports/problem";
import type { VectorSource } from "../search/vault-search";
import type { Embedding } from "../similarity/note-embedder";
import type { Razor } from "./razor";

/** A model reads no more of a query. */
const QUERY_CHARACTERS = 1500;
/** After a failure, searches go by words for this long, so that each does not wait for its own. */
const REST_MS = 60_000;

/** Lends a search the embeddings that compare notes, under the same consent, caps and way out. */
export class SearchMeaning {
  private failedAt = -Infinity;

  constructor(private readonly razor: Razor) {}

  /** Null where the query is to go by words alone. `from` are the notes that its text comes from, if known. */
  async of(
    query: string,
    from: readonly string[] | undefined,
    signal: AbortSignal,
  ): Promise<VectorSource | null> {
    const { embeddings, queue, clock, similarity, options } = this.razor;
    if (Math.abs(clock.now() - this.failedAt) < REST_MS) return null;
    const embedding = await this.orNull(embeddings.chosen(), signal);
    if (!embedding) return null;
    // Counting a cost and keeping a vector both take the vault's lock, which a search does not wait for.
    const mayLock = !(await queue.isBusyElsewhere());
    const isDryRun = options.real !== undefined;
    if (!embedding.embedder.isLocal && (!from || !mayLock || isDryRun)) return null;
    for (const path of from ?? []) if (!(await embedding.mayEmbedNow(path))) return null;

    const vector = await this.orNull(vectorOf(query, from ?? [], embedding, signal), signal);
    if (!vector) return null;
    return async (indexed) => {
      const keyed = indexed.map(({ path, vectorKey }) => ({ path, vectorKey: vectorKey ?? "" }));
      const embedded = async (): Promise<(Int8Array | undefined)[]> => {
        const problem = mayLock ? await similarity.embedIfIdle(keyed, embedding, signal) : null;
        if (problem) throw new ProblemError(problem);
        return similarity.vectorsOf(keyed, embedding);
      };
      const notes = await this.orNull(embedded(), signal);
      return notes && { query: vector, notes };
    };
  }

  private async orNull<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result | null> {
    try {
      return await work;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ProblemError)) throw error;
      this.failedAt = this.razor.clock.now();
      return null;
    }
  }
}

async function vectorOf(
  query: string,
  notes: readonly string[],
  embedding: Embedding,
  signal: AbortSignal,
): Promise<Float32Array | undefined> {
  const { vectors } = await embedding.send(
    { notes, picked: [], data: query },
    (cleared, recheck) => {
      const texts = [cleared.slice(0, QUERY_CHARACTERS).replace(/\s+/g, " ")];
      return embedding.within(texts, () => embedding.embedder.embed(texts, signal, recheck));
    },
  );
  return vectors[0];
}
