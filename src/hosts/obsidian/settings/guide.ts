import { SettingsDialog } from "./form";
import { ProviderChooser } from "./provider-chooser";
import type { SettingsPage } from "./rows";

/** Connects a model, then hands over to the sidebar, where all later notes are made too. */
export class GuideModal extends SettingsDialog {
  private readonly chooser: ProviderChooser;

  constructor(panel: SettingsPage) {
    const { guide } = panel.text;
    super(panel, guide.title);
    const { contentEl } = this;
    contentEl.createEl("p", { cls: "razor-guide-intro", text: guide.intro });
    // On a second device the profiles have synced already, and only the choice and key are lacking.
    this.chooser = new ProviderChooser(panel, contentEl, panel.razor.providers.profiles);
    this.addButton(guide.proceed)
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
