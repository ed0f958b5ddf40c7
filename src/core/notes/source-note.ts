import type { Properties } from "../ports/vault";
import { bodyStartOf } from "./frontmatter";
import { rangeOf, type Range } from "./splices";

/** Marks a note as the saved text of a page or a file, in whatever folder, and says of which. */
export const SOURCE_ID = "sourceId";
/** Tells one text of that source from another. */
export const SOURCE_VERSION = "sourceVersion";

export type SourceMark = Readonly<{ id: string; version: string }>;

const MARK = new RegExp(`^${SOURCE_ID}: *["']?source-`, "m");

export function sourceMarkOf(properties: Properties): SourceMark | undefined {
  const { [SOURCE_ID]: id, [SOURCE_VERSION]: version } = properties;
  if (typeof id !== "string" || !id.startsWith("source-")) return undefined;
  return { id, version: typeof version === "string" ? version : "" };
}

/** From a note's text, even if its other properties cannot be read. */
export const isSourceNote = (text: string): boolean => MARK.test(text.slice(0, bodyStartOf(text)));

const WITHDRAWN = /^> \[!missing\]-.*(?:(?:\r\n?|\n)>.*)*/gm;

/** Where an update of a source note has folded away wording that the source no longer has. */
export const withdrawnIn = (note: string): Range[] =>
  note.includes("[!missing]-") && isSourceNote(note)
    ? Array.from(note.matchAll(WITHDRAWN), rangeOf)
    : [];
