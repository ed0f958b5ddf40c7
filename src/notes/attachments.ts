import type { Block } from "./blocks";
import { bodyStartOf } from "./frontmatter";
import type { LiveSyntax } from "./live/finding";
import { liveSyntaxIn } from "./live/scan";
import { shifted } from "./splices";

export const BLOCK_ID = /(?:^|\s)(\^[a-z\d-]+)[ \t]*$/gim;
export const FOOTNOTE_MARK = /\[\^([^[\]\s]+)\]/g;

/** The live syntax of a note, by the block in which it begins. */
export function liveByBlock(note: string, blocks: readonly Block[]): Map<Block, LiveSyntax[]> {
  const bodyStart = bodyStartOf(note);
  const all = shifted(liveSyntaxIn(note.slice(bodyStart)), bodyStart).sort(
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
  /** Survives the rewording of a caption, a query or a comment. */
  readonly key: string;
}

/** An image without its caption, and an embed without its size. */
export const withoutCaption = (source: string): string =>
  source.replace(/^!\[[^[\]]*\]\(/, "![](").replace(/^(!\[\[[^|]*?)\\?\|.*/, "$1]]");

/** A block's embeds, queries, comments, footnote marks and ids. */
export function attachmentsOf(block: Block, live: readonly LiveSyntax[]): Attachment[] {
  const syntax = live.flatMap(({ effect, identity, source }) => {
    if (effect === "embeds" || effect === "fetches") return { source, key: withoutCaption(source) };
    return effect === "runs" || effect === "hides" ? { source, key: identity } : [];
  });
  if (block.kind === "code" || block.kind === "math") return syntax;
  const marks = [
    ...Array.from(block.text.matchAll(BLOCK_ID), ([, id = ""]) => id),
    ...(block.text.replace(/`[^`]*`/g, "").match(FOOTNOTE_MARK) ?? []),
  ];
  return [...syntax, ...marks.map((source) => ({ source, key: source }))];
}
