import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { freePath } from "../../core/notes/free-path";
import { inertLine } from "../../core/notes/inert-text";
import type { LinkResolver } from "../../core/notes/link-resolver";
import { noteNameOf, toFileName } from "../../core/notes/names";
import { stateNames, type NodeState } from "../../core/notes/node-types";
import { languageOfNote } from "../../core/notes/note-language";
import type { TypeRegistry } from "../../core/notes/types/registry";
import type { Language } from "../../core/ports/language";
import { nearestLanguage } from "../../core/ports/language-tag";
import { joinPath } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { conceptTree, type Branch } from "./concept-tree";
import { openTarget } from "./content-task";
import { authoringWords } from "./words";

/** A card's type and state in words, so that colour is not the only sign. */
export function captionOf(
  { nodeType, nodeState }: Branch,
  types: TypeRegistry,
  language: Language,
): string {
  if (nodeType === null) return "";
  const state = nodeState ? stateNames(language)[nodeState] : authoringWords(language).notWritten;
  return `${types.find(nodeType)?.name[language] ?? inertLine(nodeType)} · ${state}`;
}

const CARD = { width: 280, height: 96 };
const GAP = { x: 100, y: 24 };
/** Canvas presets: orange, cyan and green. Other cards stay grey. */
const COLOURS: Readonly<Record<NodeState, string>> = { Stub: "2", Draft: "5", Evergreen: "4" };

/** The tree as JSON Canvas, growing to the right, with each parent level with the middle of its children. */
function treeCanvas(
  root: Branch,
  links: LinkResolver,
  caption: (branch: Branch) => string,
): string {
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
      text: `${path === null ? inertLine(name) : `**[[${links.linkTextFor(path)}]]**`}\n${caption(branch)}`,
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

const TREE_CANVAS = "TreeCanvas";

const payloadSchema = z.object({ nodeId: z.string() });
type Payload = z.infer<typeof payloadSchema>;

export const treeRequest = (nodeId: string, label: string): TaskRequest => ({
  taskType: TREE_CANVAS,
  label,
  targetId: nodeId,
  payload: { nodeId } satisfies Payload,
});

/** Saves a concept's tree as a new Canvas. An earlier one is never replaced: the user may have worked in it. */
export const treeTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: TREE_CANVAS,
  payload: payloadSchema,
  needs: [],

  async run(_payload, { task }) {
    const { vault, catalog, settings } = razor;
    const { path, text } = await openTarget(catalog, task);
    const language = nearestLanguage(languageOfNote(text, razor.noteLanguage));
    const { links } = await catalog.index();
    const after = treeCanvas(await conceptTree(razor, path), links, (branch) =>
      captionOf(branch, razor.types.current, language),
    );
    const stem = joinPath(settings.current.canvasFolder, toFileName(noteNameOf(path)));
    const canvas = await freePath(vault, `${stem}.canvas`);
    return { changes: fileChanges({ path: canvas, before: null, after }) };
  },
});
