import type { PromptTemplate } from "../models/prompt";
import type { NoteCatalog } from "../notes/catalog";
import type { Language, NodeType } from "../notes/node-types";
import type { Vault } from "../ports/vault";
import type { AskModel } from "../queue/ask-model";
import content from "./prompts/content.json";
import metadata from "./prompts/metadata.json";
import normalization from "./prompts/normalization.json";

export const AUTHORING_PROMPTS = {
  normalization,
  metadata,
  content,
} satisfies Record<string, PromptTemplate>;

export interface AuthoringSettings {
  readonly folders: Readonly<Record<NodeType, string>>;
  readonly namingTemplate: string;
  readonly language: Language;
}

export interface AuthoringParts {
  readonly vault: Vault;
  readonly catalog: NoteCatalog;
  readonly settings: () => AuthoringSettings;
  readonly ask: AskModel<keyof typeof AUTHORING_PROMPTS>;
}
