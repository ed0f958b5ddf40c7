import { Plugin } from "obsidian";
import { openWorkbench } from "./obsidian/open-workbench";
import { RazorSettingTab } from "./obsidian/settings/setting-tab";
import { SIDEBAR_VIEW, SidebarView } from "./obsidian/sidebar-view";
import type { Workbench } from "./ui/workbench";

export default class RazorPlugin extends Plugin {
  readonly workbench: Workbench = openWorkbench(this);
  readonly started = new Promise<void>((resolve) => this.app.workspace.onLayoutReady(resolve)).then(
    async () => void (await this.workbench.razor.load()),
  );

  override onload(): void {
    const { app, manifest, workbench, started } = this;
    this.registerView(
      SIDEBAR_VIEW,
      (leaf) => new SidebarView(leaf, workbench, manifest.name, started),
    );
    this.addSettingTab(new RazorSettingTab(app, this, workbench));
    this.addCommand({
      id: "open-sidebar",
      name: "Open sidebar",
      callback: () => workbench.shell.revealSidebar(),
    });
  }

  override onunload(): void {
    void this.workbench.razor.close();
  }
}
