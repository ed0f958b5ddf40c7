import { textOfHunks } from "../changes/review";
import type { TaskRecord } from "../queue/task";
import type { TaskLog } from "../queue/task-log";
import type { TaskQueue } from "../queue/task-queue";

/** A note on both sides of a revision. `added` is the new wording, without comments. */
export type RevisedNote = Readonly<{ path: string; before: string; after: string; added: string }>;

/** For a check that asks whether a fault it found is gone. Null unless the task revised a note. */
export async function noteRevisedBy(
  { queue, log }: Readonly<{ queue: TaskQueue; log: TaskLog }>,
  task: TaskRecord,
): Promise<RevisedNote | null> {
  if (queue.handlerFor(task.taskType).produces !== "revision") return null;
  const edit = (await log.changesOf(task))?.files[0];
  if (!edit) return null;
  const { path, before, after } = edit;
  return { path, before: before ?? "", after: after ?? "", added: textOfHunks(edit, "added") };
}
