import { stateNames } from "../../notes/node-types";
import type { Priority, TaskStatus } from "../../queue/task";
import type { Settings } from "../../settings/settings";
import { counted } from "../format";
import { reviewTerms } from "./review-terms";

type Retention = Pick<Settings, "snapshotRetentionDays" | "historyRetentionDays">;

const period = (days: number | null): string => (days === null ? "ever" : counted(days, "day"));

/** Names that both hosts use. Those of the five types are in node_schemas.json. */
export const terms = {
  ...reviewTerms,
  states: stateNames("en"),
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
  alsoChecked: (model: string) =>
    `One more call, to ${model}, checks the result for consistency (two if it misquotes).`,
  retention: ({ snapshotRetentionDays, historyRetentionDays }: Retention): string =>
    `Snapshots are kept for ${period(snapshotRetentionDays)}, and traces for ${period(historyRetentionDays)}.`,
  /** By a task's action or, if it has none, its type. */
  tasks: {
    Embedding: "Embeddings",
    ConnectionTest: "Test connection",
    undo: "Undo",
    redo: "Redo",
  },
};
