import type { Recheck } from "./http";

/** Turns texts into vectors that are close when the texts mean the same. */
export interface Embedder {
  /** Changes whenever the vectors would, so that an index knows to rebuild. */
  readonly id: string;
  /** Whether the texts stay on this machine. */
  readonly isLocal: boolean;
  /** The most texts that one call takes. */
  readonly batchSize: number;
  /** One vector of length 1 for each text, in order. A text too long for the model is embedded by its start. */
  embed(texts: readonly string[], signal: AbortSignal, recheck?: Recheck): Promise<EmbeddedTexts>;
}

export interface EmbeddedTexts {
  readonly vectors: readonly Float32Array[];
  /** As the server reported. Null when it did not, or there is no server. */
  readonly inputTokens: number | null;
}
