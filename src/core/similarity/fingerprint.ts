import { fromBase64, toBase64 } from "../storage/base64";
import { quickHash } from "./hashes";
import { proseOf } from "./note-prose";
import { sourceOf } from "./note-source";
import { termsIn } from "./terms";

/**
 * The lowest hashes of a note's pairs of neighbouring words, in order. An edit keeps most of them, and
 * another text on the same subject shares few.
 */
export type Fingerprint = Uint32Array;

/** More are worked out than are stored, so that a note is still known when it has grown tenfold. */
const WORKED_OUT = 320;
const STORED = 32;
const FEWEST_COMPARED = 3;

export function fingerprintOf(path: string, text: string): Fingerprint {
  const hashes = new Set<number>();
  for (const line of proseOf(path, sourceOf(path, text)).lines) {
    const terms = termsIn(line);
    for (let at = 1; at < terms.length; at++)
      hashes.add(quickHash(`${terms[at - 1]} ${terms[at]}`));
  }
  return Uint32Array.from(hashes).sort().slice(0, WORKED_OUT);
}

export const storedFingerprint = (print: Fingerprint): string => toBase64(print.slice(0, STORED));

/** The share of an earlier text that a note still has. 0 if too little can be compared, or `stored` is garbled. */
export function shareKept(stored: string, now: Fingerprint): number {
  const highest = now[WORKED_OUT - 1] ?? Infinity;
  let [compared, kept, at] = [0, 0, 0];
  for (const hash of decoded(stored)) {
    while ((now[at] ?? Infinity) < hash) at++;
    if (hash <= highest) compared++;
    if (now[at] === hash) kept++;
  }
  return compared < FEWEST_COMPARED ? 0 : kept / compared;
}

function decoded(stored: string): Uint32Array {
  try {
    return new Uint32Array(fromBase64(stored));
  } catch {
    return new Uint32Array();
  }
}
