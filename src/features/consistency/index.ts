import type { Feature } from "../../workbench/feature";
import { checkTask } from "./check-task";
import { consistencyCommands } from "./commands";
import { Consistency } from "./consistency";
import { contradictionTask } from "./contradiction-task";
import { settledBy } from "./contradictions";
import { mapEntryTask, scaffoldTask } from "./guide-tasks";
import { answerHeldCheck, describeHeldCheck } from "./held-check";
import { PROMPTS } from "./judge";
import { proposalChecker } from "./proposal-check";
import { objectionsTo } from "./rework";
import { consistencySettingsSchema } from "./settings";
import { guidePaths } from "./sources";
import { ConsistencyTools } from "./ui/consistency-tools";
import { ProposalReport } from "./ui/proposal-report";
import { consistencySettings } from "./ui/setting-rows";
import { consistencyWords } from "./words";

/** Checks notes, and what tasks propose, against the user's map, principles and other notes. */
export const consistency = {
  order: 40,
  words: consistencyWords,
  settings: { consistency: consistencySettingsSchema.prefault({}) },
  prompts: PROMPTS,
  tasks: [checkTask, contradictionTask, scaffoldTask, mapEntryTask],
  hooks: (razor) => ({
    proposalChecker: proposalChecker(razor),
    describeCheck: describeHeldCheck,
    answerCheck: answerHeldCheck,
    objections: objectionsTo,
    corrections: (task) => settledBy(razor, task),
    roles: (index) => Object.values(guidePaths(razor, index)).map((path) => ["guide", path]),
    principlesPath: () => razor.get(Consistency).principlesPath(),
  }),
  commands: consistencyCommands,
  panels: [
    {
      id: "facts",
      icon: "shield-check",
      title: (words) => consistencyWords(words).ui.tab,
      View: ConsistencyTools,
    },
  ],
  settingGroups: consistencySettings,
  views: { review: ProposalReport },
} satisfies Feature;
