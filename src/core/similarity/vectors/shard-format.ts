import * as z from "zod";
import type { Format } from "../../storage/json-store";

export type ShardEntry = readonly [key: string, vector: Int8Array];

export interface ShardFile {
  readonly embedder: string;
  readonly dimension: number;
  readonly keys: readonly string[];
  /** Base64 of the vectors' signed bytes, one vector after another in the order of `keys`. */
  readonly vectors: string;
}

const decodedLength = (base64: string): number =>
  (base64.length / 4) * 3 - Number(base64.endsWith("=")) - Number(base64.endsWith("=="));

export const SHARD_FORMAT: Format<ShardFile> = {
  name: "vectors",
  version: 1,
  schema: z
    .object({
      embedder: z.string(),
      dimension: z.int().positive(),
      keys: z.array(z.string()),
      vectors: z.base64(),
    })
    .refine(({ dimension, keys, vectors }) => decodedLength(vectors) === keys.length * dimension, {
      path: ["vectors"],
      error: "not one vector for each key",
    }),
};

/** The entries' vectors are of one dimension. */
export function encodeShard(embedder: string, entries: readonly ShardEntry[]): ShardFile {
  const binary = entries.map(([, vector]) => String.fromCharCode(...new Uint8Array(vector)));
  return {
    embedder,
    dimension: entries[0]?.[1].length ?? 0,
    keys: entries.map(([key]) => key),
    vectors: btoa(binary.join("")),
  };
}

export function decodeShard({ dimension, keys, vectors }: ShardFile): ShardEntry[] {
  const binary = atob(vectors);
  const bytes = new Int8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return keys.map((key, row) => [key, bytes.subarray(row * dimension, (row + 1) * dimension)]);
}
