import type { ProviderProfile } from "../../../core/models/profile";
import { addRow, setChoices } from "./elements";
import { newProfile, PRESET_IDS, presetName } from "./profile-draft";
import { ProfileForm } from "./profile-form";
import type { SettingsPage } from "./rows";

/** A list of the `saved` profiles and the presets, above the form of the one that is chosen. */
export class ProviderChooser {
  form: ProfileForm;

  constructor(panel: SettingsPage, parent: HTMLElement, saved: readonly ProviderProfile[]) {
    const { text } = panel;
    const offers = [
      ...saved.map((profile) => ({ label: text.saved(profile.providerId), profile })),
      ...PRESET_IDS.map((id) => ({ label: presetName(panel, id), profile: newProfile(panel, id) })),
    ];
    const [choiceArea, formArea] = [parent.createDiv(), parent.createDiv()];
    const formFor = (position: number): ProfileForm => {
      formArea.empty();
      const profile = offers[position]?.profile ?? newProfile(panel, "custom");
      return new ProfileForm(panel, formArea, profile);
    };
    this.form = formFor(0);
    addRow(choiceArea, text.preset, (setting) => {
      setting.addDropdown((dropdown) => {
        const choices = offers.map(({ label }, position) => [String(position), label] as const);
        setChoices(dropdown, choices, "0");
        dropdown.onChange((position) => {
          this.form.cancel();
          this.form = formFor(Number(position));
        });
      });
    });
  }
}
