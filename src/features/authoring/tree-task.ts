import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { noteNameOf, toFileName } from "../../core/notes/names";
import { joinPath } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { conceptTree } from "./concept-tree";
import { openTarget } from "./open-node";
import type { AuthoringParts } from "./parts";
import { treeCanvas } from "./tree-canvas";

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
export const treeTask = ({ vault, catalog, settings }: AuthoringParts): TaskHandler<Payload> => ({
  taskType: TREE_CANVAS,
  payload: payloadSchema,
  needs: [],

  async run(_payload, { task }) {
    const { path } = await openTarget(catalog, task);
    const { links } = await catalog.index();
    const tree = await conceptTree(catalog, await catalog.find(path));
    const after = treeCanvas(tree, links, settings().language);
    const stem = joinPath(settings().canvasFolder, toFileName(noteNameOf(path)));
    let canvas = `${stem}.canvas`;
    for (let number = 2; (await vault.spelling(canvas)) !== null; number++)
      canvas = `${stem} ${number}.canvas`;
    return { changes: fileChanges({ path: canvas, before: null, after }) };
  },
});
