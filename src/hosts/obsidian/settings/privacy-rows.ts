import type { Setting } from "obsidian";
import type { Coverage } from "../../../core/privacy/rule-book";
import type { RuleKey } from "../../../core/privacy/rules";
import { attempt } from "../../../workbench/attempt";
import { areaBelow, StatusLine } from "./elements";
import { drawField, linesEntry, settingAt } from "./fields";
import type { Group, Row, RowWording, SettingsPage } from "./rows";

/** Gives the function that shows how many notes each rule covers. It counts again only when the rules change. */
function drawCoverage(panel: SettingsPage, setting: Setting, key: Coverage["key"]): () => void {
  const say = panel.words.privacy;
  const area = areaBelow(setting);
  const counts = area.createDiv("setting-item-description razor-rule-counts");
  const status = new StatusLine(area);
  let shownFor: string | undefined;
  return () => {
    const rules = JSON.stringify(settingAt(panel, key) ?? []);
    if (rules === shownFor) return;
    shownFor = rules;
    attempt(panel, async () => {
      const rows = await panel.razor.rules.coverage([key]);
      if (rules !== shownFor) return;
      counts.empty();
      for (const { rule, notes } of rows) counts.createDiv({ text: say.covers(rule, notes) });
      const [folder] = rows.flatMap(({ missing }) => missing);
      if (folder === undefined) status.clear();
      else status.show("error", say.missing(folder));
    });
  };
}

const ruleRow = (panel: SettingsPage, wording: RowWording, key: RuleKey, example: string): Row => ({
  ...wording,
  key,
  draw(setting) {
    const field = drawField(panel, setting, key, linesEntry(example));
    const showCoverage = drawCoverage(panel, setting, key);
    const refresh = (): void => {
      field.refresh();
      showCoverage();
    };
    return { ...field, refresh };
  },
});

export function privacyGroup(panel: SettingsPage): Group {
  const { words, text } = panel;
  const { folders, tags, properties } = text.examples;
  const say = words.privacy;
  return {
    heading: text.headings.privacy,
    rows: [
      ruleRow(panel, text.excludedFolders, "exclusions.folders", folders),
      ruleRow(panel, text.excludedTags, "exclusions.tags", tags),
      ruleRow(panel, text.excludedProperties, "exclusions.properties", properties),
      ruleRow(panel, text.localOnlyFolders, "localOnlyFolders", folders),
      {
        name: say.kinds.obsidian,
        desc: say.obsidianDesc,
        draw: (setting) => ({ refresh: drawCoverage(panel, setting, "obsidian") }),
      },
    ],
  };
}
