import type { Prompt, PromptTemplate } from "../models/prompt";
import type { Settings } from "../settings/settings";
import type { SettingsFile } from "../settings/settings-file";

/** The bundled prompt templates, and the user's changes to them. */
export class Prompts {
  constructor(
    private readonly settings: SettingsFile<Settings>,
    readonly all: readonly Prompt[],
  ) {}

  get({ name, template }: Prompt): PromptTemplate {
    return { ...template, ...this.settings.current.prompts[name] };
  }

  isOverridden({ name }: Prompt): boolean {
    return name in this.settings.current.prompts;
  }

  /** `parts` holds any of a template's four keys, and is validated. The rest stay as bundled. */
  override({ name }: Prompt, parts: unknown): Promise<void> {
    return this.settings.update((settings) => ({
      ...settings,
      prompts: { ...settings.prompts, [name]: parts },
    }));
  }

  reset({ name }: Prompt): Promise<void> {
    return this.settings.update((settings) => ({
      ...settings,
      prompts: Object.fromEntries(Object.entries(settings.prompts).filter(([key]) => key !== name)),
    }));
  }
}
