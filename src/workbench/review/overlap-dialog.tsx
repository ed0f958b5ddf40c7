import type { VNode } from "preact";
import type { Side } from "../../core/changes/merge-text";
import type { TaskRecord } from "../../core/queue/task";
import { Callout, ProblemCallout } from "../controls";
import { DialogForm } from "../dialogs/dialog-form";
import { useAction, useLoaded } from "../hooks";
import { Paged } from "../paged";
import { editorWords } from "../words";
import { useWorkbench } from "../workbench";
import { ChangeDiff, HUNKS_SHOWN } from "./change-diff";
import { HunkText } from "./hunk-text";

export function OverlapDialog({
  task: { taskId, reason },
  close,
}: Readonly<{ task: TaskRecord; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const { overlap: text, review } = editorWords(words);
  const proposal = useLoaded(() => razor.queue.proposalOf(taskId), [taskId]);
  const conflicts = useLoaded(() => razor.queue.conflictsOf(taskId), [taskId]);
  const say = words.hunk;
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
      <ProblemCallout problem={problem ?? proposal.problem ?? conflicts.problem} />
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
      <Paged items={conflicts.value ?? []} first={HUNKS_SHOWN} class="razor-stack">
        {({ path, user, task }) => (
          <li class="razor-box razor-hunk">
            <div class="razor-flow razor-hunk-head razor-hunk-place">{path}</div>
            <HunkText
              hunk={{ removed: [user || say.absent], added: [task || say.absent] }}
              names={{ removed: say.yours, added: say.tasks }}
            />
          </li>
        )}
      </Paged>
      {proposal.value && (
        <details class="razor-file-diff">
          <summary>{text.planned}</summary>
          <ChangeDiff files={proposal.value.changes.files} />
        </details>
      )}
    </DialogForm>
  );
}
