import { hashJson } from "../storage/hash";
import type { Digest } from "./digest";
import type { Matches } from "./index-files";
import { quickHash } from "./hashes";
import type { Likeness } from "./scoring";
import fitted from "./weights.json";

/** Raise it when candidates, signals or rules change, so that stored links are found again. */
const MATCH_METHOD = 8;
/** Every edit shifts how rare words are. Once this share of the notes has changed, all are matched anew. */
const MAX_DRIFT = 0.05;

/** What is left to do: the links that still hold, and the notes that must look for theirs. */
export interface MatchPlan extends Matches {
  readonly askers: readonly number[];
  readonly isUnchanged: boolean;
}

/** 52 bits, so that it is a whole number. */
const stampOf = ({ path, hash }: Digest, hasVector: boolean): number =>
  ((quickHash(path) ^ Number(hasVector)) >>> 0) * 2 ** 20 + parseInt(hash.slice(0, 5), 16);

export function planMatch(
  previous: Matches | null,
  notes: readonly Digest[],
  vectors: readonly (Int8Array | undefined)[],
  embedderId: string | null,
): MatchPlan {
  const method = hashJson([MATCH_METHOD, fitted, embedderId]);
  const stamps = Float64Array.from(notes, (note, at) => stampOf(note, vectors[at] !== undefined));
  const afresh = (): MatchPlan => ({
    method,
    stamps,
    drift: 0,
    links: [],
    askers: [...notes.keys()],
    isUnchanged: false,
  });
  if (previous?.method !== method) return afresh();

  const positions = new Map<number, number>();
  stamps.forEach((stamp, at) => positions.set(stamp, at));
  const moved = Int32Array.from(previous.stamps, (stamp) => positions.get(stamp) ?? -1);
  const isKnown = new Uint8Array(notes.length);
  for (const at of moved) if (at >= 0) isKnown[at] = 1;
  const askers = [...notes.keys()].filter((at) => isKnown[at] === 0);
  const changes = Math.max(askers.length, moved.length - (notes.length - askers.length));
  const drift = previous.drift + changes;
  if (drift > MAX_DRIFT * notes.length) return afresh();

  const links: Likeness[] = [];
  for (const link of previous.links) {
    const [a = -1, b = -1] = [moved[link.a], moved[link.b]];
    if (a >= 0 && b >= 0) links.push(a === link.a && b === link.b ? link : { ...link, a, b });
  }
  return { method, stamps, drift, links, askers, isUnchanged: changes === 0 };
}
