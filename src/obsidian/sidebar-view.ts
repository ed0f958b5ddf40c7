import { ItemView, type WorkspaceLeaf } from "obsidian";
import { h } from "preact";
import { createSidebarControl, Sidebar } from "../ui/sidebar/sidebar";
import type { Workbench } from "../ui/workbench";
import { mount } from "./mount";

export const SIDEBAR_VIEW = "cognitive-razor-sidebar";
export const PRODUCT_ICON = "slice";

export class SidebarView extends ItemView {
  readonly control = createSidebarControl();
  private unmount: (() => void) | null = null;
  private isOpen = false;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly workbench: Workbench,
    private readonly title: string,
    /** Until then the vault's list of files is incomplete. */
    private readonly started: Promise<void>,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return SIDEBAR_VIEW;
  }

  getDisplayText(): string {
    return this.title;
  }

  override getIcon(): string {
    return PRODUCT_ICON;
  }

  /** Does not wait for the start, which itself waits for the layout that this view is part of. */
  protected override onOpen(): Promise<void> {
    this.isOpen = true;
    void this.started.then(() => {
      if (!this.isOpen) return;
      this.unmount = mount(this.workbench, this.contentEl, h(Sidebar, { control: this.control }));
    });
    return Promise.resolve();
  }

  protected override onClose(): Promise<void> {
    this.isOpen = false;
    this.unmount?.();
    return Promise.resolve();
  }
}
