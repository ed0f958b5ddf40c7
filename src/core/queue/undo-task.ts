import * as z from "zod";
import { sideAt } from "../changes/binary-edits";
import { invert } from "../changes/change-set";
import type { SnapshotStore } from "../changes/snapshot-store";
import { ProblemError } from "../ports/problem";
import type { FileEdit, Vault } from "../ports/vault";
import { idSchema } from "../storage/ids";
import type { History } from "./history";
import type { TaskRecord, TaskRequest } from "./task";
import type { TaskHandler } from "./task-handler";

export const UNDO_EXECUTION = "UndoExecution";

export const undoPayloadSchema = z.object({
  /** The task to take back. */
  taskId: idSchema,
  snapshotId: idSchema.nullable(),
  /** When that task is an undo, this is a redo: the task that it brings back. */
  restoresTaskId: idSchema.nullable(),
});

export type UndoPayload = z.infer<typeof undoPayloadSchema>;

export const undoRequest = (task: TaskRecord, restoresTaskId: string | null): TaskRequest => ({
  taskType: UNDO_EXECUTION,
  action: restoresTaskId === null ? "undo" : "redo",
  label: task.label,
  targetId: task.targetId,
  payload: {
    taskId: task.taskId,
    snapshotId: task.undoPointer,
    restoresTaskId,
  } satisfies UndoPayload,
});

/** An undo is a change set like any other, so it has a snapshot of its own, and undoing it is a redo. */
export const undoTask = (
  history: History,
  snapshots: SnapshotStore,
  vault: Vault,
  /** Leaves out the edits that would take away what other notes have come to rely on. */
  sparing: (files: readonly FileEdit[]) => Promise<readonly FileEdit[]>,
): TaskHandler<UndoPayload> => ({
  taskType: UNDO_EXECUTION,
  payload: undoPayloadSchema,
  needs: [],
  writesTypes: true,
  serial: true,
  sparesEdits: true,

  async run(payload) {
    const snapshot = payload.snapshotId === null ? null : await snapshots.read(payload.snapshotId);
    if (!snapshot) throw new ProblemError({ code: "snapshot-missing" });
    const inverse = invert(snapshot.changes, snapshot.createdFolders);
    const { reason } = (await history.find(payload.taskId))?.record ?? {};
    const torn = reason?.code === "write-interrupted" ? reason.paths : [];
    const files: FileEdit[] = [];
    const isRedo = payload.restoresTaskId !== null;
    for (const edit of isRedo ? inverse.files : await sparing(inverse.files)) {
      const current = torn.includes(edit.path) ? await sideAt(vault, edit) : null;
      const isShort =
        current !== null && [edit.before, edit.after].some((side) => side?.startsWith(current));
      // What a torn file lacks is no edit of the user's to be merged, so it is restored whole or not at all.
      files.push(isShort && edit.after !== null ? { ...edit, before: null } : edit);
    }
    return { changes: { ...inverse, files }, result: payload };
  },

  async afterCompletion({ taskId, snapshotId, restoresTaskId }, { undoPointer, spared }) {
    await history.amend(taskId, { status: "Reverted", undoPointer: null, spared });
    // A redo writes what the original task wrote, so its snapshot serves to undo that task again.
    if (restoresTaskId !== null) {
      await history.amend(restoresTaskId, { status: "Completed", undoPointer, spared });
    }
    if (snapshotId !== null) await snapshots.remove(snapshotId);
  },
});
