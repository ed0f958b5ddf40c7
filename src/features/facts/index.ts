import type { Feature } from "../../workbench/feature";
import { correct, verify } from "./commands";
import { FactChecker } from "./fact-checker";
import { factTask } from "./fact-task";
import { PROMPTS } from "./prompts";
import { sectionLanguage, withCorrectedFolded } from "./recording";
import { announceFacts } from "./ui/announce";
import { claimMarks } from "./ui/claim-marks";
import { factBadge } from "./ui/fact-counts";
import { FactPanel } from "./ui/fact-panel";
import { factSettings } from "./ui/setting-rows";
import { factWords } from "./words";

/** Checks a note's claims against the world, and records the verdicts in the note. */
export const facts = {
  order: 30,
  words: factWords,
  prompts: PROMPTS,
  tasks: [factTask],
  hooks: (razor) => ({
    corrections: (task) => razor.get(FactChecker).correctedBy(task),
    doubts: (path) => razor.get(FactChecker).doubtsAbout(path),
    revised: (before, after) => withCorrectedFolded(before, after, sectionLanguage(razor, after)),
  }),
  commands: [verify, correct],
  panels: [
    {
      id: "facts",
      icon: "shield-check",
      title: (words) => factWords(words).panel.tab,
      View: FactPanel,
    },
  ],
  settingGroups: factSettings,
  views: { badge: factBadge, announce: announceFacts, marks: claimMarks },
} satisfies Feature;
