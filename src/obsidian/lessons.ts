import type { Plugin } from "obsidian";
import type { Workbench } from "../ui/workbench";

export function startLessons(_plugin: Plugin, _workbench: Workbench): void {
  return;
}
