import type { NoteCatalog, OpenNode } from "../../core/notes/catalog";
import { ProblemError } from "../../core/ports/problem";
import type { TaskRecord } from "../../core/queue/task";

/** A task's note as it is now, wherever the user has moved it. */
export async function openTarget(catalog: NoteCatalog, task: TaskRecord): Promise<OpenNode> {
  const note = await catalog.open(task.targetId);
  if (!note) throw new ProblemError({ code: "note-not-found", name: task.label });
  return note;
}
