import { placeOf } from "../../authoring/naming";
import { checkNamingTemplate, noteNameOf } from "../../notes/names";
import { NODE_TYPES } from "../../notes/node-types";
import { foldPath } from "../../ports/vault";
import { areaBelow, StatusLine } from "./elements";
import {
  drawChoice,
  drawField,
  fieldRow,
  linesEntry,
  numberEntry,
  saveSetting,
  settingAt,
  TEXT,
} from "./fields";
import type { Group, Panel, Row, Wording } from "./rows";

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

/** A misspelt folder would protect nothing, so one that does not exist is pointed out. */
function folderListRow(panel: Panel, wording: Wording, key: string): Row {
  const { app, text } = panel;
  const entry = linesEntry(text.examples.folders);
  return {
    ...wording,
    draw(setting) {
      const field = drawField(panel, setting, key, entry);
      const status = new StatusLine(areaBelow(setting));
      const refresh = (): void => {
        field.refresh();
        const known = new Set(app.vault.getAllFolders().map(({ path }) => foldPath(path)));
        const listed = entry.format(settingAt(panel, key)).split("\n");
        const unknown = listed.find((path) => path !== "" && !known.has(foldPath(path)));
        if (unknown === undefined) status.clear();
        else status.show("warning", text.unknownFolder(unknown));
      };
      return { ...field, refresh };
    },
  };
}

export function noteGroups(panel: Panel): Group[] {
  const { words, text } = panel;
  const { headings, examples } = text;
  const folder = { ...TEXT, placeholder: text.vaultRoot };
  const tags = { ...linesEntry(examples.tags), parse: (typed: string) => typed.split(/[\s,，]/) };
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
    {
      heading: headings.privacy,
      rows: [
        folderListRow(panel, text.excludedFolders, "exclusions.folders"),
        fieldRow(panel, text.excludedTags, "exclusions.tags", tags),
        fieldRow(
          panel,
          text.excludedProperties,
          "exclusions.properties",
          linesEntry(examples.properties),
        ),
        folderListRow(panel, text.localOnlyFolders, "localOnlyFolders"),
      ],
    },
  ];
}
