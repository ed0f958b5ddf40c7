import type { SettingGroup } from "../../../workbench/feature";
import type { Workbench } from "../../../workbench/workbench";
import { factWords } from "../words";

const TEXT_SETTINGS = ["folder", "wikipediaUrl", "contact", "searxngUrl"] as const;

export function factSettings({ words }: Workbench): SettingGroup[] {
  const { settings: text, sources, groundingTerms } = factWords(words);
  const rows = [
    { ...text.source, key: "evidence.source", choices: sources },
    ...TEXT_SETTINGS.map((key) => ({ ...text[key], key: `evidence.${key}` })),
    // The terms stand beside the switch that accepts them.
    { name: text.grounding, desc: groundingTerms, key: "evidence.geminiGrounding" },
  ];
  return [{ heading: text.heading, rows }];
}
