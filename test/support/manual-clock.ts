/** A clock that stands still until it is told to move. */
export function manualClock(start = Date.UTC(2026, 0, 31)) {
  let time = start;
  const timers = new Set<{ due: number; action: () => void }>();
  return {
    now: () => time,
    after(delayMs: number, action: () => void) {
      const timer = { due: time + delayMs, action };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Moves on, and fires the timers that have come due. */
    advance(ms: number) {
      time += ms;
      for (const timer of [...timers].sort((a, b) => a.due - b.due)) {
        if (timer.due <= time && timers.delete(timer)) timer.action();
      }
    },
  };
}
