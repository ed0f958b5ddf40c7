/** A call takes only so many arguments. */
const BYTES_A_CALL = 8192;

/** Newer engines have these, and are many times faster with them. */
type NativeEncoder = Uint8Array & { toBase64?: () => string };
type NativeDecoder = typeof Uint8Array & { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> };

export function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes: NativeEncoder = new Uint8Array(buffer, byteOffset, byteLength);
  if (bytes.toBase64) return bytes.toBase64();
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL) {
    const part = bytes.subarray(at, at + BYTES_A_CALL);
    parts.push(Reflect.apply(String.fromCharCode, null, part) as string);
  }
  return btoa(parts.join(""));
}

export function fromBase64(base64: string): ArrayBuffer {
  const decoded = (Uint8Array as NativeDecoder).fromBase64?.(base64);
  if (decoded) return decoded.buffer.slice(0, decoded.length);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes.buffer;
}
