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

/** The headings and block ids of a note. */
export class Anchors {
  private readonly headings: ReadonlySet<string>;
  /** The line that each id ends, and the one before it if it stands alone. */
  private readonly blocks = new Map<string, string>();

  constructor(text: string) {
    const body = text.slice(bodyStartOf(text));
    this.headings = new Set(
      findNodes(body, HEADINGS).map(({ from, to }) => headingKey(body.slice(from, to))),
    );
    const lines = body
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    for (const [index, line] of lines.entries()) {
      for (const [, id = ""] of line.matchAll(BLOCK_ID))
        this.blocks.set(id.toLowerCase(), line === id ? (lines[index - 1] ?? "") : line);
    }
  }

  /** Whether a subpath, such as `#Part`, `#Part#Detail` or `#^id`, leads somewhere. */
  has(subpath: string): boolean {
    return subpath
      .split("#")
      .filter(Boolean)
      .every((part) =>
        part.startsWith("^")
          ? this.blocks.has(part.toLowerCase())
          : this.headings.has(headingKey(part)),
      );
  }

  /** Whether both notes have this block id, on different text. */
  clashesWith(other: Anchors, subpath: string): boolean {
    const [own, theirs] = [this, other].map(({ blocks }) =>
      blocks.get(subpath.slice(1).toLowerCase()),
    );
    return own !== undefined && theirs !== undefined && own !== theirs;
  }
}
