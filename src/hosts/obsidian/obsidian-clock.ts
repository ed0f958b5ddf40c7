import type { Clock } from "../../core/ports/clock";

/** Uses the main window's timers, which outlive every pop-out. */
export const obsidianClock: Clock = {
  now: () => Date.now(),
  after(delayMs, action) {
    const timer = window.setTimeout(action, delayMs);
    return () => window.clearTimeout(timer);
  },
};
