/** A call takes only so many arguments. */
const BYTES_A_CALL = 8192;

export function toBase64({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += BYTES_A_CALL) {
    const part = bytes.subarray(at, at + BYTES_A_CALL);
    parts.push(Reflect.apply(String.fromCharCode, null, part) as string);
  }
  return btoa(parts.join(""));
}

export function fromBase64(base64: string): ArrayBuffer {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes.buffer;
}
