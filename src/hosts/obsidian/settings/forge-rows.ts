import { forgeWords } from "../../../features/forge/words/index";
import { fieldRow, numberEntry, TEXT } from "./fields";
import type { Group, Panel } from "./rows";

export function forgeGroup(panel: Panel): Group {
  const { title, settings: text } = forgeWords(panel.words);
  const folders = ["folder", "outputFolder"] as const;
  const limits = ["tokens", "iterations", "patience"] as const;
  return {
    heading: title,
    rows: [
      ...folders.map((key) => fieldRow(panel, text[key], `forge.${key}`, TEXT)),
      ...limits.map((key) =>
        fieldRow(panel, text[key], `forge.${key}`, numberEntry(text.expected)),
      ),
    ],
  };
}
