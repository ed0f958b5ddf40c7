import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { NoteCatalog } from "../../core/notes/catalog";
import { addLinks } from "../../core/notes/link-property";
import { noteNameOf } from "../../core/notes/names";
import type { FileEdit } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import type { AuthoringParts } from "./parts";

const PARENT_LINK = "ParentLink";

const payloadSchema = z.object({ parent: z.string(), children: z.array(z.string()).readonly() });
type Payload = z.infer<typeof payloadSchema>;

export const parentLinkRequest = (payload: Payload, targetId: string): TaskRequest => ({
  taskType: PARENT_LINK,
  label: noteNameOf(payload.parent),
  targetId,
  payload,
});

/** Adds a parent, which need not exist yet, to each child's `parents`. Being mechanical, it changes no state. */
export async function parentLinkEdits(
  catalog: NoteCatalog,
  { parent, children }: Payload,
): Promise<FileEdit[]> {
  const index = await catalog.index();
  const edits: FileEdit[] = [];
  for (const path of children) {
    const text = await catalog.textAt(path);
    const after = addLinks(index, { path, text }, "parents", [parent]);
    if (after !== text) edits.push({ path, before: text, after });
  }
  return edits;
}

/** Puts notes under a concept that already has a note. */
export const parentLinkTask = ({ catalog }: AuthoringParts): TaskHandler<Payload> => ({
  taskType: PARENT_LINK,
  payload: payloadSchema,
  needs: [],
  run: async (payload) => ({ changes: fileChanges(...(await parentLinkEdits(catalog, payload))) }),
});
