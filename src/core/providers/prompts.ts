import { AUTHORING_PROMPTS } from "../../features/authoring/parts";
import { DUPLICATE_PROMPTS } from "../../features/duplicates/parts";
import { FORGE_PROMPTS } from "../../features/forge/parts";
import { LESSON_PROMPTS } from "../../features/lessons/parts";
import type { PromptTemplate } from "../models/prompt";
import { CONSISTENCY_PROMPTS } from "../../features/consistency/parts";
import { FACT_PROMPTS } from "../../features/facts/parts";
import type { Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";

const BUNDLED = {
  ...AUTHORING_PROMPTS,
  ...DUPLICATE_PROMPTS,
  ...FACT_PROMPTS,
  ...CONSISTENCY_PROMPTS,
  ...LESSON_PROMPTS,
  ...FORGE_PROMPTS,
};

export type PromptName = keyof typeof BUNDLED;

export const PROMPT_NAMES = Object.keys(BUNDLED) as PromptName[];

/** The bundled prompt templates, and the user's changes to them. */
export class Prompts {
  constructor(private readonly settings: SettingsFile<Settings>) {}

  get(name: PromptName): PromptTemplate {
    return { ...BUNDLED[name], ...this.settings.current.prompts[name] };
  }

  isOverridden(name: PromptName): boolean {
    return name in this.settings.current.prompts;
  }

  /** `parts` holds any of a template's four keys, and is validated. The rest stay as bundled. */
  override(name: PromptName, parts: unknown): Promise<void> {
    return this.settings.update((settings) => ({
      ...settings,
      prompts: { ...settings.prompts, [name]: parts },
    }));
  }

  reset(name: PromptName): Promise<void> {
    return this.settings.update((settings) => ({
      ...settings,
      prompts: Object.fromEntries(Object.entries(settings.prompts).filter(([key]) => key !== name)),
    }));
  }
}
