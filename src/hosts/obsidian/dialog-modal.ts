import { Modal, type App } from "obsidian";
import type { Dialog, Workbench } from "../../workbench/workbench";
import { mount } from "./mount";

export class DialogModal extends Modal {
  private unmount: (() => void) | null = null;

  constructor(
    app: App,
    private readonly workbench: Workbench,
    private readonly dialog: Dialog,
    private readonly onClosed: () => void,
  ) {
    super(app);
  }

  override onOpen(): void {
    const { title, wide = false, content } = this.dialog;
    this.setTitle(title);
    this.modalEl.addClass("razor-dialog");
    this.modalEl.toggleClass("is-wide", wide);
    this.modalEl.setAttrs({ role: "dialog", "aria-modal": "true" });
    // An `aria-label` would show as a tooltip over the whole dialog.
    this.titleEl.id = `razor-title-${crypto.randomUUID()}`;
    this.modalEl.setAttr("aria-labelledby", this.titleEl.id);
    const close = (): void => this.close();
    this.unmount = mount(this.workbench, this.contentEl, content(close));
  }

  override onClose(): void {
    this.unmount?.();
    this.onClosed();
  }
}
