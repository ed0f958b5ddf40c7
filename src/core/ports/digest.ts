import { bytesToHex } from "@noble/hashes/utils.js";

/** Stands for a file's bytes. It reads well where a diff or an overlap shows it in their place. */
export async function digestOf(bytes: Uint8Array): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return `${bytes.length} B, SHA-256 ${bytesToHex(new Uint8Array(hash))}`;
}

/** Null for a file that is absent. */
export const digestOrNull = async (bytes: Uint8Array | null): Promise<string | null> =>
  bytes && digestOf(bytes);
