import type { Plugin } from "obsidian";
import type { Workbench } from "../ui/workbench";

export function startForge(_plugin: Plugin, _workbench: Workbench): void {
  return;
}
