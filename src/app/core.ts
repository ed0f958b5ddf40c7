import type { NoteCatalog } from "../core/notes/catalog";
import type { Language } from "../core/notes/node-types";
import type { Clock } from "../core/ports/clock";
import type { Host } from "../core/ports/host";
import type { Vault } from "../core/ports/vault";
import type { Privacy } from "../core/privacy/privacy";
import type { AskModel } from "../core/queue/ask-model";
import type { TaskLog } from "../core/queue/task-log";
import type { TaskQueue } from "../core/queue/task-queue";
import type { JsonStore } from "../core/storage/json-store";
import type { RecordStore } from "../core/storage/record-store";
import type { BudgetWiring } from "./budget-wiring";
import type { AskerParts } from "../core/providers/model-asker";
import type { PromptName } from "../core/providers/prompts";
import type { DeviceSettings, Settings } from "../core/settings/settings";
import type { SettingsFile } from "../core/settings/settings-file";

/** What changed, so that a view redraws only that. */
export type Change =
  "queue" | "settings" | "notes" | "scan" | "duplicates" | "spending" | "lessons" | "forge";

/** What every feature is given. */
export interface FeatureParts {
  readonly vault: Vault;
  readonly clock: Clock;
  readonly catalog: NoteCatalog;
  readonly privacy: Privacy;
  readonly ask: AskModel<PromptName>;
  /** Whether the profile that does this type of task may be sent this note, which we picked or the user named. */
  readonly maySend: (taskType: string, path: string, isNamed?: boolean) => Promise<boolean>;
  /** How many tokens that profile's model takes, prompt and reply together. */
  readonly contextTokensFor: (taskType: string) => number;
  readonly settings: () => Settings & Readonly<{ language: Language }>;
}

/** What a feature's wiring may draw on. */
export interface Core extends AskerParts, BudgetWiring {
  readonly host: Host;
  readonly store: JsonStore;
  readonly records: RecordStore;
  readonly settings: SettingsFile<Settings>;
  readonly device: SettingsFile<DeviceSettings>;
  readonly feature: FeatureParts;
  /** The queue is built from the features' handlers, so it is not there until they are wired. */
  readonly engine: () => Readonly<{ queue: TaskQueue; log: TaskLog }>;
  readonly notify: (change: Change) => void;
}
