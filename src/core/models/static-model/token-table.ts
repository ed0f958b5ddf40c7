import * as z from "zod";
import { unitVector } from "../../ports/embedder";
import { fromBase64, toBase64 } from "../../storage/base64";
import { CONTINUATION } from "./tokenizer";

/** A row has length 1 before it is multiplied by this and rounded to signed bytes. */
export const ROW_SCALE = 400;

/** The model saw too little of other scripts: it places all Chinese characters close together. */
const LEARNED_TOKEN = /^(?:##)?[a-z\d]+$/;

const tableSchema = z
  .object({
    /** Each token with base64 of its row, the most frequent first. */
    rows: z.array(z.tuple([z.string(), z.base64()])).min(1),
  })
  .refine(
    ({ rows }) => new Set(rows.map(([, row]) => row.length)).size === 1,
    "rows differ in size",
  );

export type TokenTable = z.infer<typeof tableSchema>;

export const TABLE_FORMAT = { name: "token-table", version: 1, schema: tableSchema };

/** A token at this rank counts half as much as a rare one. */
const HALF_WEIGHT_RANK = 300;

/** Smooth inverse frequency, with the frequency estimated from the rank by Zipf's law. */
export const weightAt = (rank: number): number => (rank + 1) / (rank + 1 + HALF_WEIGHT_RANK);

type Row = Readonly<{ token: string; rank: number; values: Float32Array }>;

/** What these tokens add to any ordinary text, and so what would make all texts alike. */
function centreOf(rows: readonly Row[], dimensions: number): Float64Array {
  const sum = new Float64Array(dimensions);
  let total = 0;
  for (const { rank, values } of rows) {
    const share = weightAt(rank) / (rank + 1);
    total += share;
    for (let i = 0; i < dimensions; i++) sum[i] = (sum[i] ?? 0) + share * (values[i] ?? 0);
  }
  return sum.map((value) => value / total);
}

// Plain loops: `map` and spreading take several times as long over the table's ten million values.
function encodeRow(values: Float32Array, centre: Float64Array): string {
  const centred = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) centred[i] = (values[i] ?? 0) - (centre[i] ?? 0);
  const unit = unitVector(centred) ?? centred;
  const bytes = new Int8Array(unit.length);
  for (let i = 0; i < unit.length; i++) {
    const rounded = Math.floor((unit[i] ?? 0) * ROW_SCALE + 0.5);
    bytes[i] = Math.max(-127, Math.min(127, rounded));
  }
  return toBase64(bytes);
}

export const decodeRow = (base64: string): Int8Array => new Int8Array(fromBase64(base64));

/** Turns a transformer's input embeddings into vectors that can simply be added up. */
export function deriveTable(
  tokens: readonly string[],
  weights: Float32Array,
  dimensions: number,
): TokenTable {
  const rows = tokens
    .map((token, id) => ({
      token,
      values: weights.subarray(id * dimensions, (id + 1) * dimensions),
    }))
    .filter(({ token }) => LEARNED_TOKEN.test(token))
    .map((row, rank) => ({ ...row, rank }));
  // Word endings lie apart from whole words. With one centre, all rare words would be alike.
  const continues = ({ token }: Row): boolean => token.startsWith(CONTINUATION);
  const endings = centreOf(rows.filter(continues), dimensions);
  const starts = centreOf(
    rows.filter((row) => !continues(row)),
    dimensions,
  );
  return {
    rows: rows.map((row) => [row.token, encodeRow(row.values, continues(row) ? endings : starts)]),
  };
}
