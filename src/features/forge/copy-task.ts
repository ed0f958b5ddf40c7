import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { nearestLanguage } from "../../core/ports/language-tag";
import type { TaskHandler } from "../../core/queue/task-handler";
import { draftSchema } from "./contract";
import { workflowPath } from "./loop/forge-task";
import { workflowSection } from "./loop/package-note";

export const WORKFLOW_COPY = "WorkflowCopy";

const payloadSchema = z.object({ name: z.string(), workflow: draftSchema });

/** Saves a workflow as a note in the user's folder, to be edited. */
export const copyTask = (razor: Razor): TaskHandler<z.output<typeof payloadSchema>> => ({
  taskType: WORKFLOW_COPY,
  payload: payloadSchema,
  needs: [],

  async run({ name, workflow }) {
    const after = workflowSection(workflow, nearestLanguage(razor.noteLanguage));
    return { changes: fileChanges({ path: await workflowPath(razor, name), before: null, after }) };
  },
});
