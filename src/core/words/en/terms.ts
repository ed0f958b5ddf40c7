import type { Settings } from "../../settings/settings";
import { counted } from "../format";
import { STATE_NAMES } from "../../notes/node-types";
import type { Priority, TaskStatus } from "../../queue/task";
import { duplicateTerms } from "../../../i18n/en/duplicate-terms";
import { factTerms } from "../../../i18n/en/fact-terms";
import { forgeTasks } from "../../../i18n/en/forge-terms";
import { lessonTasks } from "../../../i18n/en/lesson-terms";
import { reviewTerms } from "./review-terms";

/** Names that both hosts use. Those of the five types are in node_schemas.json. */
type Retention = Pick<Settings, "snapshotRetentionDays" | "historyRetentionDays">;

const period = (days: number | null): string => (days === null ? "ever" : counted(days, "day"));

export const terms = {
  ...duplicateTerms,
  ...factTerms,
  ...reviewTerms,
  states: STATE_NAMES.en,
  statuses: {
    Waiting: "Waiting",
    Running: "Running",
    Paused: "Paused",
    Completed: "Done",
    Failed: "Failed",
    UndoPending: "Undoing",
    Reverted: "Undone",
  } satisfies Record<TaskStatus, string>,
  priorities: { high: "High", normal: "Normal", low: "Low" } satisfies Record<Priority, string>,
  /** By a task's action or, if it has none, its type. */
  retention: ({ snapshotRetentionDays, historyRetentionDays }: Retention): string =>
    `Snapshots are kept for ${period(snapshotRetentionDays)}, and traces for ${period(historyRetentionDays)}.`,
  tasks: {
    ...lessonTasks,
    ...forgeTasks,
    Normalization: "Identify",
    MetadataSynthesis: "Write stub",
    ContentSynthesis: "Write body",
    Revision: "Revise",
    TextRevision: "Revise from text",
    Classification: "Choose type",
    Adoption: "Adopt",
    ParentLink: "Link to parent",
    TreeCanvas: "Draw tree",
    FactVerification: "Check facts",
    DedupResolution: "Merge",
    TextMerge: "Merge from text",
    DedupKeep: "Keep one",
    DistinctRuling: "Mark as distinct",
    forgetRuling: "Unmark as distinct",
    ConsistencyCheck: "Check consistency",
    ContradictionSearch: "Look for contradictions",
    Embedding: "Embeddings",
    ConnectionTest: "Test connection",
    GuideScaffold: "Create map and principles",
    MapEntry: "Add to map",
    abstract: "Find parent concept",
    renewId: "Give new id",
    promote: "Promote",
    demote: "Demote",
    undo: "Undo",
    redo: "Redo",
  },
};
