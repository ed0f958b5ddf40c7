import type { VNode } from "preact";

export function LessonPanel(): VNode | null {
  return null;
}

/** For the tab. */
export function usePendingLessons(): number | null {
  return null;
}
