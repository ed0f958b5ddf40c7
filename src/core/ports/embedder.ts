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

/** The same direction at length 1, or null when the values have none. */
export function unitVector(values: ArrayLike<number>): Float32Array | null {
  const vector = new Float32Array(values);
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] ?? 0) ** 2;
  const length = Math.sqrt(squares);
  if (length === 0 || !Number.isFinite(length)) return null;
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] ?? 0) / length;
  return vector;
}
