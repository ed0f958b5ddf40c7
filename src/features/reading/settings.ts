import * as z from "zod";
import { folder } from "../../core/notes/folder-setting";
import type { SettingGroup } from "../../workbench/feature";
import type { Workbench } from "../../workbench/workbench";
import { readingWords } from "./words";

export const readingSettingsSchema = z.strictObject({
  folder: folder.refine((path) => path !== "", "folder").default("Concepts/Readings"),
});

declare module "../../core/settings/settings" {
  interface Settings {
    readings: z.output<typeof readingSettingsSchema>;
  }
}

export function settingGroups({ words }: Workbench): SettingGroup[] {
  const { settings, intake } = readingWords(words);
  const rows = [
    { key: "sources.folder", ...intake.folder },
    { key: "readings.folder", ...settings.folder },
  ];
  return [{ heading: settings.heading, rows }];
}
