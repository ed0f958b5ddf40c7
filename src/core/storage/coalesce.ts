/**
 * Wraps a save of the latest state, so that a burst of calls costs two saves at most. Each call
 * settles with a save that began after it. Calls made during `prepare` share the save that follows it.
 */
export function coalesce(
  save: () => Promise<void>,
  prepare?: () => Promise<void>,
): () => Promise<void> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () => {
    if (next) return next;
    const scheduled = current
      .then(prepare)
      .finally(() => (next = null))
      .then(save);
    next = scheduled;
    // The callers of a failed save hear of it; the one after must still run.
    current = scheduled.catch(() => undefined);
    return scheduled;
  };
}
