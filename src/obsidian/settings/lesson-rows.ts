import type { Group, Panel } from "./rows";

export function lessonGroup(_panel: Panel): Group {
  return { heading: "", rows: [] };
}
