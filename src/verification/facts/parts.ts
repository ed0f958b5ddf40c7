import type { EvidenceSource, Passage } from "../../evidence/source";
import type { WebServices } from "../../evidence/web-service";
import type { ProviderProfile } from "../../models/profile";
import type { PromptTemplate } from "../../models/prompt";
import type { SearchReply } from "../../models/search";
import type { NoteCatalog } from "../../notes/catalog";
import type { Language } from "../../notes/node-types";
import type { Clock } from "../../ports/clock";
import type { Privacy } from "../../privacy/privacy";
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
