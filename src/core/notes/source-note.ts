import type { Properties } from "../ports/vault";
import { bodyStartOf } from "./frontmatter";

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

/** Without what an update of a source note has folded away as no longer in the source. Any other note stays whole. */
export const withoutWithdrawn = (note: string): string =>
  isSourceNote(note) ? note.replace(WITHDRAWN, "") : note;
