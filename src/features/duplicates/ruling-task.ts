import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { noteNameOf } from "../../core/notes/names";
import { groupOf, type TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import type { DuplicateParts } from "./parts";
import { DISTINCT_RULINGS, keyOf, namesIn, rulingSchema } from "./ruling";

export const DISTINCT_RULING = "DistinctRuling";

export const rulingsSchema = z.object({
  rulings: z.array(rulingSchema).readonly(),
  forget: z.boolean(),
});
type Payload = z.infer<typeof rulingsSchema>;

export const rulingRequest = (payload: Payload): TaskRequest => ({
  taskType: DISTINCT_RULING,
  ...(payload.forget && { action: "forgetRuling" }),
  label: groupOf(
    payload.rulings.flatMap(namesIn).map((name) => ({ label: noteNameOf(name) || name })),
  ).label,
  targetId: DISTINCT_RULINGS,
  payload,
});

/** Records rulings or takes them back, by key, so that undoing one keeps later ones. */
export const rulingTask = ({ settings }: DuplicateParts): TaskHandler<Payload> => ({
  taskType: DISTINCT_RULING,
  payload: rulingsSchema,
  needs: [],

  run({ rulings, forget }) {
    const records = [...new Map(rulings.map((ruling) => [keyOf(ruling), ruling]))].map(
      ([key, ruling]) => ({
        collection: DISTINCT_RULINGS,
        key,
        before: settings().distinctRulings[key] ?? null,
        after: forget ? null : ruling,
      }),
    );
    return Promise.resolve({ changes: { ...NO_CHANGES, records } });
  },
});
