import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import type { OpenNode } from "../../core/notes/catalog";
import { displayNameOf } from "../../core/notes/concept-names";
import { setProperties } from "../../core/notes/frontmatter";
import { canMove } from "../../core/notes/node-types";
import { ProblemError } from "../../core/ports/problem";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { openTarget } from "./content-task";

const STATE_CHANGE = "StateChange";

const payloadSchema = z.object({ nodeId: z.string(), to: z.enum(["Draft", "Evergreen"]) });
type Payload = z.infer<typeof payloadSchema>;

/** A Stub becomes a Draft only by getting its content, never by the user's word. */
function assertMovable({ path, node: { nodeState: from } }: OpenNode, to: Payload["to"]): void {
  if (from === "Stub" || !canMove(from, to)) {
    throw new ProblemError({ code: "illegal-transition", path, from, to });
  }
}

export function stateRequest(note: OpenNode, to: Payload["to"]): TaskRequest {
  assertMovable(note, to);
  const { nodeId, nodeState } = note.node;
  return {
    taskType: STATE_CHANGE,
    action: to === "Evergreen" ? "promote" : "demote",
    label: displayNameOf({ path: note.path, ...note.node }),
    targetId: nodeId,
    nodeState,
    payload: { nodeId, to } satisfies Payload,
  };
}

/** Promotes or demotes. It is a task so that it has a snapshot and an undo like any other write. */
export const stateTask = ({ catalog }: Razor): TaskHandler<Payload> => ({
  taskType: STATE_CHANGE,
  payload: payloadSchema,
  needs: [],

  async run({ to }, { task }) {
    const note = await openTarget(catalog, task);
    assertMovable(note, to);
    const { path, text } = note;
    const after = setProperties(path, text, { nodeState: to });
    return { changes: fileChanges({ path, before: text, after }) };
  },
});
