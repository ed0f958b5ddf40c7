import { lessonWords } from "../../../features/lessons/words/index";
import { fieldRow, numberEntry, switchRow, TEXT } from "./fields";
import type { Group, Panel } from "./rows";

export function lessonGroup(panel: Panel): Group {
  const { title, settings: text } = lessonWords(panel.words);
  return {
    heading: title,
    rows: [
      fieldRow(panel, text.folder, "lessons.folder", TEXT),
      fieldRow(panel, text.promptTokens, "lessons.promptTokens", numberEntry(text.expected)),
      switchRow(panel, text.askWhy, "lessons.askWhy"),
      switchRow(panel, text.fromTasks, "lessons.fromTasks"),
    ],
  };
}
