import * as z from "zod";
import { fromBase64, toBase64 } from "../../storage/base64";

type ShardEntry = readonly [key: string, vector: Int8Array];

const decodedLength = (base64: string): number =>
  (base64.length / 4) * 3 - Number(base64.endsWith("=")) - Number(base64.endsWith("=="));

const shardSchema = z
  .object({
    embedder: z.string(),
    dimension: z.int().positive(),
    keys: z.array(z.string()),
    /** The vectors' signed bytes, one vector after another in the order of `keys`. */
    vectors: z.base64(),
  })
  .refine(({ dimension, keys, vectors }) => decodedLength(vectors) === keys.length * dimension, {
    path: ["vectors"],
    error: "not one vector for each key",
  });

export type ShardFile = z.infer<typeof shardSchema>;

export const SHARD_FORMAT = { name: "vectors", version: 1, schema: shardSchema };

/** The entries' vectors are of one dimension. */
export function encodeShard(embedder: string, entries: readonly ShardEntry[]): ShardFile {
  const dimension = entries[0]?.[1].length ?? 0;
  const bytes = new Int8Array(entries.length * dimension);
  entries.forEach(([, vector], row) => bytes.set(vector, row * dimension));
  return { embedder, dimension, keys: entries.map(([key]) => key), vectors: toBase64(bytes) };
}

export function decodeShard({ dimension, keys, vectors }: ShardFile): ShardEntry[] {
  const bytes = new Int8Array(fromBase64(vectors));
  return keys.map((key, row) => [key, bytes.subarray(row * dimension, (row + 1) * dimension)]);
}
