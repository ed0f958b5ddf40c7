import { ButtonComponent } from "obsidian";
import { consistencyWords } from "../../../features/consistency/words/index";
import { attempt } from "../../../workbench/attempt";
import { openGuideNotes } from "../../../features/consistency/ui/guide-notes";
import { fieldRow, switchRow, TEXT } from "./fields";
import type { Group, Panel } from "./rows";

export function consistencyGroup(panel: Panel): Group {
  const { title, settings: text } = consistencyWords(panel.words.language);
  const notes = ["mapNote", "principlesNote"] as const;
  const switches = ["checkChanges", "checkNewNotes", "warnWhenUnset"] as const;
  return {
    heading: title,
    rows: [
      ...notes.map((key) => fieldRow(panel, text[key], `consistency.${key}`, TEXT)),
      {
        ...text.scaffold,
        draw(setting) {
          new ButtonComponent(setting.controlEl)
            .setButtonText(text.create)
            .onClick(() => attempt(panel, () => openGuideNotes(panel)));
          return {};
        },
      },
      ...switches.map((key) => switchRow(panel, text[key], `consistency.${key}`)),
    ],
  };
}
