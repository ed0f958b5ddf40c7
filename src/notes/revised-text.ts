import { inertText } from "./inert-text";
import { findNodes, type MarkdownNode } from "./markdown";

function childrenOf(node: MarkdownNode | undefined): MarkdownNode[] {
  const children: MarkdownNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** Paragraphs, fences, list items and so on, each with the blank space before it. */
export function blocksOf(markdown: string): { gap: string; source: string }[] {
  const nodes = childrenOf(findNodes(markdown, ["Document"])[0]).flatMap((node) =>
    node.name.endsWith("List") ? childrenOf(node) : node,
  );
  return nodes.map(({ from, to }, index) => ({
    gap: index === 0 ? "" : markdown.slice(nodes[index - 1]?.to, from).replace(/\S/g, ""),
    source: markdown.slice(from, to),
  }));
}

/**
 * A model's rewrite of the user's text, made safe. Blocks that the user wrote come through as they
 * are, embeds and queries included; whatever the model wrote or altered is inert. Line ends are LF.
 */
export function inertRevision(revised: string, originals: readonly string[]): string {
  const withLf = (text: string): string => text.replaceAll("\r\n", "\n").trim();
  const users = new Set(
    originals.flatMap((text) => blocksOf(withLf(text)).map(({ source }) => source.trimEnd())),
  );
  return blocksOf(withLf(revised))
    .map(({ gap, source }) => gap + (users.has(source.trimEnd()) ? source : inertText(source)))
    .join("");
}
