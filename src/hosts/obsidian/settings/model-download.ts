import type { Embeddings } from "../../../core/engine/embeddings";
import { problemOf, type Problem } from "../../../core/ports/problem";

/** Downloads and removes the built-in embedding model. It outlives the tab, so closing that stops nothing. */
export class ModelDownload {
  /** From 0 to 1. Null while nothing is being downloaded. */
  share: number | null = null;
  problem: Problem | null = null;
  /** Set by the row that shows it. */
  onChange: (() => void) | null = null;
  private controller = new AbortController();

  constructor(private readonly embeddings: Embeddings) {}

  async start(): Promise<void> {
    if (this.share !== null) return;
    const { signal } = (this.controller = new AbortController());
    const onProgress = (doneBytes: number, totalBytes: number): void => {
      this.share = doneBytes / totalBytes;
      this.onChange?.();
    };
    this.share = 0;
    await this.follow(this.embeddings.download({ signal, onProgress }), signal);
  }

  cancel(): void {
    this.controller.abort();
  }

  remove(): Promise<void> {
    return this.follow(this.embeddings.removeDownload());
  }

  private async follow(work: Promise<void>, signal?: AbortSignal): Promise<void> {
    this.problem = null;
    this.onChange?.();
    try {
      await work;
    } catch (error) {
      if (!signal?.aborted) this.problem = problemOf(error);
    }
    this.share = null;
    this.onChange?.();
  }
}
