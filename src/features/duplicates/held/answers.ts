import { sameWording } from "../../../core/changes/merge-text";
import type { Razor } from "../../../core/engine/razor";
import { ProblemError } from "../../../core/ports/problem";
import type { Job } from "../../../core/queue/job";
import { repeatsNote, type TaskRecord } from "../../../core/queue/task";
import { rulingOn } from "../distinctness";
import { DuplicateResolver } from "../duplicate-resolver";
import { DISTINCT_RULINGS, keyOf } from "../ruling";
import { heldBodyOf, type HeldBody } from "./held-bodies";

/** A held body as the user judges it. */
export interface HeldDuplicate {
  readonly task: TaskRecord;
  readonly body: HeldBody;
  /** The notes that it repeats and that are still there, the closest first. */
  readonly others: readonly string[];
}

export async function openHeld(razor: Razor, taskId: string): Promise<HeldDuplicate> {
  const task = razor.queue.view().tasks.find((one) => one.taskId === taskId && repeatsNote(one));
  if (task?.reason?.code !== "likely-duplicate")
    throw new ProblemError({ code: "task-not-held", taskId });
  const stub = await razor.catalog.open(task.targetId);
  const body = stub && (await heldBodyOf(razor, stub));
  if (!body) throw new ProblemError({ code: "note-not-found", name: task.label });
  const index = await razor.catalog.index();
  return { task, body, others: task.reason.others.filter((path) => index.at(path)) };
}

/** An ordinary merge. The body stays held until that is written, so rejecting it loses nothing. */
export function mergeHeld(razor: Razor, { body, others }: HeldDuplicate): Promise<Job> {
  const [closest] = others;
  if (closest === undefined) throw new ProblemError({ code: "duplicate-gone" });
  return razor.get(DuplicateResolver).merge(closest, [body.path]);
}

/** Writes the body and, in the same change, the ruling that it differs from each note that was shown. */
export async function writeHeld(
  razor: Razor,
  { task, body, others }: HeldDuplicate,
): Promise<void> {
  const { catalog, queue, settings } = razor;
  const rulings = await Promise.all(others.map((other) => rulingOn(razor, [body.path, other])));
  const added = rulings.map((ruling) => {
    const key = keyOf(ruling);
    const before = settings.current.distinctRulings[key] ?? null;
    return { collection: DISTINCT_RULINGS, key, before, after: ruling };
  });
  await queue.withVaultLock(() => catalog.keepTrackOf(others));
  await queue.approve(task.taskId, (changes) => ({
    ...changes,
    records: [
      ...changes.records.filter(({ key }) => !added.some((record) => record.key === key)),
      ...added,
    ],
  }));
}

/**
 * Drops the body, and undoes the Stub if the same action made it and it has not changed since. Gives
 * the tasks of that undo.
 */
export async function discardHeld(
  { catalog, queue, log, undo }: Razor,
  { taskId, parentTaskId, targetId }: TaskRecord,
): Promise<TaskRecord[]> {
  await queue.cancel([taskId]);
  if (parentTaskId === null) return [];
  const stub = await catalog.open(targetId);
  if (!stub) return [];
  for (const task of await log.tasksOf(parentTaskId)) {
    if (task.targetId !== targetId || (await log.snapshotSize(task)) === null) continue;
    const { files = [] } = (await log.changesOf(task)) ?? {};
    if (files.some(({ before, after }) => before === null && sameWording(after ?? "", stub.text)))
      return undo.byId(parentTaskId, targetId);
  }
  return [];
}
