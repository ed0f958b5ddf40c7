import type { Settings } from "../../../core/settings/settings";
import type { SettingGroup, SettingRow } from "../../../workbench/feature";
import type { Workbench } from "../../../workbench/workbench";
import { consistencyWords } from "../words";
import { openGuideNotes } from "./remedies";

const NOTES = ["mapNote", "principlesNote"] as const;
const SWITCHES = ["checkChanges", "checkNewNotes", "warnWhenUnset"] as const;

export function consistencySettings(workbench: Workbench): SettingGroup[] {
  const { title, settings: text } = consistencyWords(workbench.words);
  const row = (key: keyof Settings["consistency"]): SettingRow => ({
    ...text[key],
    key: `consistency.${key}`,
  });
  const scaffold = {
    ...text.scaffold,
    button: text.create,
    run: (): unknown => openGuideNotes(workbench),
  };
  return [{ heading: title, rows: [...NOTES.map(row), scaffold, ...SWITCHES.map(row)] }];
}
