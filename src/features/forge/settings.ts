import * as z from "zod";
import { folder } from "../../core/notes/folder-setting";
import type { SettingGroup } from "../../workbench/feature";
import type { Workbench } from "../../workbench/workbench";
import { forgeWords } from "./words";

export const MOST_ITERATIONS = 50;

export const forgeSettingsSchema = z.strictObject({
  folder: folder.refine((path) => path !== "", "folder").default("Concepts/Workflows"),
  /** Where the ordinary notes that workflows propose go. */
  outputFolder: folder.default("Concepts/Proposed"),
  /** For one whole forge, rehearsals included. */
  tokens: z.int().positive().default(300_000),
  /** Rejections and revisions, together. */
  iterations: z.int().min(1).max(MOST_ITERATIONS).default(6),
  /** How many rounds without progress force a change of strategy, and then a stop. */
  patience: z.int().positive().default(2),
});

declare module "../../core/settings/settings" {
  interface Settings {
    forge: z.output<typeof forgeSettingsSchema>;
  }
}

export function settingGroups({ words }: Workbench): SettingGroup[] {
  const { title, settings: text } = forgeWords(words);
  const rows = forgeSettingsSchema.keyof().options.map((key) => ({
    key: `forge.${key}`,
    ...text[key],
    ...(key !== "folder" && key !== "outputFolder" && { expected: text.expected }),
  }));
  return [{ heading: title, rows }];
}
