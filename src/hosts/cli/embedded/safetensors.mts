import { open } from "node:fs/promises";
import * as z from "zod";
import { fromHalf } from "./quantise.mts";

export interface StoredTensor {
  readonly shape: readonly number[];
  /** Reads `count` values, from the `first` on, in row-major order. */
  read(first: number, count: number): Promise<Float32Array>;
}

const FORMATS = {
  F32: { width: 4, decode: (bytes: ArrayBuffer) => new Float32Array(bytes) },
  F16: { width: 2, decode: decodeHalves },
  BF16: { width: 2, decode: decodeBrainFloats },
};

const entryShape = z.object({
  dtype: z.enum(["F32", "F16", "BF16"]),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

const LENGTH_BYTES = 8;

/** The floating-point tensors of a safetensors file, by name. Reads the header only. */
export async function listTensors(path: string): Promise<[string, StoredTensor][]> {
  const headerBytes = new DataView(await readBytes(path, 0, LENGTH_BYTES)).getUint32(0, true);
  const headerText = new TextDecoder().decode(await readBytes(path, LENGTH_BYTES, headerBytes));
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(headerText));
  return Object.entries(header).flatMap(([name, value]): [string, StoredTensor][] => {
    const entry = entryShape.safeParse(value).data;
    if (!entry) return [];
    const { width, decode } = FORMATS[entry.dtype];
    const start = LENGTH_BYTES + headerBytes + entry.data_offsets[0];
    const read: StoredTensor["read"] = async (first, count) =>
      decode(await readBytes(path, start + first * width, count * width));
    return [[name, { shape: entry.shape, read }]];
  });
}

async function readBytes(path: string, position: number, length: number): Promise<ArrayBuffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(new Uint8Array(length), 0, length, position)
    .finally(() => file.close());
  if (bytesRead < length) throw new RangeError(`${path} is shorter than its header says`);
  return buffer.buffer;
}

function decodeHalves(bytes: ArrayBuffer): Float32Array {
  return new Float32Array(new Uint16Array(bytes)).map(fromHalf);
}

/** A bfloat16 is the upper half of a float32. */
function decodeBrainFloats(bytes: ArrayBuffer): Float32Array {
  const bits = new Uint32Array(new Uint16Array(bytes));
  for (let i = 0; i < bits.length; i++) bits[i] = (bits[i] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}
