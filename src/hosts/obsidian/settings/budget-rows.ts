import { h } from "preact";
import { CAP_UNITS, STANDING_SCOPES, type StandingScope } from "../../../core/budget/caps";
import { budgetWords } from "../../../i18n/budget-words";
import { PriceEditor } from "../../../workbench/budget/price-editor";
import { drawChoice, drawStoredField, numberEntry } from "./fields";
import type { Group, Panel, Row } from "./rows";

function capRow(panel: Panel, scope: StandingScope): Row {
  const { spending } = panel.razor;
  const { caps, units, expected } = budgetWords(panel.words).settings;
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

export function budgetGroup(panel: Panel): Group {
  const { razor, shell, text, words } = panel;
  const { title, settings, prices } = budgetWords(words);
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
  const priceTable: Row = {
    name: prices.name,
    desc: prices.desc,
    draw(setting) {
      setting.addButton((button) => button.setButtonText(prices.edit).onClick(editPrices));
      return {};
    },
  };
  return {
    heading: title,
    rows: [...STANDING_SCOPES.map((scope) => capRow(panel, scope)), cheaper, priceTable],
  };
}
