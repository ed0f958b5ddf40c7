import { parseAddress } from "../models/address";
import type { Recheck } from "../ports/http";

/** Where a text was found: on the web, or in the vault. A PDF has a `page`. */
export type Origin = Readonly<
  { title: string } & ({ url: string } | { path: string; page?: number })
>;

/** One sentence, item or row that was really retrieved, word for word. */
export interface Passage {
  readonly origin: Origin;
  readonly text: string;
  /** Its headings, lead-in and table head. */
  readonly under?: readonly string[];
  /** Its position, from a source that gives only a part of its text. Neighbours differ by one. */
  readonly at?: number;
}

export const notesAmong = (passages: readonly Passage[]): string[] => [
  ...new Set(passages.flatMap(({ origin }) => ("path" in origin ? origin.path : []))),
];

/** `subject` is the note's name, and `context` the words near the claim. Either may be what its "it" means. */
export type Query = Readonly<{ subject: string; claim: string; context?: string }>;

/** Gives every passage of the pages that match. One serves one run, and may remember what it fetched. */
export type EvidenceSource = (
  query: Query,
  signal: AbortSignal,
  recheck?: Recheck,
) => Promise<Passage[]>;

/** Whether an address that a server gave is fit to be a link: absolute, on the web, with no password. */
export function isWebAddress(text: string): boolean {
  const url = /^https?:\/\/\S+$/i.test(text) ? parseAddress(text) : null;
  return url !== null && url.username + url.password === "";
}
