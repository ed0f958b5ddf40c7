import { BUILT_IN_TYPES } from "../../../core/notes/node-types";
import { fieldRow, numberEntry, TEXT } from "./fields";
import { languageRow } from "./language-row";
import { privacyGroup } from "./privacy-rows";
import type { Group, SettingsPage } from "./rows";

export function noteGroups(panel: SettingsPage): Group[] {
  const { words, text } = panel;
  const { headings } = text;
  const folder = { ...TEXT, placeholder: text.vaultRoot };
  return [
    {
      heading: headings.notes,
      rows: [
        languageRow(panel),
        fieldRow(
          panel,
          text.retention,
          "snapshotRetentionDays",
          numberEntry(text.expected.optionalCount, text.forEver),
        ),
        fieldRow(
          panel,
          text.historyRetention,
          "historyRetentionDays",
          numberEntry(text.expected.optionalCount, text.forEver),
        ),
      ],
    },
    {
      heading: headings.folders,
      rows: [
        ...BUILT_IN_TYPES.map((type) =>
          fieldRow(panel, { name: text.folderOf(words.nodeType(type)) }, `folders.${type}`, folder),
        ),
        fieldRow(panel, text.archiveFolder, "archiveFolder", TEXT),
        fieldRow(panel, text.canvasFolder, "canvasFolder", folder),
      ],
    },
    privacyGroup(panel),
  ];
}
