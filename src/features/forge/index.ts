import type { Feature } from "../../workbench/feature";
import { commands } from "./commands";
import { copyTask } from "./copy-task";
import { Forge } from "./forge";
import { forgeTask } from "./loop/forge-task";
import { PROMPTS } from "./prompts";
import { runTask } from "./run/run-task";
import { forgeSettingsSchema, settingGroups } from "./settings";
import { ForgePanel } from "./ui/forge-panel";
import { ICON, views } from "./ui/views";
import { forgeWords } from "./words";
import { WorkflowLibrary } from "./workflow-library";

/** Designs, audits and runs the user's own workflows. */
export const forge = {
  order: 60,
  words: forgeWords,
  settings: { forge: forgeSettingsSchema.prefault({}) },
  prompts: PROMPTS,
  tasks: [forgeTask, runTask, copyTask],
  hooks: (razor) => ({
    designWorkflow: (requirement) => razor.get(Forge).firstStep(requirement),
    noteChanged: (path) => razor.get(WorkflowLibrary).noteChanged(path),
    // Two versions of a workflow are alike by design.
    ownFolder: () => razor.settings.current.forge.folder,
    roles() {
      const { folder, outputFolder } = razor.settings.current.forge;
      return [
        ["workflow", folder],
        ["proposed", outputFolder],
      ];
    },
  }),
  commands,
  panels: [
    { id: "forge", icon: ICON, title: (words) => forgeWords(words).title, View: ForgePanel },
  ],
  settingGroups,
  views,
} satisfies Feature;
