import type { WebServices } from "../../evidence/web-service";
import type { ProviderProfile } from "../../models/profile";
import type { PromptTemplate } from "../../models/prompt";
import type { SearchReply } from "../../models/search";
import type { NoteCatalog } from "../../notes/catalog";
import type { Language } from "../../notes/node-types";
import type { Clock } from "../../ports/clock";
import type { Embedder } from "../../ports/embedder";
import type { AskModel } from "../../queue/ask-model";
import type { TaskContext } from "../../queue/task-handler";
import type { EvidenceSettings } from "./evidence-choice";
import factSearch from "./prompts/fact-search.json";
import factVerdict from "./prompts/fact-verdict.json";

export const FACT_VERIFICATION = "FactVerification";

export const FACT_PROMPTS = { factVerdict, factSearch } satisfies Record<string, PromptTemplate>;

export interface FactSettings {
  readonly evidence: EvidenceSettings;
  readonly archiveFolder: string;
  readonly language: Language;
}

export interface FactParts {
  readonly catalog: NoteCatalog;
  readonly clock: Clock;
  readonly web: WebServices;
  readonly settings: () => FactSettings;
  readonly profile: () => ProviderProfile;
  /** Whether a note may be read by something on this computer, or else by something beyond it. */
  readonly allows: (path: string, staysLocal: boolean) => Promise<boolean>;
  /** The same, for what a link in the note at `from` would name. */
  readonly isWithheld: (from: string, staysLocal: boolean) => (target: string) => Promise<boolean>;
  /** Only one that runs on this computer, and so costs nothing and sends nothing. */
  readonly embedder: () => Promise<Embedder | null>;
  readonly ask: AskModel<"factVerdict">;
  /** One paid call with the vendor's web search. Call it inside `once`. */
  readonly search: (
    context: TaskContext,
    path: string,
    data: Record<string, string>,
  ) => Promise<SearchReply>;
}

export type Note = Readonly<{ path: string; text: string }>;
