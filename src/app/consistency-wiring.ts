import { CONTENT_SYNTHESIS } from "../features/authoring/content-task";
import { REVISION } from "../features/authoring/revision/task";
import { DEDUP_RESOLUTION } from "../features/duplicates/resolution-task";
import type { ProviderProfile } from "../core/models/profile";
import type { Job } from "../core/queue/job";
import type { QueueHooks, TaskHandler } from "../core/queue/task-handler";
import { Consistency, consistencyTasks } from "../features/consistency/consistency";
import { CONSISTENCY_CHECK, type ConsistencyParts } from "../features/consistency/parts";
import { checkProposal, notesToSend, type Occasion } from "../features/consistency/proposal-check";
import type { Origin } from "../features/consistency/report";
import type { DuplicateWiring } from "./duplicate-wiring";
import type { Governor } from "../core/budget/governor";
import type { Providers } from "../core/providers/providers";

export interface ConsistencyWiringParts extends Omit<
  ConsistencyParts,
  "profileFor" | "neighboursOf" | "similarPairs"
> {
  readonly providers: Providers;
  readonly governor: Governor;
  readonly duplicates: DuplicateWiring;
  readonly handlerFor: (taskType: string) => TaskHandler;
}

/** The call that checks a job's proposals. */
export type CheckForecast = Readonly<{ profile: ProviderProfile; notes: readonly string[] }>;

export interface CheckForecaster {
  /** Whether the settings have any of the job's proposals checked. */
  readonly isChecked: (job: Job) => boolean;
  /** Null when the check would make no call. */
  readonly forecast: (job: Job) => Promise<CheckForecast | null>;
  /** What the check on one task would read. A sequel has no payload yet. Null when it makes no call. */
  readonly notesChecked: (taskType: string, payload: unknown) => Promise<readonly string[] | null>;
}

export interface ConsistencyWiring extends CheckForecaster {
  readonly feature: Consistency;
  readonly handlers: readonly TaskHandler[];
  readonly checkProposal: QueueHooks["checkProposal"];
}

/** Joins the consistency check to the similarity index, and to the tasks whose proposals it reads. */
export function wireConsistency(wiring: ConsistencyWiringParts): ConsistencyWiring {
  const { providers, governor, duplicates, handlerFor, settings } = wiring;
  const parts: ConsistencyParts = {
    ...wiring,
    profileFor: (taskType) => providers.profileFor(taskType),
    neighboursOf: async (path, limit) =>
      (await duplicates.finder.similarTo(path, limit)).map((note) => note.path),
    similarPairs: duplicates.similarPairs,
  };
  const feature = new Consistency(parts);

  const originOf = (taskType: string): Origin | null => {
    const { checkChanges, checkNewNotes } = settings().consistency;
    if (taskType === CONTENT_SYNTHESIS) return checkNewNotes ? "update" : null;
    if (taskType === REVISION) return checkChanges ? "update" : null;
    return taskType === DEDUP_RESOLUTION && checkChanges ? "integration" : null;
  };
  /** Each of these tasks sends the note that it writes first. Only a merge takes in the others. */
  const occasionOf = async (taskType: string, payload: unknown): Promise<Occasion | null> => {
    const origin = originOf(taskType);
    if (origin === null) return null;
    const handler = handlerFor(taskType);
    const [path, ...others] = (await handler.sends?.(handler.payload.parse(payload))) ?? [];
    if (path === undefined) return null;
    return { origin, paths: origin === "integration" ? [path, ...others] : [path] };
  };

  return {
    feature,
    handlers: consistencyTasks(parts),

    checkProposal: async (payload, { changes }, context) => {
      const occasion = await occasionOf(context.task.taskType, payload);
      if (!occasion) return null;
      return governor.optional(context, "proposal_check", () =>
        checkProposal(parts, context, occasion, changes),
      );
    },

    notesChecked: async (taskType, payload) => {
      if (payload === undefined) return originOf(taskType) && [];
      const occasion = await occasionOf(taskType, payload);
      const notes = occasion ? await notesToSend(parts, occasion) : [];
      return notes.length > 0 ? notes : null;
    },

    isChecked: ({ requests, sequels = [] }) =>
      [...requests.map(({ taskType }) => taskType), ...sequels].some(originOf),

    forecast: async ({ requests, sequels = [] }) => {
      const notes = new Set<string>();
      for (const { taskType, payload } of requests) {
        const occasion = await occasionOf(taskType, payload);
        for (const path of occasion ? await notesToSend(parts, occasion) : []) notes.add(path);
      }
      // A note that does not exist yet has no map entry, and its related notes are not known.
      const checksLater = sequels.some(originOf);
      const { principles } = checksLater ? await feature.guides() : { principles: null };
      if (principles && (await parts.maySend(CONSISTENCY_CHECK, principles, true)))
        notes.add(principles);
      if (notes.size === 0 && !checksLater) return null;
      return { profile: providers.profileFor(CONSISTENCY_CHECK), notes: [...notes] };
    },
  };
}
