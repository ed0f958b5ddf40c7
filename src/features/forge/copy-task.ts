import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import type { Razor } from "../../core/engine/razor";
import { bodyStartOf } from "../../core/notes/frontmatter";
import { nearestLanguage } from "../../core/ports/language-tag";
import type { TaskHandler } from "../../core/queue/task-handler";
import { draftSchema } from "./contract";
import { workflowPath } from "./loop/forge-task";
import { workflowSection } from "./loop/package-note";

export const WORKFLOW_COPY = "WorkflowCopy";

const payloadSchema = z.object({
  name: z.string(),
  workflow: draftSchema,
  /** The note that it is copied from, if a forge left properties there that must go along. */
  from: z.string().nullable().default(null),
});

/** Saves a workflow as a note in the user's folder, to be edited. */
export const copyTask = (razor: Razor): TaskHandler<z.output<typeof payloadSchema>> => ({
  taskType: WORKFLOW_COPY,
  payload: payloadSchema,
  needs: [],

  async run({ name, workflow, from }) {
    const original = from === null ? "" : await razor.catalog.textAt(from);
    const properties = original.slice(0, bodyStartOf(original)).replaceAll("\r\n", "\n");
    const after = properties + workflowSection(workflow, nearestLanguage(razor.noteLanguage));
    const edit = { path: await workflowPath(razor, name), before: null, after };
    return {
      changes: fileChanges(await takingFrom(razor.vault, from === null ? [] : [from], edit)),
    };
  },
});
