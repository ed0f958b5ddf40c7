import { ButtonComponent, Modal } from "obsidian";
import type { ProviderProfile } from "../../../core/models/profile";
import { ProfileForm } from "./profile-form";
import { ProviderChooser } from "./provider-chooser";
import type { SettingsPage } from "./rows";

/** Adds a provider from a preset or, given a saved one, edits it. */
export class ProviderModal extends Modal {
  private readonly holder: Readonly<{ form: ProfileForm }>;

  constructor(panel: SettingsPage, saved: ProviderProfile | null) {
    super(panel.app);
    const { razor, text } = panel;
    const { contentEl } = this;
    this.modalEl.addClass("razor-settings", "razor-settings-dialog");
    this.setTitle(saved ? text.editProvider(saved.providerId) : text.addProvider);
    const holder = (this.holder = saved
      ? { form: new ProfileForm(panel, contentEl, saved) }
      : new ProviderChooser(panel, contentEl, []));

    const buttons = contentEl.createDiv("modal-button-container");
    if (saved) {
      new ButtonComponent(buttons)
        .setButtonText(text.remove)
        .setClass("razor-apart")
        .onClick(async () => {
          if (await holder.form.attempt(razor.providers.remove(saved.providerId))) this.close();
        });
    }
    new ButtonComponent(buttons).setButtonText(text.test).onClick(() => holder.form.test());
    new ButtonComponent(buttons)
      .setButtonText(text.save)
      .setCta()
      .onClick(async () => {
        if ((await holder.form.save()) !== null) this.close();
      });
  }

  override onClose(): void {
    this.holder.form.cancel();
  }
}
