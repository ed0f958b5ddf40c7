import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { ggufHeader, paddingAfter, type GgufTensor } from "./gguf.mts";
import { unsupported, type LlamaModel, type LlamaTensor } from "./llama-model.mts";
import type { OnProgress } from "./progress.mts";
import { F32, Q4_0, Q8_0, type Encoding } from "./quantise.mts";
import { listTensors, type StoredTensor } from "./safetensors.mts";

type PlannedTensor = LlamaTensor & GgufTensor & { stored: StoredTensor; encoding: Encoding };

/** Smaller models lose too much at four bits a weight; larger ones are too slow at eight. */
const FOUR_BITS_FROM_PARAMETERS = 1e9;
const ROWS_AT_A_TIME = 256;

const sizeOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

/** Writes safetensors files as one quantised GGUF file, holding only a few rows in memory. */
export async function convertToGguf(
  model: LlamaModel,
  paths: Readonly<{ sources: readonly string[]; output: string }>,
  onProgress: OnProgress,
  signal?: AbortSignal,
): Promise<void> {
  const stored = new Map((await Promise.all(paths.sources.map(listTensors))).flat());
  const tensors = plan(model, stored);
  const totalBytes = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);

  async function* content(): AsyncGenerator<Uint8Array> {
    yield ggufHeader(model.metadata, tensors);
    let bytes = 0;
    for (const tensor of tensors) {
      for await (const chunk of encodedRows(tensor)) {
        yield chunk;
        bytes += chunk.length;
        onProgress({ stage: "converting", bytes, totalBytes });
      }
      yield paddingAfter(tensor.bytes);
    }
  }
  await pipeline(content, createWriteStream(paths.output, { flush: true }), { signal });
}

function plan(model: LlamaModel, found: ReadonlyMap<string, StoredTensor>): PlannedTensor[] {
  const parameters = model.tensors.reduce((sum, tensor) => sum + sizeOf(tensor.shape), 0);
  const layerEncoding = parameters < FOUR_BITS_FROM_PARAMETERS ? Q8_0 : Q4_0;
  return model.tensors.map((tensor) => {
    const stored = found.get(tensor.source);
    if (stored?.shape.join() !== tensor.shape.join()) throw unsupported(model.name, "architecture");
    // Norms are tiny, and the embeddings decide every token, so both keep more precision.
    const matrixEncoding = tensor.name.startsWith("blk.") ? layerEncoding : Q8_0;
    const encoding = tensor.shape.length === 1 ? F32 : matrixEncoding;
    const bytes = encoding.bytesFor(sizeOf(tensor.shape));
    return { ...tensor, stored, encoding, ggmlType: encoding.ggmlType, bytes };
  });
}

async function* encodedRows(tensor: PlannedTensor): AsyncGenerator<Uint8Array> {
  const { shape, stored, encoding, rowsPerHead } = tensor;
  const size = sizeOf(shape);
  const rowLength = sizeOf(shape.slice(-1));
  const step = (rowsPerHead ?? ROWS_AT_A_TIME) * rowLength;
  for (let first = 0; first < size; first += step) {
    const rows = await stored.read(first, Math.min(step, size - first));
    yield encoding.encode(rowsPerHead === undefined ? rows : interleaveHalves(rows, rowLength));
  }
}

/** Transformers rotates each row of a head with the one half a head away; llama.cpp, with the next. */
function interleaveHalves(head: Float32Array, rowLength: number): Float32Array {
  const half = head.length / 2;
  const result = new Float32Array(head.length);
  for (let at = 0; at < half; at += rowLength) {
    result.set(head.subarray(at, at + rowLength), 2 * at);
    result.set(head.subarray(half + at, half + at + rowLength), 2 * at + rowLength);
  }
  return result;
}
