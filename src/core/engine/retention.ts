import type { SnapshotStore } from "../changes/snapshot-store";
import type { Clock } from "../ports/clock";
import type { History } from "../queue/history";
import type { TaskLog } from "../queue/task-log";
import type { TaskQueue } from "../queue/task-queue";
import type { JsonStore } from "../storage/json-store";
import type { Settings } from "../settings/settings";

export interface RetentionParts {
  readonly store: JsonStore;
  readonly snapshots: SnapshotStore;
  readonly history: History;
  readonly queue: TaskQueue;
  readonly log: TaskLog;
  readonly clock: Clock;
}

const DAY_MS = 86_400_000;

/**
 * Removes old snapshots, then old tasks with their traces. It keeps what a pending undo needs, and a
 * task for as long as its snapshot or its group. Call it while the claim is held.
 */
export async function prune(
  { store, snapshots, history, queue, log, clock }: RetentionParts,
  { snapshotRetentionDays, historyRetentionDays }: Settings,
): Promise<void> {
  // A damaged file may hold a longer retention, or a pending undo.
  if ((await store.listDamaged()).length > 0) return;
  const before = (days: number): number => Math.max(0, clock.now() - days * DAY_MS);
  const undos = log.pendingUndos();
  if (snapshotRetentionDays !== null) {
    const needed = new Set(undos.flatMap(({ snapshotId }) => snapshotId ?? []));
    await snapshots.prune(before(snapshotRetentionDays), needed);
  }
  if (historyRetentionDays === null) return;
  const { tasks, groups } = queue.view();
  const needed = new Set([
    ...undos.flatMap(({ taskId, restoresTaskId }) => [taskId, restoresTaskId]),
    ...tasks.map(({ taskId }) => taskId),
    ...groups.flatMap(({ childTaskIds }) => childTaskIds),
  ]);
  await history.prune(
    before(historyRetentionDays),
    async (task) => needed.has(task.taskId) || (await log.snapshotSize(task)) !== null,
  );
}
