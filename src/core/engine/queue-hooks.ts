import { ProblemError } from "../ports/problem";
import { isNote } from "../ports/vault";
import type { QueueHooks } from "../queue/task-handler";
import { UNDO_EXECUTION } from "../queue/undo-task";
import { Estimator } from "./estimator";
import type { Razor } from "./razor";

/** What the engine and its features do around every task. */
export const queueHooksOf = (razor: Razor): QueueHooks => ({
  handlerFor(taskType) {
    const handler = razor.handlers.find((candidate) => candidate.taskType === taskType);
    if (!handler) throw new ProblemError({ code: "unknown-task-type", taskType });
    return handler;
  },

  locked: () => razor.pruneOnce(),

  async admit(handler, targetId) {
    const { taskType, needs } = handler;
    // Folders and names come from the settings, but an undo needs only its snapshot.
    if (taskType !== UNDO_EXECUTION)
      for (const file of [razor.settings, razor.device]) if (file.isDamaged) await file.load();
    razor.providers.assertCapable(taskType, needs);
    if (
      needs.length > 0 &&
      isNote(targetId) &&
      (await razor.catalog.index()).at(targetId)?.typeNote
    )
      throw new ProblemError({ code: "type-note-protected", path: targetId });
    await razor.gather("admit", handler, targetId);
  },

  async begin(payload, context) {
    await razor.repairs.assertSound();
    await razor.get(Estimator).record(payload, context);
    await razor.frugality.begin(context);
  },

  holdFor: async (proposal, context) =>
    (await razor.gather("holdFor", proposal, context)).find(Boolean) ?? null,

  async checkProposal(payload, proposal, context) {
    const [checker] = razor.hooks("proposalChecker");
    return checker ? checker.check(payload, proposal, context) : null;
  },

  async completed(task, trace) {
    // Neither of these two is worth halting the queue for.
    await razor.calibration.learn(task.taskId, task.taskType, trace).catch(() => undefined);
    await razor.types.keepTrack().catch(() => undefined);
    await razor.gather("completed", task, razor.queue.requestOf(task.taskId).payload);
    // Undoing a folder's adoption would otherwise look at the whole vault once for each note.
    if (task.action !== "undo") await razor.catalog.keepTrackOfWritten(task.paths);
  },
});
