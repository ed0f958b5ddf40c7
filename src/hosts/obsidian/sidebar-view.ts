import { ItemView, type WorkspaceLeaf } from "obsidian";
import { PRODUCT_ICON } from "../../workbench/product-icon";
import type { SidebarControl } from "../../workbench/sidebar/sidebar";

export const SIDEBAR_VIEW = "cognitive-razor-sidebar";

type DrawnSidebar = Readonly<{ control: SidebarControl; unmount: () => void }>;
export type DrawSidebar = (element: HTMLElement) => DrawnSidebar;

/** The sidebar's frame. The app may restore it before the plugin has started. */
export class SidebarView extends ItemView {
  private drawn: Promise<DrawnSidebar> | null = null;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly title: string,
    private readonly draw: Promise<DrawSidebar>,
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

  async show(place?: string): Promise<void> {
    (await this.drawn)?.control.show(place);
  }

  /** Does not wait for the start, which itself waits for the layout that this view is part of. */
  protected override onOpen(): Promise<void> {
    this.drawn = this.draw.then((draw) => draw(this.contentEl));
    return Promise.resolve();
  }

  protected override onClose(): Promise<void> {
    void this.drawn?.then(({ unmount }) => unmount());
    return Promise.resolve();
  }
}
