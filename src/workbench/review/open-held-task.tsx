import { needsReview, type TaskRecord } from "../../core/queue/task";
import { editorWords } from "../words";
import type { Workbench } from "../workbench";
import { OverlapDialog } from "./overlap-dialog";
import { ReviewDialog } from "./review-dialog";

/** Puts a held task to the user. Closing the dialog leaves it held. */
export function openHeldTask({ shell, words }: Workbench, task: TaskRecord): void {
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
