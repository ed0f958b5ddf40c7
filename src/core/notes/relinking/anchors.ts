import { bodyStartOf } from "../frontmatter";
import { blockIdsIn, definitionsIn } from "../labels";
import { findNodes, HEADINGS } from "../markdown";
import { headingKey } from "../names";
import { withoutRanges, type Range } from "../splices";
import { append } from "../../ports/lists";

export type Heading = Readonly<{ level: number; text: string; key: string; start: number }>;
/** `mark` is where its id is written. */
type NamedBlock = Readonly<{ wording: string; mark: Range }>;

/** A heading without the characters that a link cannot hold. */
export const asSubpath = (heading: string): string =>
  heading
    .replace(/\*\*/g, "")
    .replace(/(?:[\s:#|^\\[\]]|%%)+/g, " ")
    .trim();

const partsOf = (subpath: string): string[] => subpath.split("#").filter(Boolean);

/** Equal for a block and its copy in another note, whose links may be spelt differently. */
const wordingOf = (block: string): string =>
  block
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, (_, shown: string) => shown.replace(/.*\//, ""))
    .replace(/\]\((?:[^()/]*\/)*/g, "](")
    .replace(/\s+/g, " ")
    .trim();

/** The blocks that have an id, and the footnotes, by what a subpath calls them. */
function namedBlocksIn(text: string): Map<string, NamedBlock[]> {
  const named = new Map<string, NamedBlock[]>();
  if (!text.includes("^")) return named;
  const add = (name: string, says: string, mark: Range): void =>
    append(named, name.toLowerCase(), { wording: wordingOf(says), mark });
  for (const { id, says, start, end } of blockIdsIn(text))
    add(id, says, { start: /[ \t]/.test(text.charAt(start - 1)) ? start - 1 : start, end });
  for (const [label, footnote] of definitionsIn(text))
    if (label.startsWith("^")) add(`[${label}]`, footnote, { start: 0, end: 0 });
  return named;
}

/** The headings, block ids and footnotes of a note: all that a link's subpath can name. */
export class Anchors {
  readonly headings: readonly Heading[];
  private readonly blocks: ReadonlyMap<string, readonly NamedBlock[]>;

  constructor(readonly text: string) {
    const bodyStart = bodyStartOf(text);
    const body = text.slice(bodyStart);
    this.headings = findNodes(body, HEADINGS).map(({ name, from, to }) => {
      const written = body.slice(from, to).replace(/\n[ \t>]*[=-]+\s*$/, "");
      return {
        level: Number(name.at(-1)),
        text: written,
        key: headingKey(written),
        start: bodyStart + from,
      };
    });
    this.blocks = namedBlocksIn(text);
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

  /** The position of the heading that a subpath leads to. */
  headingAt(subpath: string): number | undefined {
    return this.headingsAlong(subpath)?.at(-1);
  }

  /**
   * A subpath for the same headings in `reworded`, which is this note with other words in them.
   * `places` gives each heading's position there, if they differ.
   */
  respell(subpath: string, reworded: Anchors, places?: readonly number[]): string {
    const parts = partsOf(subpath);
    const respelt = (this.headingsAlong(subpath) ?? []).map((position, depth) => {
      const now = reworded.headings[places?.[position] ?? position];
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
      return blocks.filter((block) => !staying.includes(block)).map(({ mark }) => mark);
    });
    return withoutRanges(this.text, surplus);
  }

  private blockAt(subpath: string): NamedBlock | undefined {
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
