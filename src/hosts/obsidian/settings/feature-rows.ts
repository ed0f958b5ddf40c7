import { flatSettings } from "../../../core/settings/setting-keys";
import type { SettingRow } from "../../../workbench/feature";
import {
  buttonRow,
  choiceRow,
  drawField,
  fieldRow,
  linesEntry,
  numberEntry,
  switchRow,
  TEXT,
} from "./fields";
import type { Group, Row, SettingsPage } from "./rows";

/** A feature's row, with the control that suits the setting's default. */
function rowOf(panel: SettingsPage, row: SettingRow): Row {
  const wording = { name: row.name, desc: row.desc };
  if ("button" in row) return buttonRow(panel, wording, row.button, row.run);
  const { key, choices, placeholder, expected, example } = row;
  if (choices) return choiceRow(panel, wording, key, choices);
  const { settings } = panel.razor;
  const usual = flatSettings(settings, settings.defaults()).get(key);
  if (typeof usual === "boolean") return switchRow(panel, wording, key);
  if (Array.isArray(usual)) return fieldRow(panel, wording, key, linesEntry(placeholder ?? ""));
  if (typeof usual === "number")
    return fieldRow(
      panel,
      wording,
      key,
      numberEntry(expected ?? panel.text.expected.count, placeholder),
    );
  return {
    ...wording,
    key,
    draw(setting) {
      const field = drawField(panel, setting, key, { ...TEXT, placeholder, expected });
      if (!example) return field;
      const line = setting.descEl.createDiv("razor-naming-example");
      const showExample = (): void => line.setText(example(field.input.value));
      field.input.addEventListener("input", showExample);
      const refresh = (): void => {
        field.refresh();
        showExample();
      };
      return { ...field, refresh };
    },
  };
}

export const featureGroups = (panel: SettingsPage): Group[] =>
  panel.features
    .flatMap(({ settingGroups }) => settingGroups?.(panel) ?? [])
    .map(({ heading, rows }) => ({ heading, rows: rows.map((row) => rowOf(panel, row)) }));
