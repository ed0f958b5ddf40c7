/** One of ggml's ways to store a tensor. */
export interface Encoding {
  readonly ggmlType: number;
  readonly bytesFor: (values: number) => number;
  readonly encode: (values: Float32Array) => Uint8Array;
}

/** How many neighbouring weights share one scale. */
export const BLOCK = 32;

export const F32: Encoding = {
  ggmlType: 0,
  bytesFor: (values) => values * 4,
  encode: (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
};

/** Each block is a half-precision scale, then a signed byte a weight. */
export const Q8_0 = blockwise(8, 2 + BLOCK, (values, start, output, at) => {
  const scale = Math.abs(extremeOf(values, start)) / 127;
  const inverse = scale === 0 ? 0 : 1 / scale;
  output.setUint16(at, toHalf(scale), true);
  for (let i = 0; i < BLOCK; i++) {
    output.setInt8(at + 2 + i, Math.floor((values[start + i] ?? 0) * inverse + 0.5));
  }
});

/** Each block is a half-precision scale, then its first half in low nibbles and its second in high. */
export const Q4_0 = blockwise(2, 2 + BLOCK / 2, (values, start, output, at) => {
  const scale = extremeOf(values, start) / -8;
  const inverse = scale === 0 ? 0 : 1 / scale;
  output.setUint16(at, toHalf(scale), true);
  for (let i = 0; i < BLOCK / 2; i++) {
    const low = nibble((values[start + i] ?? 0) * inverse);
    const high = nibble((values[start + i + BLOCK / 2] ?? 0) * inverse);
    output.setUint8(at + 2 + i, low | (high << 4));
  }
});

const nibble = (scaled: number): number => Math.min(15, (scaled + 8.5) | 0);

function blockwise(
  ggmlType: number,
  blockBytes: number,
  encodeBlock: (values: Float32Array, start: number, output: DataView, at: number) => void,
): Encoding {
  const bytesFor = (values: number): number => (values / BLOCK) * blockBytes;
  return {
    ggmlType,
    bytesFor,
    encode(values) {
      const output = new DataView(new ArrayBuffer(bytesFor(values.length)));
      for (let start = 0, at = 0; start < values.length; start += BLOCK, at += blockBytes) {
        encodeBlock(values, start, output, at);
      }
      return new Uint8Array(output.buffer);
    },
  };
}

/** The block's value furthest from zero, with its sign. */
function extremeOf(values: Float32Array, start: number): number {
  let extreme = 0;
  for (let i = start; i < start + BLOCK; i++) {
    const value = values[i] ?? 0;
    if (Math.abs(value) > Math.abs(extreme)) extreme = value;
  }
  return extreme;
}

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** The bits of the nearest IEEE half-precision number, for a value within its range. */
export function toHalf(value: number): number {
  const sign = value < 0 ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  if (magnitude < 2 ** -14) return sign | Math.round(magnitude * 2 ** 24);
  single[0] = magnitude;
  // Round away 13 bits of the fraction, and move the exponent's bias from 127 to 15.
  return sign | ((((singleBits[0] ?? 0) + 0x1000) >>> 13) - (112 << 10));
}

export function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  const magnitude = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -magnitude : magnitude;
}
