import { ButtonComponent, Modal, type App } from "obsidian";
import type { Workbench } from "../../../workbench/workbench";
import { ProviderChooser } from "./provider-chooser";
import { panelOf, type SettingsPage } from "./rows";

/** Connects a model, then hands over to the sidebar, where all later notes are made too. */
class GuideModal extends Modal {
  private readonly chooser: ProviderChooser;

  constructor(private readonly panel: SettingsPage) {
    super(panel.app);
    const { guide } = panel.text;
    const { contentEl } = this;
    this.modalEl.addClass("razor-settings", "razor-settings-dialog");
    this.setTitle(guide.title);
    contentEl.createEl("p", { cls: "razor-guide-intro", text: guide.intro });
    // On a second device the profiles have synced already, and only the choice and key are lacking.
    this.chooser = new ProviderChooser(panel, contentEl, panel.razor.providers.profiles);
    new ButtonComponent(contentEl.createDiv("modal-button-container"))
      .setButtonText(guide.proceed)
      .setCta()
      .onClick(() => this.proceed());
  }

  override onClose(): void {
    this.chooser.form.cancel();
  }

  private async proceed(): Promise<void> {
    const { razor, shell, text } = this.panel;
    const { form } = this.chooser;
    const profile = (await form.test()) ? await form.save() : null;
    if (!profile || !(await form.attempt(razor.providers.choose(profile.providerId)))) return;
    this.close();
    shell.notify(text.guide.ready(profile.modelName));
    shell.revealSidebar();
  }
}

export function openGuide(app: App, workbench: Workbench): void {
  new GuideModal(panelOf(app, workbench)).open();
}
