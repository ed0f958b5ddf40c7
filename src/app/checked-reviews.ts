import type { Revision } from "../features/authoring/editing";
import { REVISION, revisionPayloadSchema } from "../features/authoring/revision/task";
import { visibleLinesOf } from "../core/notes/hidden-text";
import type { Review } from "../core/queue/reviews";
import type { TaskQueue } from "../core/queue/task-queue";
import {
  conflictsOf,
  reportSchema,
  type ConsistencyReport,
  type Finding,
} from "../features/consistency/report";

/** The consistency report on a held proposal. Null if it was not checked. */
export const reportIn = ({ check }: Review): ConsistencyReport | null =>
  reportSchema.safeParse(check?.report).data ?? null;

/** What the user takes back to a revision that its check held. */
export interface Rework extends Revision {
  readonly path: string;
  /** The passages that the proposal wrote, without comments. */
  readonly draft: string;
  /** The conflicts to put right, less those whose quotation the revising model may not see. */
  readonly conflicts: readonly Finding[];
}

/** Null for a task that has no instruction to go back to, such as a merge. */
export async function reworkOf(
  review: Review,
  queue: TaskQueue,
  maySend: (taskType: string, path: string) => Promise<boolean>,
): Promise<Rework | null> {
  const { task, path, edit, hunks } = review;
  if (task.taskType !== REVISION) return null;
  const { payload } = queue.requestOf(task.taskId);
  const { instruction, section, sources } = revisionPayloadSchema.parse(payload);
  const conflicts: Finding[] = [];
  for (const finding of reportIn(review)?.checks.flatMap(conflictsOf) ?? []) {
    if (await maySend(REVISION, finding.path)) conflicts.push(finding);
  }
  const draft = hunks
    .flatMap(({ added }) => visibleLinesOf(edit.after ?? "", added).trim() || [])
    .join("\n\n");
  return { path, instruction, section: section ?? undefined, sources, draft, conflicts };
}
