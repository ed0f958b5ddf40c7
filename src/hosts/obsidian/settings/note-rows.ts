import { placeOf } from "../../../features/authoring/naming";
import { checkNamingTemplate, noteNameOf } from "../../../core/notes/names";
import { NODE_TYPES } from "../../../core/notes/node-types";
import { drawChoice, drawField, fieldRow, numberEntry, saveSetting, TEXT } from "./fields";
import { privacyGroup } from "./privacy-rows";
import type { Group, Panel, Row } from "./rows";

/** A Chinese name, since an English one leaves `{{english}}` nothing to add. */
const EXAMPLES = {
  en: { name: "Entropy", english: "Entropy" },
  zh: { name: "熵", english: "Entropy" },
};

function languageRow(panel: Panel): Row {
  const { razor, text } = panel;
  return {
    ...text.noteLanguage,
    draw: (setting) =>
      drawChoice(panel, setting, {
        choices: () => Object.entries(text.languages),
        chosen: () => razor.settings.current.noteLanguage,
        choose: (language) => saveSetting(panel, "noteLanguage", language),
      }),
  };
}

function namingRow(panel: Panel): Row {
  const { razor, words, text } = panel;
  return {
    ...text.naming,
    draw(setting) {
      const { input, ...field } = drawField(panel, setting, "namingTemplate", TEXT);
      const example = setting.descEl.createDiv("razor-naming-example");
      const showExample = (): void => {
        const { current } = razor.settings;
        const language = current.noteLanguage === "auto" ? words.language : current.noteLanguage;
        const namingTemplate = checkNamingTemplate(input.value)
          ? input.value
          : current.namingTemplate;
        const { path } = placeOf(
          { ...EXAMPLES[language], nodeType: "Entity" },
          { ...current, namingTemplate, language },
        );
        example.setText(text.namingExample(`${noteNameOf(path)}.md`));
      };
      input.addEventListener("input", showExample);
      const refresh = (): void => {
        field.refresh();
        showExample();
      };
      return { ...field, refresh };
    },
  };
}

export function noteGroups(panel: Panel): Group[] {
  const { words, text } = panel;
  const { headings } = text;
  const folder = { ...TEXT, placeholder: text.vaultRoot };
  return [
    {
      heading: headings.notes,
      rows: [
        languageRow(panel),
        namingRow(panel),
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
        ...NODE_TYPES.map((type) =>
          fieldRow(panel, { name: text.folderOf(words.nodeType(type)) }, `folders.${type}`, folder),
        ),
        fieldRow(panel, text.archiveFolder, "archiveFolder", TEXT),
        fieldRow(panel, text.canvasFolder, "canvasFolder", folder),
      ],
    },
    privacyGroup(panel),
  ];
}
