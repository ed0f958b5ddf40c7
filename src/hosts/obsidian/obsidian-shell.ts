import {
  Menu,
  Notice,
  Platform,
  setIcon,
  type App,
  type Modal,
  type OpenViewState,
  type Plugin,
  type TFolder,
} from "obsidian";
import { FEATURES } from "../../app/product";
import type { Razor } from "../../core/engine/razor";
import { withoutMd } from "../../core/notes/names";
import { isNoteOrPdf } from "../../core/ports/vault";
import { attempt } from "../../workbench/attempt";
import type { Work } from "../../workbench/command-table";
import type { Fix } from "../../workbench/feature";
import { editorWords } from "../../workbench/words";
import type {
  Choice,
  Dialog,
  MenuEntry,
  PaletteEntry,
  Shell,
  Workbench,
} from "../../workbench/workbench";
import { DialogModal } from "./dialog-modal";
import { pick } from "./picker";
import { GuideModal } from "./settings/guide";
import { panelOf } from "./settings/rows";
import { SIDEBAR_VIEW, SidebarView } from "./sidebar-view";

/** The app has no public way to open its settings. */
interface AppWithSettings {
  readonly setting?: { open(): void; openTabById(id: string): void };
}

/** Time to read a notice and reach its button. */
const FIX_SHOWN_MS = 10_000;

export const folderOf = ({ app, manifest }: Plugin): string =>
  manifest.dir ?? `${app.vault.configDir}/plugins/${manifest.id}`;

export const vaultPathOf = (folder: TFolder): string => (folder.isRoot() ? "" : folder.path);

/** Not in the published API. Without it, a dragged file arrives as its address, which the console takes too. */
interface DraggingApp {
  dragManager?: { draggable?: { file?: { path: string }; files?: { path: string }[] } | null };
}

/** Answers the app's question whether a command applies, and runs it when it is more than a question. */
export function runUnless(
  isAsking: boolean,
  workbench: Workbench,
  work: Work | null | false,
): boolean {
  if (work && !isAsking) attempt(workbench, work);
  return Boolean(work);
}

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
  readonly isMobile = Platform.isMobile;
  readonly workbench: Workbench;
  private readonly app: App;
  private readonly modals = new Set<Modal>();

  constructor(
    private readonly plugin: Plugin,
    razor: Razor,
  ) {
    this.app = plugin.app;
    this.workbench = { razor, words: razor.words, shell: this, features: FEATURES };
    // A dialog left open would go on talking to a core that has closed.
    plugin.register(() => this.modals.forEach((modal) => modal.close()));
  }

  openNote(path: string, line?: number): void {
    this.openFile(path, line === undefined ? undefined : { eState: { line } });
  }

  openPdf(path: string, page: number): void {
    this.openFile(path, { eState: { subpath: `#page=${page}` } });
  }

  private openFile(path: string, place?: OpenViewState): void {
    const file = this.app.vault.getFileByPath(path);
    if (file) void this.app.workspace.getLeaf().openFile(file, place);
    else this.notify(this.workbench.words.problem({ code: "note-not-found", name: path }));
  }

  drawIcon(element: HTMLElement, name: string): void {
    setIcon(element, name);
  }

  notify(text: string, fix?: Fix): void {
    if (!fix) {
      new Notice(text);
      return;
    }
    const content = createFragment((fragment) => {
      fragment.createDiv({ text });
      const button = fragment.createEl("button", { cls: "razor-notice-action", text: fix.label });
      button.onclick = () => attempt(this.workbench, fix.run);
    });
    new Notice(content, FIX_SHOWN_MS);
  }

  showMenu(anchor: HTMLElement, entries: readonly MenuEntry[]): void {
    const menu = new Menu();
    for (const entry of entries) addMenuEntry(menu, entry);
    const { left, bottom } = anchor.getBoundingClientRect();
    menu.showAtPosition({ x: left, y: bottom }, anchor.doc);
  }

  openDialog(dialog: Dialog): void {
    const forget = (): void => void this.modals.delete(modal);
    const modal = new DialogModal(this.app, this.workbench, dialog, forget);
    this.modals.add(modal);
    modal.open();
  }

  pick<Item>(choice: Choice<Item>): Promise<Item | null> {
    return pick(this.app, choice);
  }

  pickNote(): Promise<string | null> {
    return this.pick({
      prompt: editorWords(this.workbench.words).pickers.note,
      items: this.app.vault.getMarkdownFiles().map(({ path }) => path),
      textOf: (path) => path.replace(/\.md$/, ""),
    });
  }

  pickSource(): Promise<string | null> {
    return this.pick({
      prompt: editorWords(this.workbench.words).pickers.source,
      items: this.app.vault
        .getFiles()
        .map(({ path }) => path)
        .filter(isNoteOrPdf),
      textOf: withoutMd,
    });
  }

  async pickFolder(): Promise<string | null> {
    const folder = await this.pick({
      prompt: editorWords(this.workbench.words).pickers.folder,
      items: this.app.vault.getAllFolders(true),
      textOf: ({ path }) => path,
    });
    return folder && vaultPathOf(folder);
  }

  addToPalette({ id, title: name, icon, offer }: PaletteEntry): () => void {
    const checkCallback = (checking: boolean): boolean =>
      runUnless(checking, this.workbench, offer());
    this.plugin.addCommand({ id, name, icon, checkCallback });
    return () => this.plugin.removeCommand(id);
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
    new GuideModal(panelOf(this.app, this.workbench)).open();
  }

  revealSidebar(place?: string): void {
    const { workspace } = this.app;
    void workspace.ensureSideLeaf(SIDEBAR_VIEW, "right", { active: true }).then(async (leaf) => {
      await workspace.revealLeaf(leaf);
      if (leaf.view instanceof SidebarView) await leaf.view.show(place);
    });
  }

  isSidebarInSight(): boolean {
    return this.app.workspace
      .getLeavesOfType(SIDEBAR_VIEW)
      .some(({ view }) => view.containerEl.isShown());
  }

  selection(): string {
    return this.app.workspace.activeEditor?.editor?.getSelection().trim() ?? "";
  }

  draggedPaths(): string[] {
    const { file, files } = (this.app as DraggingApp).dragManager?.draggable ?? {};
    return (files ?? (file ? [file] : [])).map(({ path }) => path);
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
