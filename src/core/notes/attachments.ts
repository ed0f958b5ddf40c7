import type { Block } from "./blocks";
import { bodyOf, bodyStartOf } from "./frontmatter";
import { foundAt, type LiveSyntax } from "./live/finding";
import { liveSyntaxIn } from "./live/scan";
import { inlineTagsOf } from "./node";

export const BLOCK_ID = /(?:^|\s)(\^[a-z\d-]+)[ \t]*$/gim;
export const FOOTNOTE_MARK = /\[\^([^[\]\s]+)\]/g;
const CITATION_KEY = /(?:^|[\s[(;-])(@[\p{L}\p{N}_](?:[:./-]?[\p{L}\p{N}_])*)/gu;

/** The live syntax of a note, by the block in which it begins. */
export function liveByBlock(note: string, blocks: readonly Block[]): Map<Block, LiveSyntax[]> {
  const all = foundAt(bodyStartOf(note), liveSyntaxIn(bodyOf(note))).sort(
    (a, b) => a.start - b.start,
  );
  let next = 0;
  return new Map(
    blocks.map((block) => {
      const first = next;
      while ((all[next]?.start ?? Infinity) < block.end) next++;
      return [block, all.slice(first, next)];
    }),
  );
}

/** What a block holds that is too short for any count of words to miss. */
export interface Attachment {
  readonly source: string;
  /** Survives the rewording of a query or a comment. */
  readonly key: string;
}

/** An image without its caption, and an embed without its size. */
export const withoutCaption = (source: string): string =>
  source.replace(/^!\[[^[\]]*\](?=[[(])/, "![]").replace(/^(!\[\[[^|]*?)\\?\|.*/, "$1]]");

/** A block's embeds, queries, comments, citations, footnote marks, ids and tags. A tag may keep a note private. */
export function attachmentsOf(block: Block, live: readonly LiveSyntax[]): Attachment[] {
  const named = (source: string): Attachment => ({ source, key: source });
  const syntax = live.flatMap(({ effect, identity, source }) => {
    if (effect === "embeds" || effect === "fetches") return named(withoutCaption(source));
    return effect === "runs" || effect === "hides" ? { source, key: identity } : [];
  });
  if (block.kind === "code" || block.kind === "math" || block.kind === "properties") return syntax;
  const prose = block.text.replace(/`[^`]*`/g, "");
  const marks = [
    ...[BLOCK_ID, CITATION_KEY].flatMap((pattern) =>
      Array.from(prose.matchAll(pattern), ([, mark = ""]) => mark),
    ),
    ...(prose.match(FOOTNOTE_MARK) ?? []),
    ...inlineTagsOf(prose).flatMap((tag) => (/\D/.test(tag) ? `#${tag.toLowerCase()}` : [])),
  ];
  return [...syntax, ...marks.map(named)];
}
