import type { Group, Panel } from "./rows";

export function forgeGroup(_panel: Panel): Group {
  return { heading: "", rows: [] };
}
