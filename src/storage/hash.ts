import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

/** SHA-256 over canonical JSON (RFC 8785): the same on every host, whatever the key order. */
export const hashJson = (value: unknown): string =>
  bytesToHex(sha256(utf8ToBytes(canonicalize(value) ?? "")));
