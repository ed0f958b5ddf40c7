import { Setting } from "obsidian";
import { addDisclosure, addRow, areaBelow } from "./elements";
import { drawChoice, type Dropdown } from "./fields";
import { placeOfProfile } from "./profile-draft";
import { ProviderModal } from "./provider-modal";
import type { Group, Row, SettingsPage } from "./rows";

/** Each saved profile has a row, which lasts as long as the profile so that it keeps the focus. */
function profilesRow(panel: SettingsPage): Row {
  const { razor, text } = panel;
  return {
    ...text.providers,
    draw(setting) {
      setting.addButton((button) =>
        button.setButtonText(text.addProvider).onClick(() => new ProviderModal(panel, null).open()),
      );
      const list = areaBelow(setting).createDiv("razor-profiles");
      const rows = new Map<string, Setting>();
      const addProfileRow = (id: string): Setting =>
        new Setting(list).setName(id).addButton((button) => {
          button.buttonEl.setAttr("aria-label", text.editProvider(id));
          button
            .setButtonText(text.edit)
            .onClick(() => new ProviderModal(panel, razor.providers.get(id)).open());
        });

      const refresh = (): void => {
        const { profiles } = razor.providers;
        for (const [id, row] of rows) {
          if (profiles.some(({ providerId }) => providerId === id)) continue;
          row.settingEl.remove();
          rows.delete(id);
        }
        for (const profile of profiles) {
          const { providerId: id, modelName } = profile;
          const row = rows.get(id) ?? addProfileRow(id);
          rows.set(id, row.setDesc(`${modelName} · ${placeOfProfile(panel, profile)}`));
        }
      };
      return { refresh };
    },
  };
}

/** The provider of this device or, given a task type, the exception for it. */
function providerChoice({ razor: { providers }, text }: SettingsPage, taskType?: string): Dropdown {
  const chosen = (): string => {
    const { providerId, taskProviders } = providers.choices;
    return (taskType === undefined ? providerId : taskProviders[taskType]) ?? "";
  };
  return {
    chosen,
    choose: (id) => providers.choose(id || null, taskType),
    choices() {
      const labels = new Map([["", taskType === undefined ? text.none : text.sameProvider]]);
      for (const { providerId } of providers.profiles) labels.set(providerId, providerId);
      // Its tasks are refused until the user chooses again, so it must not pass for no choice.
      if (!labels.has(chosen())) labels.set(chosen(), text.removed(chosen()));
      return [...labels];
    },
  };
}

function deviceRow(panel: SettingsPage): Row {
  const { razor, words, text } = panel;
  return {
    ...text.deviceProvider,
    draw(setting) {
      const choices = [drawChoice(panel, setting, providerChoice(panel))];
      const exceptions = addDisclosure(areaBelow(setting), text.exceptions(0));
      for (const taskType of razor.modelTaskTypes) {
        addRow(exceptions, { name: words.task({ taskType }) }, (row) => {
          choices.push(drawChoice(panel, row, providerChoice(panel, taskType)));
        });
      }
      const refresh = (): void => {
        const count = Object.keys(razor.providers.choices.taskProviders).length;
        exceptions.find("summary").setText(text.exceptions(count));
        for (const choice of choices) choice.refresh();
      };
      return { refresh };
    },
  };
}

export const providerGroup = (panel: SettingsPage): Group => ({
  heading: panel.text.headings.models,
  rows: [profilesRow(panel), deviceRow(panel)],
});
