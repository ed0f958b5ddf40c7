import { Platform, Plugin } from "obsidian";
import { h } from "preact";
import { addCliHandlers } from "./obsidian/cli-handlers";
import { addCommands } from "./obsidian/commands";
import { addMenus } from "./obsidian/menus";
import { mount } from "./obsidian/mount";
import { NoteBadges } from "./obsidian/note-badges";
import { openWorkbench } from "./obsidian/open-workbench";
import { RazorSettingTab } from "./obsidian/settings/setting-tab";
import { PRODUCT_ICON, SIDEBAR_VIEW, SidebarView } from "./obsidian/sidebar-view";
import { StoredState } from "./obsidian/stored-state";
import { announceTasks } from "./obsidian/task-notices";
import { QueueStatus } from "./ui/badge/queue-status";

export default class RazorPlugin extends Plugin {
  readonly workbench = openWorkbench(this);
  private readonly stored = new StoredState(this, this.workbench);
  /** Once the app has listed the vault's files, and the settings and the queue have been read. */
  readonly started = new Promise<void>((resolve) => this.app.workspace.onLayoutReady(resolve)).then(
    this.stored.load,
  );

  /** Only registers, so that the app starts as fast with any vault. */
  override onload(): void {
    const { app, manifest, workbench, started } = this;
    const reload = (): Promise<void> => started.then(this.stored.load);
    const badges = new NoteBadges(app, workbench);

    this.registerView(
      SIDEBAR_VIEW,
      (leaf) => new SidebarView(leaf, workbench, manifest.name, started),
    );
    this.addSettingTab(new RazorSettingTab(app, this, workbench));
    this.addRibbonIcon(PRODUCT_ICON, manifest.name, () => workbench.shell.revealSidebar());
    addCommands(this, workbench, badges);
    addMenus(this, workbench, badges);
    addCliHandlers(this, workbench, reload);
    announceTasks(this, workbench);
    if (!Platform.isMobile) {
      const item = this.addStatusBarItem();
      item.addClass("razor-status-slot");
      this.register(mount(workbench, item, h(QueueStatus, null)));
    }

    // The user may be coming back from the command line.
    const reloadOnFocus = (win: Window): void =>
      this.registerDomEvent(win, "focus", () => void reload());
    reloadOnFocus(window);
    this.registerEvent(app.workspace.on("window-open", (_, win) => reloadOnFocus(win)));
    // A child added to a plugin that was turned off meanwhile is never loaded.
    void started.then(() => this.addChild(badges));
  }

  override onExternalSettingsChange(): Promise<void> {
    return this.started.then(this.stored.load);
  }

  override onunload(): void {
    void this.workbench.razor.close();
  }
}
