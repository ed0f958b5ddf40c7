import type { Razor } from "./razor";

const DAY_MS = 86_400_000;

/** Removes the kept files that no snapshot or unfinished task names, a day after they were last asked for. */
export async function pruneBinaries(razor: Razor): Promise<void> {
  const { store, binaries, snapshots, queue, clock } = razor;
  // A damaged queue may name any of them.
  if ((await store.listDamaged()).length > 0) return;
  await binaries.prune(async (hash, { keptAt, snapshotIds }) => {
    if (clock.now() - keptAt < DAY_MS) return true;
    for (const snapshotId of snapshotIds) if (await snapshots.has(snapshotId)) return true;
    return queue
      .view()
      .tasks.some(({ taskId }) => JSON.stringify(queue.requestOf(taskId)).includes(hash));
  });
}

/**
 * Removes old snapshots, then old tasks with their traces. It keeps what a pending undo needs, and a
 * task for as long as its snapshot or its group. Call it while the lock is held.
 */
export async function prune(razor: Razor): Promise<void> {
  const { store, snapshots, history, queue, log, clock, settings } = razor;
  const { snapshotRetentionDays, historyRetentionDays } = settings.current;
  // A damaged file may hold a longer retention, or a pending undo.
  if ((await store.listDamaged()).length > 0) return;
  const before = (days: number): number => Math.max(0, clock.now() - days * DAY_MS);
  const undos = log.pendingUndos();
  if (snapshotRetentionDays !== null) {
    const needed = new Set(undos.flatMap(({ snapshotId }) => snapshotId ?? []));
    await snapshots.prune(before(snapshotRetentionDays), needed);
  }
  await pruneBinaries(razor);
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
