import canonicalize from "canonicalize";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** RFC 8785 refuses half of a surrogate pair, which a reply or a text cut to length may hold. */
const wellFormed = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;

/** SHA-256 over canonical JSON (RFC 8785): the same on every host, whatever the key order. */
export function hashJson(value: unknown): string {
  const json = JSON.stringify(value ?? null, wellFormed);
  // A string has no keys to order, and every scan hashes every note.
  const canonical = typeof value === "string" ? json : canonicalize(JSON.parse(json));
  return bytesToHex(sha256(utf8ToBytes(canonical ?? "")));
}
