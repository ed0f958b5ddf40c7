import { languageChoices } from "../../../core/ports/language-tag";
import { drawChoice, drawStoredField, saveSetting, TEXT } from "./fields";
import type { Row, SettingsPage } from "./rows";

const KEY = "noteLanguage";

/** The common languages to choose from, and a field for the tag of any other, which then joins them. */
export function languageRow(panel: SettingsPage): Row {
  const { razor, words, text } = panel;
  return {
    ...text.noteLanguage,
    key: KEY,
    draw(setting) {
      const { refresh } = drawChoice(panel, setting, {
        choices: () => [
          ...Object.entries(text.languages),
          ...languageChoices(words.language, razor.noteLanguage),
        ],
        chosen: () => razor.settings.current.noteLanguage,
        choose: (value) => saveSetting(panel, KEY, value),
      });
      const { input, close } = drawStoredField(
        panel,
        setting,
        { ...TEXT, placeholder: text.otherLanguage },
        { read: () => "", write: (tag) => saveSetting(panel, KEY, tag).then(refresh) },
      );
      input.setAttrs({ "aria-label": text.otherLanguage, size: 12 });
      return { refresh, close };
    },
  };
}
