import type { EvidenceSource, Passage } from "../../core/evidence/source";
import type { WebServices } from "../../core/evidence/web-service";
import type { ProviderProfile } from "../../core/models/profile";
import type { PromptTemplate } from "../../core/models/prompt";
import type { SearchReply } from "../../core/models/search";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language } from "../../core/notes/node-types";
import type { Clock } from "../../core/ports/clock";
import type { Privacy } from "../../core/privacy/privacy";
import type { AskModel } from "../../core/queue/ask-model";
import type { TaskContext } from "../../core/queue/task-handler";
import type { EvidenceSettings } from "../../core/evidence/evidence-choice";
import factSearch from "./prompts/fact-search.json";
import factVerdict from "./prompts/fact-verdict.json";

export const FACT_VERIFICATION = "FactVerification";

export const FACT_PROMPTS = { factVerdict, factSearch } satisfies Record<string, PromptTemplate>;

export interface FactSettings {
  readonly evidence: EvidenceSettings;
  readonly archiveFolder: string;
  readonly language: Language;
}

/** A search for the note at `path`. `isNamed` is the evidence plan's. */
export type Search = Readonly<{
  path: string;
  source: EvidenceSource;
  isWeb: boolean;
  isNamed?: boolean;
}>;

export interface FactParts {
  readonly catalog: NoteCatalog;
  readonly clock: Clock;
  readonly web: WebServices;
  readonly settings: () => FactSettings;
  readonly profile: () => ProviderProfile;
  readonly privacy: Pick<Privacy, "allows" | "isFilteredFolder" | "objection">;
  /** The passages that bear most on a claim, as it is written in the note at `path`. */
  readonly findPassages: (
    search: Search & Readonly<{ claim: string }>,
    count: number,
    signal: AbortSignal,
  ) => Promise<Passage[]>;
  readonly ask: AskModel<"factVerdict">;
  /** One paid call with the vendor's web search. Call it inside `once`. */
  readonly search: (context: TaskContext, path: string, claim: string) => Promise<SearchReply>;
}

export type Note = Readonly<{ path: string; text: string }>;
