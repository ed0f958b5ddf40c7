import { Component, debounce, MarkdownView, type App } from "obsidian";
import { h } from "preact";
import { coalesce } from "../../core/storage/coalesce";
import { noteTarget } from "../../workbench/actions";
import { attempt } from "../../workbench/attempt";
import { StateBadge } from "../../workbench/badge/state-badge";
import type { NoteTarget } from "../../workbench/command-table";
import type { Workbench } from "../../workbench/workbench";
import { cursorIn } from "./editor-cursor";
import { mount } from "./mount";

/** A busy queue changes many times a second. */
const REFRESH_MS = 100;

/**
 * Keeps the status of the notes in sight, for their badges and for the palette and menus, which
 * cannot wait for an answer. A badge sits between a view's header and its content, where Source, Live
 * Preview and Reading view share it.
 */
export class NoteBadges extends Component {
  private targets = new Map<string, NoteTarget>();
  private readonly slots = new Map<MarkdownView, HTMLElement>();
  private isOn = false;

  constructor(
    private readonly app: App,
    private readonly workbench: Workbench,
  ) {
    super();
  }

  override onload(): void {
    const { workspace } = this.app;
    const update = coalesce(() => this.update());
    const refresh = (): void => attempt(this.workbench, update);
    const refreshSoon = debounce(refresh, REFRESH_MS);
    this.isOn = true;
    this.registerEvent(workspace.on("file-open", refresh));
    this.registerEvent(workspace.on("active-leaf-change", refresh));
    this.registerEvent(workspace.on("layout-change", refresh));
    this.register(this.workbench.razor.subscribe(() => void refreshSoon()));
    this.register(() => refreshSoon.cancel());
    refresh();
  }

  override onunload(): void {
    this.isOn = false;
    this.draw([]);
  }

  /** Null for a note that is not in sight. */
  targetAt(path: string | null): NoteTarget | null {
    const target = this.targets.get(path ?? "");
    const view = this.app.workspace.getActiveViewOfType(MarkdownView);
    return target ? targetIn(view?.file?.path === path ? view : null, target) : null;
  }

  private views(): MarkdownView[] {
    const views = this.app.workspace.getLeavesOfType("markdown").map(({ view }) => view);
    return views.filter((view) => view instanceof MarkdownView);
  }

  private async update(): Promise<void> {
    const { shell } = this.workbench;
    const inSight = this.views().filter((view) => view.containerEl.isShown());
    const targets = new Map<string, NoteTarget>();
    for (const path of new Set([shell.activeNote(), ...inSight.map(({ file }) => file?.path)])) {
      const target = path ? await noteTarget(this.workbench, path) : null;
      if (target) targets.set(target.status.path, target);
    }
    this.targets = targets;
    if (this.isOn) this.draw(this.views());
  }

  private draw(views: readonly MarkdownView[]): void {
    for (const [view, slot] of this.slots) {
      if (views.includes(view)) continue;
      mount(this.workbench, slot, null)();
      slot.remove();
      this.slots.delete(view);
    }
    // A hidden tab keeps its last badge, so that its text does not jump when it is shown again.
    for (const view of views.filter(({ containerEl }) => containerEl.isShown())) {
      const target = this.targets.get(view.file?.path ?? "");
      const badge = target && h(StateBadge, targetIn(view, target));
      mount(this.workbench, this.slots.get(view) ?? this.addSlot(view), badge);
    }
  }

  private addSlot(view: MarkdownView): HTMLElement {
    const slot = view.containerEl.createDiv("razor-badge-slot");
    view.contentEl.before(slot);
    this.slots.set(view, slot);
    return slot;
  }
}

const targetIn = (view: MarkdownView | null, target: NoteTarget): NoteTarget => ({
  ...target,
  cursor: () => (view?.getMode() === "source" ? cursorIn(view.editor) : undefined),
});
