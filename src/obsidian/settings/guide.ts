import type { App } from "obsidian";
import type { Workbench } from "../../ui/workbench";

export function openGuide(_app: App, { shell }: Workbench): void {
  shell.openSettings();
}
