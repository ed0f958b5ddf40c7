import { fileChanges } from "../../core/changes/change-set";
import type { TaskHandler } from "../../core/queue/task-handler";
import { Deposit } from "./deposit";
import { planSchema, type Plan } from "./draft";
import { LESSON_STATE, type LessonParts } from "./parts";

export const LESSON_DEPOSIT = "LessonDeposit";

/** Carries out a confirmed plan as one change. With no items, it only rebuilds the index. */
export const depositTask = (parts: LessonParts): TaskHandler<Plan> => ({
  taskType: LESSON_DEPOSIT,
  payload: planSchema,
  needs: [],

  async run({ items }) {
    const deposit = new Deposit(parts);
    for (const item of items) await deposit.add(item);
    const records = await parts.inbox.settling(
      items.flatMap(({ included, candidateId }) => (included ? candidateId : [])),
    );
    const changes = { ...fileChanges(...(await deposit.finish())), records };
    return { changes, result: deposit.report, next: deposit.workflows };
  },

  async afterCompletion({ items }) {
    if (items.length > 0) await parts.records.set(LESSON_STATE, "plan", null);
    parts.onChange();
  },
});
