import { needsReview, repeatsNote, type TaskRecord } from "../../core/queue/task";
import { viewsOf } from "../feature";
import { editorWords } from "../words";
import type { Workbench } from "../workbench";
import { OverlapDialog } from "./overlap-dialog";
import { ReviewDialog } from "./review-dialog";

/** Puts a held task to the user. Closing the dialog leaves it held. */
export function openHeldTask(workbench: Workbench, task: TaskRecord): void {
  if (repeatsNote(task)) return viewsOf(workbench, "openDuplicate")[0]?.(workbench, task);
  const { shell, words } = workbench;
  const { review, overlap } = editorWords(words);
  const isReview = needsReview(task);
  shell.openDialog({
    title: (isReview ? review : overlap).title(task.label),
    wide: true,
    content: (close) =>
      isReview ? (
        <ReviewDialog taskId={task.taskId} close={close} />
      ) : (
        <OverlapDialog task={task} close={close} />
      ),
  });
}
