import { Plugin } from "obsidian";
import type { RazorApi } from "./app/api";
import { SIDEBAR_VIEW, SidebarView } from "./hosts/obsidian/sidebar-view";
import type { RunningPlugin } from "./hosts/obsidian/start";
import { PRODUCT_ICON } from "./workbench/product-icon";
import type { Workbench } from "./workbench/workbench";

/** Keeps out of the app's start: the rest of the bundle is not evaluated until the layout is ready. */
export default class RazorPlugin extends Plugin {
  /** Null until `started`. */
  workbench: Workbench | null = null;
  private isOn = true;
  /** Never settles if the plugin is turned off first. */
  private readonly running = new Promise<RunningPlugin>((resolve) =>
    this.app.workspace.onLayoutReady(async () => {
      const { start } = await import("./hosts/obsidian/start");
      if (this.isOn) resolve(start(this));
    }),
  );
  readonly started = this.running.then(({ workbench }) => void (this.workbench = workbench));
  /** For other plugins and scripts. */
  readonly api: Promise<RazorApi> = this.running.then(({ api }) => api);

  override onload(): void {
    const { manifest, running } = this;
    const draw = running.then(({ drawSidebar }) => drawSidebar);
    this.registerView(SIDEBAR_VIEW, (leaf) => new SidebarView(leaf, manifest.name, draw));
    this.addRibbonIcon(PRODUCT_ICON, manifest.name, () => this.workbench?.shell.revealSidebar());
  }

  override async onExternalSettingsChange(): Promise<void> {
    await (await this.running).load();
  }

  override onunload(): void {
    this.isOn = false;
  }
}
