import type { VNode } from "preact";
import type { Side } from "../../changes/merge-text";
import { editorWords } from "../../i18n/editor-words";
import type { TaskRecord } from "../../queue/task";
import { Callout, ProblemCallout } from "../controls";
import { DialogForm } from "../dialogs/dialog-form";
import { useAction, useLoaded } from "../hooks";
import { useWorkbench } from "../workbench";
import { ChangeDiff } from "./change-diff";

export function OverlapDialog({
  task: { taskId, reason },
  close,
}: Readonly<{ task: TaskRecord; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const { overlap: text, review } = editorWords(words);
  const proposal = useLoaded(() => razor.queue.proposalOf(taskId), [taskId]);
  const { busy, problem, run } = useAction();

  const choice = (side: Side, title: string, detail: string): VNode => (
    <button
      type="button"
      class="razor-overlap-choice"
      disabled={busy}
      data-autofocus
      onClick={() => run(() => razor.queue.resolve(taskId, side).then(close))}
    >
      <strong>{title}</strong>
      <span class="razor-muted">{detail}</span>
    </button>
  );
  const footer = (
    <>
      <ProblemCallout problem={problem ?? proposal.problem} />
      <div class="razor-overlap-choices">
        {choice("user", text.mine, text.mineDetail)}
        {choice("task", text.theirs, text.theirsDetail(razor.settings.current.archiveFolder))}
      </div>
      <div class="razor-form-buttons">
        <span class="razor-muted razor-grow">{text.safe}</span>
        <button type="button" onClick={close}>
          {review.later}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      {reason && <Callout tone="warning">{words.problem(reason)}</Callout>}
      {proposal.value && (
        <div class="razor-field">
          <span class="razor-field-name">{text.planned}</span>
          <ChangeDiff files={proposal.value.changes.files} />
        </div>
      )}
    </DialogForm>
  );
}
