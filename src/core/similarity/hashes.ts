import { hashJson } from "../storage/hash";

export const withoutFileQuirks = (text: string): string =>
  text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** A short hash of a text. Line ends and a byte order mark make no difference. */
export const contentKey = (text: string): string => hashJson(withoutFileQuirks(text)).slice(0, 16);

/** 32 well-mixed bits (FNV-1a, then an avalanche), for tables in which a rare collision is harmless. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}
