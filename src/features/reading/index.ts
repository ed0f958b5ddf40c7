import type { Feature } from "../../workbench/feature";
import { read } from "./commands/read";
import { consoleViews } from "./intake";
import { sourceSettingsSchema } from "./intake/settings";
import { readingTask } from "./plan/reading-task";
import { PROMPTS } from "./prompts";
import { readingSettingsSchema, settingGroups } from "./settings";
import { announce, openReading, planInHistory } from "./ui/open-reading";
import { readingWords } from "./words";
import { extensionTask } from "./write/extension-task";
import { notesTask, savingTask } from "./write/tasks";

/** Reads papers, web pages and long notes into the vault. */
export const reading = {
  order: 11,
  words: readingWords,
  settings: { sources: sourceSettingsSchema, readings: readingSettingsSchema.prefault({}) },
  prompts: PROMPTS,
  tasks: [readingTask, savingTask, notesTask, extensionTask],
  hooks: ({ settings }) => ({
    ownFolder: () => settings.current.readings.folder,
    roles: () => [["reading", settings.current.readings.folder]],
  }),
  commands: [read],
  settingGroups,
  views: { announce, result: planInHistory, ...consoleViews(openReading) },
} satisfies Feature;
