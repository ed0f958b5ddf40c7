import { Menu, Notice, setIcon, type App, type Modal, type Plugin } from "obsidian";
import { editorWords } from "../../i18n/editor-words";
import type { Dialog, MenuEntry, Shell, SidebarTab, Workbench } from "../../workbench/workbench";
import { DialogModal } from "./dialog-modal";
import { pick } from "./picker";
import { openGuide } from "./settings/guide";
import { SIDEBAR_VIEW, SidebarView } from "./sidebar-view";

/** The app has no public way to open its settings. */
interface AppWithSettings {
  readonly setting?: { open(): void; openTabById(id: string): void };
}

export const folderOf = ({ app, manifest }: Plugin): string =>
  manifest.dir ?? `${app.vault.configDir}/plugins/${manifest.id}`;

export function addMenuEntry(
  menu: Menu,
  { title, icon, checked, run }: MenuEntry,
  section = "",
): void {
  menu.addItem((item) =>
    item
      .setTitle(title)
      .setIcon(icon ?? null)
      .setChecked(checked ?? null)
      .setSection(section)
      .onClick(run),
  );
}

export class ObsidianShell implements Shell {
  private readonly app: App;
  private readonly modals = new Set<Modal>();

  constructor(
    private readonly plugin: Plugin,
    private readonly workbench: () => Workbench,
  ) {
    this.app = plugin.app;
    // A dialog left open would go on talking to a core that has closed.
    plugin.register(() => this.modals.forEach((modal) => modal.close()));
  }

  openNote(path: string): void {
    const file = this.app.vault.getFileByPath(path);
    if (file) void this.app.workspace.getLeaf().openFile(file);
    else this.notify(this.workbench().words.problem({ code: "note-not-found", name: path }));
  }

  drawIcon(element: HTMLElement, name: string): void {
    setIcon(element, name);
  }

  notify(text: string): void {
    new Notice(text);
  }

  showMenu(anchor: HTMLElement, entries: readonly MenuEntry[]): void {
    const menu = new Menu();
    for (const entry of entries) addMenuEntry(menu, entry);
    const { left, bottom } = anchor.getBoundingClientRect();
    menu.showAtPosition({ x: left, y: bottom }, anchor.doc);
  }

  openDialog(dialog: Dialog): void {
    const forget = (): void => void this.modals.delete(modal);
    const modal = new DialogModal(this.app, this.workbench(), dialog, forget);
    this.modals.add(modal);
    modal.open();
  }

  pickNote(): Promise<string | null> {
    return pick(this.app, {
      prompt: editorWords(this.workbench().words).pickers.note,
      items: this.app.vault.getMarkdownFiles().map(({ path }) => path),
      textOf: (path) => path.replace(/\.md$/, ""),
    });
  }

  openSettings(): void {
    const { setting } = this.app as AppWithSettings;
    setting?.open();
    setting?.openTabById(this.plugin.manifest.id);
  }

  dataPath(path: string): string {
    return `${folderOf(this.plugin)}/${path}`;
  }

  openGuide(): void {
    openGuide(this.app, this.workbench());
  }

  revealSidebar(tab?: SidebarTab): void {
    const { workspace } = this.app;
    void workspace.ensureSideLeaf(SIDEBAR_VIEW, "right", { active: true }).then(async (leaf) => {
      await workspace.revealLeaf(leaf);
      if (leaf.view instanceof SidebarView) await leaf.view.show(tab);
    });
  }

  activeNote(): string | null {
    const file = this.app.workspace.getActiveFile();
    return file?.extension === "md" ? file.path : null;
  }

  onActiveNote(listener: () => void): () => void {
    const { workspace, vault } = this.app;
    const opened = workspace.on("file-open", listener);
    const renamed = vault.on("rename", (file) => {
      if (file === workspace.getActiveFile()) listener();
    });
    return () => {
      workspace.offref(opened);
      vault.offref(renamed);
    };
  }
}
