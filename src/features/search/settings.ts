import * as z from "zod";
import { folder } from "../../core/notes/folder-setting";
import type { SettingGroup } from "../../workbench/feature";
import type { Workbench } from "../../workbench/workbench";
import { searchWords } from "./words";

export const answerSettingsSchema = z.strictObject({
  folder: folder.refine((path) => path !== "", "folder").default("Concepts/Answers"),
});

declare module "../../core/settings/settings" {
  interface Settings {
    answers: z.output<typeof answerSettingsSchema>;
  }
}

export function settingGroups({ words }: Workbench): SettingGroup[] {
  const { heading, folder: row } = searchWords(words).settings;
  return [{ heading, rows: [{ key: "answers.folder", ...row }] }];
}
