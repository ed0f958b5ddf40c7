import { ToggleComponent } from "obsidian";
import { factWords } from "../../../features/facts/words/index";
import { attempt } from "../../../workbench/attempt";
import { EVIDENCE_KINDS } from "../../../core/evidence/evidence-choice";
import { drawChoice, fieldRow, saveSetting, TEXT } from "./fields";
import type { Group, Panel, Row } from "./rows";

function sourceRow(panel: Panel): Row {
  const { sources, settings } = factWords(panel.words);
  return {
    ...settings.source,
    draw: (setting) =>
      drawChoice(panel, setting, {
        choices: () => EVIDENCE_KINDS.map((kind) => [kind, sources[kind]]),
        chosen: () => panel.razor.settings.current.evidence.source,
        choose: (kind) => saveSetting(panel, "evidence.source", kind),
      }),
  };
}

/** The terms stand beside the switch that accepts them. */
function groundingRow(panel: Panel): Row {
  const { razor, words } = panel;
  const isOn = (): boolean => razor.settings.current.evidence.geminiGrounding;
  return {
    name: factWords(words).settings.grounding,
    desc: words.groundingTerms,
    draw(setting) {
      const toggle = new ToggleComponent(setting.controlEl);
      const refresh = (): void => void toggle.setValue(isOn());
      toggle.onChange((on) => {
        if (on === isOn()) return;
        attempt(panel, () => saveSetting(panel, "evidence.geminiGrounding", on).finally(refresh));
      });
      return { refresh };
    },
  };
}

export function factGroup(panel: Panel): Group {
  const text = factWords(panel.words).settings;
  const fields = ["folder", "wikipediaUrl", "contact", "searxngUrl"] as const;
  return {
    heading: text.heading,
    rows: [
      sourceRow(panel),
      ...fields.map((key) => fieldRow(panel, text[key], `evidence.${key}`, TEXT)),
      groundingRow(panel),
    ],
  };
}
