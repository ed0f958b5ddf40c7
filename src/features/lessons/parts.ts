import type { PromptTemplate } from "../../core/models/prompt";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { Language } from "../../core/notes/node-types";
import type { Clock } from "../../core/ports/clock";
import type { Vault } from "../../core/ports/vault";
import type { Privacy } from "../../core/privacy/privacy";
import type { AskModel } from "../../core/queue/ask-model";
import type { TaskRequest } from "../../core/queue/task";
import type { RecordStore } from "../../core/storage/record-store";
import type { Inbox } from "./inbox";
import type { Library } from "./library";
import lessonConflict from "./prompts/lesson-conflict.json";
import lessonDraft from "./prompts/lesson-draft.json";
import lessonReview from "./prompts/lesson-review.json";
import type { LessonSettings } from "./settings";

export const LESSON_PROMPTS = { lessonReview, lessonDraft, lessonConflict } satisfies Record<
  string,
  PromptTemplate
>;

/** Holds the plan that waits to be confirmed, and the correction that waits for its reason. */
export const LESSON_STATE = "lesson_state";

export interface LessonParts {
  readonly vault: Vault;
  readonly clock: Clock;
  readonly catalog: NoteCatalog;
  readonly records: RecordStore;
  readonly inbox: Inbox;
  readonly library: Library;
  readonly ask: AskModel<keyof typeof LESSON_PROMPTS>;
  readonly privacy: Pick<Privacy, "isLessPrivate">;
  readonly maySend: (taskType: string, path: string) => Promise<boolean>;
  readonly settings: () => Readonly<{ lessons: LessonSettings; language: Language }>;
  /** False for a template, an archived note or an excluded one. */
  readonly isScanned: (path: string, text: string) => boolean;
  readonly withClaim: <T>(work: () => Promise<T>) => Promise<T>;
  readonly resultOf: (taskId: string) => Promise<unknown>;
  /** Where the consistency check's principles are, or would be. */
  readonly principlesPath: () => Promise<string>;
  /** The task that designs a workflow for a job described in words. */
  readonly workflowRequest: (requirement: string) => TaskRequest;
  readonly onChange: () => void;
}
