import { bodyStartOf } from "../../notes/frontmatter";
import { CODE_AND_MATH, findNodes } from "../../notes/markdown";
import { nameKey } from "../../notes/names";
import { applySplices, coverOf, type Range } from "../../notes/splices";

const HEADINGS = [1, 2, 3, 4, 5, 6]
  .map((level) => `ATXHeading${level}`)
  .concat("SetextHeading1", "SetextHeading2");

export const BLOCK_ID = /(?:^|\s)(\^[a-z\d-]+)[ \t]*$/gim;
const LAST_ID = /(?:^|[ \t])(\^[a-z\d-]+)(?=[ \t]*$)/i;
const FOOTNOTE_LABEL = /^(\[\^[^[\]\s]+\]):/;
const OPENS_ITEM = /^[ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]/;
const ATX_HEADING = /^#{1,6}[ \t]/;

type Heading = Readonly<{ level: number; text: string; key: string }>;
/** `mark` is where its id is written. */
type Block = Readonly<{ wording: string; mark: Range }>;

/** Obsidian matches headings whatever their case and punctuation. */
const headingKey = (heading: string): string =>
  nameKey(heading.replace(/[^\p{L}\p{M}\p{N}]+/gu, " "));

/** A heading without the characters that a link cannot hold. */
const asSubpath = (heading: string): string =>
  heading.replace(/(?:[\s:#|^\\[\]]|%%)+/g, " ").trim();

const partsOf = (subpath: string): string[] => subpath.split("#").filter(Boolean);

/** Equal for a block and its copy in another note, whose links may be spelt differently. */
const wordingOf = (lines: readonly string[]): string =>
  lines
    .join(" ")
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, (_, shown: string) => shown.replace(/.*\//, ""))
    .replace(/\]\((?:[^()/]*\/)*/g, "](")
    .replace(/\s+/g, " ")
    .trim();

/** The blocks that have an id, and the footnotes, by what a subpath calls them. */
function blocksOf(text: string, bodyStart: number): Map<string, Block[]> {
  const blocks = new Map<string, Block[]>();
  const body = text.slice(bodyStart);
  if (!body.includes("^")) return blocks;
  const add = (id: string, lines: readonly string[], mark: Range): void => {
    const namesakes = blocks.get(id.toLowerCase()) ?? [];
    namesakes.push({ wording: wordingOf(lines), mark });
    blocks.set(id.toLowerCase(), namesakes);
  };
  const isInCode = coverOf(body, findNodes(body, CODE_AND_MATH));
  let lines: string[] = [];
  let itemStart = 0;
  let isClosed = false;
  for (const { 0: line, index } of body.matchAll(/^.*$/gm)) {
    if (line.trim() === "") {
      // The gap within a CRLF is no blank line.
      isClosed ||= body[index - 1] !== "\r" || body[index] !== "\n";
      continue;
    }
    const id = LAST_ID.exec(line);
    const words = line.slice(0, id?.index);
    const standsAlone = words.trim() === "";
    if (!standsAlone) {
      if (isClosed) [lines, itemStart] = [[], 0];
      if (OPENS_ITEM.test(line)) itemStart = lines.length;
      lines.push(words);
    }
    isClosed = id !== null || ATX_HEADING.test(line);
    if (id && !isInCode(index + id.index + 1)) {
      const start = bodyStart + index + id.index;
      add(id[1] ?? "", standsAlone ? lines : lines.slice(itemStart), {
        start,
        end: start + id[0].length,
      });
    }
    const label = FOOTNOTE_LABEL.exec(line)?.[1];
    if (label && !isInCode(index)) add(label, [line], { start: 0, end: 0 });
  }
  return blocks;
}

/** The headings, block ids and footnotes of a note: all that a link's subpath can name. */
export class Anchors {
  private readonly headings: readonly Heading[];
  private readonly blocks: ReadonlyMap<string, readonly Block[]>;

  constructor(readonly text: string) {
    const bodyStart = bodyStartOf(text);
    const body = text.slice(bodyStart);
    this.headings = findNodes(body, HEADINGS).map(({ name, from, to }) => {
      const written = body.slice(from, to).replace(/\n[ \t>]*[=-]+\s*$/, "");
      return { level: Number(name.at(-1)), text: written, key: headingKey(written) };
    });
    this.blocks = blocksOf(text, bodyStart);
  }

  /** Whether a subpath, such as `#Part`, `#Part#Detail` or `#^id`, leads somewhere. */
  has(subpath: string): boolean {
    return this.blockAt(subpath) !== undefined || this.headingsAlong(subpath) !== null;
  }

  /** Whether a subpath leads here to what it does in `origin`: a heading of that name, or the same text. */
  matches(origin: Anchors, subpath: string): boolean {
    return this.has(subpath) && this.blockAt(subpath)?.wording === origin.blockAt(subpath)?.wording;
  }

  hasHeadingsOf(other: Anchors): boolean {
    return other.headings.every(({ key }, position) => key === this.headings[position]?.key);
  }

  /** A subpath for the same headings in `reworded`, which is this note with other words in them. */
  respell(subpath: string, reworded: Anchors): string {
    const parts = partsOf(subpath);
    const respelt = (this.headingsAlong(subpath) ?? []).map((position, depth) => {
      const now = reworded.headings[position];
      return now && now.key !== this.headings[position]?.key ? asSubpath(now.text) : parts[depth];
    });
    return respelt.every((part, depth) => part === parts[depth])
      ? subpath
      : `#${respelt.join("#")}`;
  }

  /** The text with each block id on one block only: the one that has it in `owner`, or else the first. */
  withUniqueIds(owner: Anchors): string {
    const surplus = [...this.blocks].flatMap(([id, blocks]) => {
      const owned = owner.blocks.get(id) ?? [];
      if (blocks.length <= owned.length) return [];
      const own = owned.flatMap(({ wording }) => blocks.find((b) => b.wording === wording) ?? []);
      const staying = own.length > 0 ? own : blocks.slice(0, 1);
      return blocks.filter((block) => !staying.includes(block));
    });
    return applySplices(
      this.text,
      surplus.map(({ mark }) => ({ ...mark, text: "" })),
    );
  }

  private blockAt(subpath: string): Block | undefined {
    return this.blocks.get(subpath.slice(1).trim().toLowerCase())?.[0];
  }

  /** The position of each heading that a subpath names, each later and deeper than the last. */
  private headingsAlong(subpath: string): number[] | null {
    if (/^#\s*\[?\^/.test(subpath)) return null;
    const keys = partsOf(subpath).map(headingKey);
    const positions: number[] = [];
    let depth = 0;
    for (const [position, { level, key }] of this.headings.entries()) {
      if (key !== keys[positions.length] || level <= depth) continue;
      positions.push(position);
      depth = level;
    }
    return positions.length === keys.length ? positions : null;
  }
}
