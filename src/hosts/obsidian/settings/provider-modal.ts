import type { ProviderProfile } from "../../../core/models/profile";
import { SettingsDialog } from "./form";
import { ProfileForm } from "./profile-form";
import { ProviderChooser } from "./provider-chooser";
import type { SettingsPage } from "./rows";

/** Adds a provider from a preset or, given a saved one, edits it. */
export class ProviderModal extends SettingsDialog {
  private readonly holder: Readonly<{ form: ProfileForm }>;

  constructor(panel: SettingsPage, saved: ProviderProfile | null) {
    const { razor, text } = panel;
    super(panel, saved ? text.editProvider(saved.providerId) : text.addProvider);
    const holder = (this.holder = saved
      ? { form: new ProfileForm(panel, this.contentEl, saved) }
      : new ProviderChooser(panel, this.contentEl, []));

    if (saved) {
      const remove = (): Promise<boolean> =>
        holder.form.attempt(razor.providers.remove(saved.providerId));
      this.addClosingButton(text.remove, remove).setClass("razor-apart");
    }
    this.addButton(text.test).onClick(() => holder.form.test());
    this.addClosingButton(text.save, async () => (await holder.form.save()) !== null).setCta();
  }

  override onClose(): void {
    this.holder.form.cancel();
  }
}
