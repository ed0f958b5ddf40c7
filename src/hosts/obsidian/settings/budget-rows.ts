import { h } from "preact";
import { CAP_UNITS, SAVED_SCOPES, type SavedScope } from "../../../core/budget/caps";
import { PriceEditor } from "../../../workbench/budget/price-editor";
import { buttonRow, drawChoice, drawStoredField, numberEntry } from "./fields";
import type { Group, Row, SettingsPage } from "./rows";

function capRow(panel: SettingsPage, scope: SavedScope): Row {
  const { spending } = panel.razor;
  const { caps, units, expected } = panel.words.budget.settings;
  return {
    ...caps[scope],
    draw(setting) {
      setting.settingEl.addClass("razor-caps");
      const fields = CAP_UNITS.map((unit) => {
        const field = drawStoredField(panel, setting, numberEntry(expected[unit], units[unit]), {
          read: () => spending.caps[scope][unit],
          write: (limit) => spending.setCap(scope, { [unit]: limit }),
        });
        field.input.setAttr("aria-label", `${caps[scope].name}: ${units[unit]}`);
        field.input.after(createSpan({ cls: "razor-muted", text: units[unit] }));
        field.input.removeAttribute("placeholder");
        return field;
      });
      return {
        refresh: () => fields.forEach((field) => field.refresh()),
        close: () => fields.forEach((field) => field.close()),
      };
    },
  };
}

export function budgetGroup(panel: SettingsPage): Group {
  const { razor, shell, text, words } = panel;
  const { title, settings, prices } = words.budget;
  const cheaper: Row = {
    ...settings.cheaper,
    draw: (setting) =>
      drawChoice(panel, setting, {
        choices: () => [
          ["", text.none],
          ...razor.providers.profiles.map(({ providerId: id }) => [id, id] as const),
        ],
        chosen: () => razor.providers.cheaper()?.providerId ?? "",
        choose: (id) => razor.spending.setCheaper(id || null),
      }),
  };
  const editPrices = (): void =>
    shell.openDialog({ title: prices.name, wide: true, content: () => h(PriceEditor, null) });
  const priceTable = buttonRow(
    panel,
    { name: prices.name, desc: prices.desc },
    prices.edit,
    editPrices,
  );
  return {
    heading: title,
    rows: [...SAVED_SCOPES.map((scope) => capRow(panel, scope)), cheaper, priceTable],
  };
}
