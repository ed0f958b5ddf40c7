import type { Feature } from "../../workbench/feature";
import { answerNoteTask } from "./answer-note";
import { answerTask, PROMPTS } from "./answer-task";
import { answer, ask, search as searchCommand } from "./commands";
import { answerSettingsSchema, settingGroups } from "./settings";
import { answerInHistory } from "./ui/answer-view";
import { askMode } from "./ui/ask-mode";
import { searchMode } from "./ui/search-mode";
import { searchWords } from "./words";

/** Finds the vault's passages, and answers questions from them. */
export const search = {
  order: 15,
  words: searchWords,
  settings: { answers: answerSettingsSchema.prefault({}) },
  prompts: PROMPTS,
  tasks: [answerTask, answerNoteTask],
  commands: [searchCommand, ask, answer],
  settingGroups,
  views: { consoleModes: [askMode, searchMode], result: answerInHistory },
} satisfies Feature;
