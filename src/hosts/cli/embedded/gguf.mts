/** Writes the header of a GGUF file, version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md */

export type GgufValue =
  | string
  | boolean
  | Readonly<{ uint32: number }>
  | Readonly<{ float32: number }>
  | Readonly<{ strings: readonly string[] }>
  | Readonly<{ int32s: readonly number[] }>;

export type GgufMetadata = Readonly<Record<string, GgufValue>>;

export interface GgufTensor {
  readonly name: string;
  /** Outermost dimension first, as PyTorch has it. */
  readonly shape: readonly number[];
  readonly ggmlType: number;
  readonly bytes: number;
}

const VERSION = 3;
const ALIGNMENT = 32;
const TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

/** The zeros that follow the header and each tensor. */
export const paddingAfter = (bytes: number): Buffer =>
  Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);

/** Everything that precedes the tensors' data, which must follow in the same order. */
export function ggufHeader(metadata: GgufMetadata, tensors: readonly GgufTensor[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [
    Buffer.from("GGUF"),
    uint32(VERSION),
    uint64(tensors.length),
    uint64(entries.length),
  ];
  for (const [key, value] of entries) parts.push(text(key), Buffer.concat(typedValue(value)));
  let offset = 0;
  for (const { name, shape, ggmlType, bytes } of tensors) {
    const dimensions = shape.toReversed().map(uint64);
    parts.push(text(name), uint32(shape.length), ...dimensions, uint32(ggmlType), uint64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}

function typedValue(value: GgufValue): Buffer[] {
  if (typeof value === "string") return [uint32(TYPE.string), text(value)];
  if (typeof value === "boolean") return [uint32(TYPE.boolean), Buffer.of(Number(value))];
  if ("uint32" in value) return [uint32(TYPE.uint32), uint32(value.uint32)];
  if ("float32" in value) return [uint32(TYPE.float32), bytesOf(Float32Array.of(value.float32))];
  if ("strings" in value) return array(TYPE.string, value.strings.map(text));
  return array(TYPE.int32, value.int32s.map(uint32));
}

const array = (type: number, items: Buffer[]): Buffer[] => [
  uint32(TYPE.array),
  uint32(type),
  uint64(items.length),
  Buffer.concat(items),
];

// GGUF is little-endian, as is every platform that the runtime is built for.
const bytesOf = (numbers: ArrayBufferView): Buffer => Buffer.from(numbers.buffer);
const uint32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const uint64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer =>
  Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
