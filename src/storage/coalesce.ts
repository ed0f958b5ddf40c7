/**
 * Wraps a save of the latest state, so that a burst of calls costs two saves at most. Each call
 * settles with a save that began after it.
 */
export function coalesce(save: () => Promise<void>): () => Promise<void> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () => {
    if (next) return next;
    const scheduled = current.then(() => {
      next = null;
      return save();
    });
    next = scheduled;
    // The callers of a failed save hear of it; the one after must still run.
    current = scheduled.catch(() => undefined);
    return scheduled;
  };
}
