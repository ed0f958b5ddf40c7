import type { PromptTemplate } from "../../core/models/prompt";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language } from "../../core/notes/node-types";
import type { Clock } from "../../core/ports/clock";
import type { Vault } from "../../core/ports/vault";
import type { Privacy } from "../../core/privacy/privacy";
import type { AskModel } from "../../core/queue/ask-model";
import merge from "./prompts/merge.json";
import type { Ruling } from "./ruling";

export const DUPLICATE_PROMPTS = { merge } satisfies Record<string, PromptTemplate>;

export interface DuplicateSettings {
  readonly archiveFolder: string;
  readonly language: Language;
  readonly dedupThreshold: number;
  readonly distinctRulings: Readonly<Record<string, Ruling>>;
}

export interface DuplicateParts {
  readonly vault: Vault;
  readonly clock: Clock;
  readonly catalog: NoteCatalog;
  readonly privacy: Pick<Privacy, "isLessPrivate">;
  readonly settings: () => DuplicateSettings;
  readonly ask: AskModel<keyof typeof DUPLICATE_PROMPTS>;
}
