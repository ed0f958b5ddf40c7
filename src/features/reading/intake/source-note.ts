import type { Razor } from "../../../core/engine/razor";
import { readFrontmatter, setProperties } from "../../../core/notes/frontmatter";
import { inertProperty } from "../../../core/notes/inert-text";
import { decodePercents } from "../../../core/notes/links";
import {
  SOURCE_ID,
  SOURCE_VERSION,
  sourceMarkOf,
  type SourceMark,
} from "../../../core/notes/source-note";
import { localDay } from "../../../core/ports/clock";
import { fileNameOf } from "../../../core/ports/vault";
import { fingerprint } from "../../../core/search/fingerprint";
import { hashJson } from "../../../core/storage/hash";
import type { Converted, TextSource } from "./convert";

export const RETRIEVED = "retrieved";

const LONGEST_TITLE = 200;

/** Equal for texts that differ only in their spaces and line ends. */
export const wordingKey = (text: string): number => fingerprint(text.replace(/\s+/g, " ").trim());

/** A page is known by its address, a file of the vault by its path, and any other by its text. */
export function markFor({ address, madeFrom }: TextSource, { body }: Converted): SourceMark {
  const version = `text-${wordingKey(body).toString(36)}`;
  return { id: `source-${hashJson(address?.href ?? madeFrom ?? version).slice(0, 16)}`, version };
}

export const markIn = (path: string, note: string): SourceMark | undefined =>
  sourceMarkOf(readFrontmatter(path, note).properties);

/** The last part of an address or a path, without its extension. */
export function stemOf({ name, address }: Pick<TextSource, "name" | "address">): string {
  const file = fileNameOf(address ? decodePercents(address.pathname).replace(/\/+$/, "") : name);
  return (
    file.replace(/\.(?:pdf|md|markdown|te?xt|x?html?|php)$/i, "") || (address?.hostname ?? file)
  );
}

export const titleFor = (source: TextSource, { title }: Converted): string =>
  Array.from(title.slice(0, 2 * LONGEST_TITLE) || stemOf(source))
    .slice(0, LONGEST_TITLE)
    .join("");

/** The link to a file that it was made from keeps the note as private as that file. */
export function sourceNoteText({ clock }: Razor, source: TextSource, converted: Converted): string {
  const { name, address, madeFrom } = source;
  const { id, version } = markFor(source, converted);
  const properties = setProperties(name, "", {
    title: inertProperty(titleFor(source, converted)).replaceAll("[[", "[ ["),
    ...(address && { address: address.href.replace(/[[\]`]/g, encodeURIComponent) }),
    ...(madeFrom !== undefined && { sources: [`[[${madeFrom}]]`] }),
    [RETRIEVED]: localDay(clock.now()),
    [SOURCE_ID]: id,
    [SOURCE_VERSION]: version,
  });
  return `${properties}\n${converted.body}\n`;
}
