import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { noteNameOf } from "../../core/notes/names";
import { AT_ONCE, type Job } from "../../core/queue/job";
import { groupOf } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { DISTINCT_RULINGS, keyOf, namesIn, rulingSchema } from "./ruling";

export const DISTINCT_RULING = "DistinctRuling";

export const rulingsSchema = z.object({
  rulings: z.array(rulingSchema).readonly(),
  forget: z.boolean(),
});
type Payload = z.infer<typeof rulingsSchema>;

export function rulingJob(payload: Payload): Job {
  const names = payload.rulings.flatMap(namesIn);
  if (names.length === 0) return { requests: [], ...AT_ONCE };
  const request = {
    taskType: DISTINCT_RULING,
    ...(payload.forget && { action: "forgetRuling" }),
    label: groupOf(names.map((name) => ({ label: noteNameOf(name) || name }))).label,
    targetId: DISTINCT_RULINGS,
    payload,
  };
  return { requests: [request], ...AT_ONCE };
}

/** Records rulings or takes them back, by key, so that undoing one keeps later ones. */
export const rulingTask = ({ settings }: Razor): TaskHandler<Payload> => ({
  taskType: DISTINCT_RULING,
  payload: rulingsSchema,
  needs: [],

  run({ rulings, forget }) {
    const records = [...new Map(rulings.map((ruling) => [keyOf(ruling), ruling]))].map(
      ([key, ruling]) => ({
        collection: DISTINCT_RULINGS,
        key,
        before: settings.current.distinctRulings[key] ?? null,
        after: forget ? null : ruling,
      }),
    );
    return Promise.resolve({ changes: { ...NO_CHANGES, records } });
  },
});
