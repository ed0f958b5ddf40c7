import { PluginSettingTab, type App, type Plugin } from "obsidian";
import type { Workbench } from "../../ui/workbench";

export class RazorSettingTab extends PluginSettingTab {
  constructor(
    app: App,
    plugin: Plugin,
    readonly workbench: Workbench,
  ) {
    super(app, plugin);
  }
}
