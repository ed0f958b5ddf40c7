import { inertText } from "./inert-text";
import { scanLinks } from "./links";
import { findNodes, type MarkdownNode } from "./markdown";

const LIVE_NODES = ["Wikilink", "Image", "Link", "InlineCode", "InlineMath", "HTMLTag"];
/** A comment, a tag or a footnote's label. None can hold the start of code, math or HTML. */
const LIVE_MARKS = /%%[^%`$<\n]*%%|#[\p{L}\p{M}\p{N}_/-]+|\[\^[\p{L}\p{N}_-]+\]:/gu;
const BLOCK_ID = /(?:^|\s)(\^[a-z\d-]+)[ \t]*\r?$/gim;

function childrenOf(node: MarkdownNode | undefined): MarkdownNode[] {
  const children: MarkdownNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** Paragraphs, fences, list items and so on, each with the blank space before it. */
export function blocksOf(text: string): { gap: string; source: string }[] {
  const markdown = text
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const nodes = childrenOf(findNodes(markdown, ["Document"])[0]).flatMap((node) =>
    node.name.endsWith("List") ? childrenOf(node) : node,
  );
  return nodes.map(({ from, to }, index) => ({
    gap: markdown.slice(nodes[index - 1]?.to ?? 0, from).replace(/\S/g, ""),
    source: markdown.slice(from, to),
  }));
}

/** A block with `change` applied to each embed, link, query, tag or the like within it. */
function mapLiveParts(block: string, change: (part: string) => string): string {
  let [mapped, copied] = ["", 0];
  for (const { name, from, to } of findNodes(block, LIVE_NODES)) {
    const part = block.slice(from, to);
    // Brackets without an address, as around a footnote's label, are no link.
    if (from < copied || (name === "Link" && part.endsWith("]"))) continue;
    mapped += block.slice(copied, from).replace(LIVE_MARKS, change) + change(part);
    copied = to;
  }
  return mapped + block.slice(copied).replace(LIVE_MARKS, change);
}

/** The user's parts sit out the escaping, in brackets so that a `!` or `(` set against one is escaped. */
function inertAround(block: string, usersParts: ReadonlySet<string>): string {
  const mark = crypto.randomUUID();
  const kept: string[] = [];
  const marked = mapLiveParts(block, (part) =>
    usersParts.has(part) ? `[${mark}-${kept.push(part) - 1}]` : part,
  );
  // A colon after one of them defines no link, and needs no escape.
  return inertText(marked).replace(
    new RegExp(`\\[${mark}-(\\d+)\\](?:\\\\(?=:))?`, "g"),
    (_, position: string) => kept[Number(position)] ?? "",
  );
}

/**
 * A model's rewrite of the user's text, made safe. Blocks that the user wrote come through as they
 * are, and so do their embeds, tags and queries within a reworded block. Whatever else the model
 * wrote is inert. Line ends are LF.
 */
export function inertRevision(revised: string, originals: readonly string[]): string {
  const blocks = new Set(originals.flatMap(blocksOf).map(({ source }) => source.trimEnd()));
  const parts = new Set<string>();
  for (const block of blocks) {
    mapLiveParts(block, (part) => {
      parts.add(part);
      return part;
    });
  }
  return blocksOf(revised)
    .map(({ gap, source }) =>
      blocks.has(source.trimEnd()) ? gap + source : gap + inertAround(source, parts),
    )
    .join("");
}

/** The embeds and block ids that a revision drops. They are short, so no count of text would notice. */
export function droppedMarks(
  before: string,
  after: string,
): { kind: "link" | "anchor"; text: string }[] {
  const marksOf = (text: string): string[] => [
    ...scanLinks(text).flatMap(({ isEmbed, start, end }) =>
      isEmbed ? text.slice(start, end) : [],
    ),
    ...Array.from(text.matchAll(BLOCK_ID), ([, id = ""]) => id),
  ];
  const kept = new Set(marksOf(after));
  return [...new Set(marksOf(before))]
    .filter((mark) => !kept.has(mark))
    .map((text) => ({ kind: text.startsWith("^") ? "anchor" : "link", text }));
}
