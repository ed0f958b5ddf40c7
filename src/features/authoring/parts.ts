import type { PromptTemplate } from "../../core/models/prompt";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language, NodeType } from "../../core/notes/node-types";
import type { Vault } from "../../core/ports/vault";
import type { AskModel } from "../../core/queue/ask-model";
import abstraction from "./prompts/abstraction.json";
import classification from "./prompts/classification.json";
import content from "./prompts/content.json";
import metadata from "./prompts/metadata.json";
import normalization from "./prompts/normalization.json";
import revision from "./prompts/revision.json";

export const AUTHORING_PROMPTS = {
  normalization,
  metadata,
  content,
  revision,
  abstraction,
  classification,
} satisfies Record<string, PromptTemplate>;

export interface AuthoringSettings {
  readonly folders: Readonly<Record<NodeType, string>>;
  readonly canvasFolder: string;
  readonly namingTemplate: string;
  readonly language: Language;
}

export interface AuthoringParts {
  readonly vault: Vault;
  readonly catalog: NoteCatalog;
  readonly settings: () => AuthoringSettings;
  /** Whether a note, or its name, may go to the model that does this type of task. */
  readonly maySend: (taskType: string, path: string, isNamed?: boolean) => Promise<boolean>;
  readonly contextTokensFor: (taskType: string) => number;
  readonly ask: AskModel<keyof typeof AUTHORING_PROMPTS>;
}
