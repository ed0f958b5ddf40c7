import type { Feature } from "../../workbench/feature";
import { decideCommand } from "./commands/decide";
import { duplicatesCommand, similarCommand } from "./commands/find";
import { distinctCommand, keepCommand, mergeCommand } from "./commands/resolve";
import { duplicateHooks } from "./hooks";
import { PROMPTS } from "./merge/question";
import { keepTask, mergeTask, textMergeTask } from "./resolution-task";
import { DISTINCT_RULINGS, rulingRecords } from "./ruling";
import { rulingTask } from "./ruling-task";
import { duplicateSettings, settingGroups } from "./settings";
import { DedupCenter, useClusterCount } from "./ui/dedup-center";
import { duplicateViews } from "./ui/views";
import { duplicateWords } from "./words";

/** Finds notes that are one concept, and locks them until the user merges, keeps one or rules them distinct. */
export const duplicates = {
  order: 20,
  words: duplicateWords,
  settings: duplicateSettings,
  prompts: PROMPTS,
  records: { [DISTINCT_RULINGS]: rulingRecords },
  tasks: [mergeTask, textMergeTask, keepTask, rulingTask],
  hooks: duplicateHooks,
  commands: [
    duplicatesCommand,
    similarCommand,
    mergeCommand,
    keepCommand,
    distinctCommand,
    decideCommand,
  ],
  panels: [
    {
      id: "duplicates",
      icon: "copy",
      title: (words) => duplicateWords(words).tab,
      View: DedupCenter,
      useCount: useClusterCount,
    },
  ],
  settingGroups,
  views: duplicateViews,
} satisfies Feature;
