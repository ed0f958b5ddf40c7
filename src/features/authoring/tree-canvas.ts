import { inertLine } from "../../core/notes/inert-text";
import type { LinkResolver } from "../../core/notes/link-resolver";
import { STATE_NAMES, type Language, type NodeState } from "../../core/notes/node-types";
import { typeInfo } from "../../core/notes/schema";
import type { Branch } from "./concept-tree";

const NOT_WRITTEN: Readonly<Record<Language, string>> = { en: "not written", zh: "未创建" };

/** A card's type and state in words, so that colour is not the only sign. */
export function captionOf({ nodeType, nodeState }: Branch, language: Language): string {
  if (nodeType === null) return "";
  const state = nodeState ? STATE_NAMES[language][nodeState] : NOT_WRITTEN[language];
  return `${typeInfo(nodeType).name[language]} · ${state}`;
}

const CARD = { width: 280, height: 96 };
const GAP = { x: 100, y: 24 };
/** Canvas presets: orange, cyan and green. Other cards stay grey. */
const COLOURS: Readonly<Record<NodeState, string>> = { Stub: "2", Draft: "5", Evergreen: "4" };

/** The tree as JSON Canvas, growing to the right, with each parent level with the middle of its children. */
export function treeCanvas(root: Branch, links: LinkResolver, language: Language): string {
  const nodes: object[] = [];
  const edges: object[] = [];
  let rows = 0;

  function place(branch: Branch, depth: number): { id: string; row: number } {
    const { name, path, nodeState } = branch;
    const children = branch.children.map((child) => place(child, depth + 1));
    const [first, last] = [children[0], children.at(-1)];
    const row = first && last ? (first.row + last.row) / 2 : rows++;
    const id = `card-${nodes.length}`;
    nodes.push({
      id,
      type: "text",
      text: `${path === null ? inertLine(name) : `**[[${links.linkTextFor(path)}]]**`}\n${captionOf(branch, language)}`,
      x: depth * (CARD.width + GAP.x),
      y: Math.round(row * (CARD.height + GAP.y)),
      ...CARD,
      ...(nodeState && { color: COLOURS[nodeState] }),
    });
    for (const child of children) {
      edges.push({
        id: `to-${child.id}`,
        fromNode: id,
        fromSide: "right",
        toNode: child.id,
        toSide: "left",
      });
    }
    return { id, row };
  }

  place(root, 0);
  return `${JSON.stringify({ nodes, edges }, null, "\t")}\n`;
}
