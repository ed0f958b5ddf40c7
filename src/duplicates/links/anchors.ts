import { bodyStartOf } from "../../notes/frontmatter";
import { findNodes } from "../../notes/markdown";
import { nameKey } from "../../notes/names";

const HEADINGS = [1, 2, 3, 4, 5, 6]
  .map((level) => `ATXHeading${level}`)
  .concat("SetextHeading1", "SetextHeading2");

export const BLOCK_ID = /(?:^|\s)(\^[a-z\d-]+)[ \t]*$/gim;

/** Obsidian matches headings whatever their case and punctuation. */
const headingKey = (heading: string): string =>
  nameKey(heading.replace(/[^\p{L}\p{M}\p{N}]+/gu, " "));

/** Tells whether a subpath, such as `#Part`, `#Part#Detail` or `#^id`, leads somewhere in the note. */
export function anchorsOf(text: string): (subpath: string) => boolean {
  const body = text.slice(bodyStartOf(text));
  const headings = new Set(
    findNodes(body, HEADINGS).map(({ from, to }) => headingKey(body.slice(from, to))),
  );
  const blocks = new Set(Array.from(body.matchAll(BLOCK_ID), ([, id = ""]) => id.toLowerCase()));
  return (subpath) =>
    subpath
      .split("#")
      .filter(Boolean)
      .every((part) =>
        part.startsWith("^") ? blocks.has(part.toLowerCase()) : headings.has(headingKey(part)),
      );
}
