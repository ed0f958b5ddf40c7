import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

/** RFC 8785 refuses half of a surrogate pair, which a reply or a text cut to length may hold. */
const wellFormed = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;

/** SHA-256 over canonical JSON (RFC 8785): the same on every host, whatever the key order. */
export function hashJson(value: unknown): string {
  const asStored: unknown = JSON.parse(JSON.stringify(value ?? null, wellFormed));
  return bytesToHex(sha256(utf8ToBytes(canonicalize(asStored) ?? "")));
}
