import { parseAddress } from "../models/address";
import type { Recheck } from "../ports/http";

/** Where a text was found: on the web, or in the vault. A PDF has a `page`. */
export type Origin = Readonly<
  { title: string } & ({ url: string } | { path: string; page?: number })
>;

/** One sentence that was really retrieved, word for word. */
export type Passage = Readonly<{ origin: Origin; text: string }>;

export const notesAmong = (passages: readonly Passage[]): string[] => [
  ...new Set(passages.flatMap(({ origin }) => ("path" in origin ? origin.path : []))),
];

/** `subject` names what a claim's "it" may mean. */
export type Query = Readonly<{ subject: string; claim: string }>;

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
