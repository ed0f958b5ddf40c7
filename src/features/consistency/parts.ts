import type { ProviderProfile } from "../../core/models/profile";
import type { PromptTemplate } from "../../core/models/prompt";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language } from "../../core/notes/node-types";
import type { Vault } from "../../core/ports/vault";
import type { Privacy } from "../../core/privacy/privacy";
import type { AskModel } from "../../core/queue/ask-model";
import type { RecordStore } from "../../core/storage/record-store";
import consistency from "./prompts/consistency.json";
import type { ConsistencySettings } from "./settings";

export const CONSISTENCY_CHECK = "ConsistencyCheck";

export const CONSISTENCY_PROMPTS = { consistency } satisfies Record<string, PromptTemplate>;

export type Pair = Readonly<{ a: string; b: string }>;

export interface ConsistencyParts {
  readonly vault: Vault;
  readonly catalog: NoteCatalog;
  readonly records: RecordStore;
  readonly settings: () => Readonly<{ consistency: ConsistencySettings; language: Language }>;
  readonly ask: AskModel<keyof typeof CONSISTENCY_PROMPTS>;
  readonly privacy: Pick<Privacy, "objection">;
  readonly maySend: (taskType: string, path: string, isNamed?: boolean) => Promise<boolean>;
  readonly profileFor: (taskType: string) => ProviderProfile;
  readonly resultOf: (taskId: string) => Promise<unknown>;
  /** Nearest first, as of the last scan. */
  readonly neighboursOf: (path: string, limit: number) => Promise<readonly string[]>;
  /** Closest first, as of the last scan. */
  readonly similarPairs: () => readonly Pair[];
}
