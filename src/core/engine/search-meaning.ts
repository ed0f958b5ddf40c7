import { untilAborted } from "../ports/clock";
import { onProblem } from "../ports/problem";
import { isPdf } from "../ports/vault";
import type { VectorSource } from "../search/vault-search";
import type { Embedding, KeyedNote } from "../similarity/note-embedder";
import type { Razor } from "./razor";

/** A model reads no more of a query. */
const QUERY_CHARACTERS = 1500;
/** A search waits this long for its query's vector. */
const PATIENCE_MS = 15_000;
/** What has failed is not tried again for this long, so that not every search waits for it. */
const REST_MS = 60_000;

/** Lends a search the embeddings that compare notes, under the same consent, caps and way out. */
export class SearchMeaning {
  private readonly failedAt = { query: -Infinity, notes: -Infinity };

  constructor(private readonly razor: Razor) {}

  /** Null where the query is to go by words alone. `from` are the notes that its text comes from, if known. */
  async of(
    query: string,
    from: readonly string[] | undefined,
    signal: AbortSignal,
  ): Promise<VectorSource | null> {
    const { embeddings, queue, clock, similarity, options } = this.razor;
    if (this.isResting("query")) return null;
    const embedding = await untilAborted(embeddings.chosen(), signal).catch(onProblem(null));
    if (!embedding) return null;
    // Counting a cost and keeping a vector both take the vault's lock, which a search does not wait for.
    const mayLock = !(await queue.isBusyElsewhere());
    const isDryRun = options.real !== undefined;
    if (!embedding.embedder.isLocal && (!from || !mayLock || isDryRun)) return null;
    for (const path of from ?? []) if (!(await embedding.mayEmbedNow(path))) return null;

    const vector = await this.vectorOf(query, from ?? [], embedding, signal);
    if (!vector) {
      this.failedAt.query = clock.now();
      return null;
    }
    return async (indexed) => {
      const notes = indexed.map(({ path, vectorKey }) => ({ path, vectorKey: vectorKey ?? "" }));
      // A consent to embed notes does not cover PDFs.
      const embeddable = notes.filter(({ path }) => !isPdf(path));
      if (mayLock && !this.isResting("notes"))
        await this.embedMissing(embeddable, embedding, signal);
      const vectors = await similarity.vectorsOf(notes, embedding).catch(onProblem(null));
      return vectors && { query: vector, notes: vectors };
    };
  }

  private isResting(what: keyof SearchMeaning["failedAt"]): boolean {
    return Math.abs(this.razor.clock.now() - this.failedAt[what]) < REST_MS;
  }

  private async embedMissing(
    notes: readonly KeyedNote[],
    embedding: Embedding,
    signal: AbortSignal,
  ): Promise<void> {
    const { similarity, clock } = this.razor;
    const failed = await similarity.embedIfIdle(notes, embedding, signal).catch(onProblem(true));
    if (failed) this.failedAt.notes = clock.now();
  }

  /** Null if the embedder fails, or takes too long. */
  private async vectorOf(
    query: string,
    notes: readonly string[],
    embedding: Embedding,
    signal: AbortSignal,
  ): Promise<Float32Array | null> {
    const control = new AbortController();
    const giveUp = (): void => control.abort();
    const cancelTimer = this.razor.clock.after(PATIENCE_MS, giveUp);
    const reply = embedding.send({ notes, picked: [], data: query }, (cleared, recheck) => {
      const texts = [cleared.slice(0, QUERY_CHARACTERS).replace(/\s+/g, " ")];
      return embedding.within(texts, () =>
        embedding.embedder.embed(texts, control.signal, recheck),
      );
    });
    try {
      return (await untilAborted(reply, signal)).vectors[0] ?? null;
    } catch (error) {
      signal.throwIfAborted();
      return control.signal.aborted ? null : onProblem(null)(error);
    } finally {
      cancelTimer();
      giveUp();
    }
  }
}
