import type { Passage } from "../../core/evidence/source";
import type { PromptTemplate } from "../../core/models/prompt";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language, NodeType } from "../../core/notes/node-types";
import type { Vault } from "../../core/ports/vault";
import type { Privacy } from "../../core/privacy/privacy";
import type { AskModel } from "../../core/queue/ask-model";
import type { OutsideService } from "../../core/queue/task-handler";
import type { RecordStore } from "../../core/storage/record-store";
import type { WorkflowDraft } from "./contract";
import type { DesignRules } from "./design-rules";
import forgeCases from "./prompts/forge-cases.json";
import forgeDesign from "./prompts/forge-design.json";
import forgeIngest from "./prompts/forge-ingest.json";
import forgeJudge from "./prompts/forge-judge.json";
import forgeLearn from "./prompts/forge-learn.json";
import workflowStep from "./prompts/workflow-step.json";
import type { ForgeSettings } from "./settings";

export const FORGE = "Forge";
export const WORKFLOW_RUN = "WorkflowRun";

export const FORGE_PROMPTS = {
  workflowStep,
  forgeIngest,
  forgeDesign,
  forgeCases,
  forgeJudge,
  forgeLearn,
} satisfies Record<string, PromptTemplate>;

export type Note = Readonly<{ path: string; text: string }>;

/** The user's evidence source, for one note. */
export interface Evidence {
  /** The user named its notes, though Obsidian leaves them out. */
  readonly isNamed?: boolean;
  readonly services: readonly OutsideService[];
  /** The source notes whose sentences may be shown. */
  readonly notes: readonly string[];
  readonly find: (query: string, signal: AbortSignal) => Promise<Passage[]>;
}

export interface ForgeParts {
  readonly vault: Vault;
  readonly catalog: NoteCatalog;
  readonly records: RecordStore;
  readonly designRules: DesignRules;
  readonly ask: AskModel<keyof typeof FORGE_PROMPTS>;
  readonly privacy: Pick<Privacy, "allows">;
  /** Whether any step's model or search is beyond this computer. What one step writes, another reads. */
  readonly leavesComputer: (taskType: string, draft: WorkflowDraft) => boolean;
  readonly settings: () => Readonly<{
    forge: ForgeSettings;
    language: Language;
    folders: Readonly<Record<NodeType, string>>;
  }>;
  /** Throws when the user has no source that gives text. */
  readonly evidenceFor: (note: Note) => Promise<Evidence>;
  /** The provider that a step's `model` names. Undefined for the task's own. */
  readonly providerOf: (model: string) => string | undefined;
  readonly weightOf: (model: string) => number | null;
  /** What a designed workflow allows for each turn. A local model needs longer. */
  readonly secondsPerTurn: () => number;
  readonly withClaim: <T>(work: () => Promise<T>) => Promise<T>;
  readonly resultOf: (taskId: string) => Promise<unknown>;
  readonly onChange: () => void;
}
