/** A text's size in UTF-8. */
export const bytesIn = (text: string): number => new TextEncoder().encode(text).length;

/** The whole characters at the start of a text that fit in `bytes` of UTF-8. */
export function firstBytesOf(text: string, bytes: number): string {
  const buffer = new Uint8Array(Math.floor(bytes));
  const { written } = new TextEncoder().encodeInto(text, buffer);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(buffer.subarray(0, written));
}
