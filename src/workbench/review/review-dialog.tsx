import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { isSafe } from "../../core/changes/review";
import type { Razor } from "../../core/engine/razor";
import { blocksWriting } from "../../core/queue/proposal";
import { acceptedAtFirst, type Review } from "../../core/queue/reviews";
import { isUncovered } from "../../core/queue/task-handler";
import { Callout, ProblemCallout } from "../controls";
import { DialogForm } from "../dialogs/dialog-form";
import { viewsOf } from "../feature";
import { useAction, useLoaded } from "../hooks";
import { Paged } from "../paged";
import { editorWords } from "../words";
import { useWorkbench } from "../workbench";
import { ChangeDiff } from "./change-diff";
import { HunkList } from "./hunk-list";
import { LossList } from "./loss-list";

const ITEMS_SHOWN = 20;

type Opened = Readonly<{ review: Review; returnsToDraft: boolean }>;

async function open(razor: Razor, taskId: string): Promise<Opened> {
  const review = await razor.reviews.open(taskId);
  const { modelWrote = "" } = (await razor.queue.proposalOf(taskId)) ?? {};
  const [written] = (await razor.catalog.index()).withId(modelWrote);
  return { review, returnsToDraft: written?.node.nodeState === "Evergreen" };
}

export function ReviewDialog({
  taskId,
  close,
}: Readonly<{ taskId: string; close: () => void }>): VNode {
  const { razor } = useWorkbench();
  const checks = useSignal(0);
  const { value, problem } = useLoaded(() => open(razor, taskId), [taskId, checks.value]);
  if (!value) return <ProblemCallout problem={problem} />;
  // Checking again brings back any hunks that were left out, so the choice of them starts afresh.
  const key = value.review.hunks.length;
  return <ReviewForm key={key} {...value} onChecked={() => checks.value++} close={close} />;
}

type FormProps = Opened & Readonly<{ onChecked: () => void; close: () => void }>;

function ReviewForm({ review, returnsToDraft, onChecked, close }: FormProps): VNode {
  const workbench = useWorkbench();
  const { razor, words } = workbench;
  const text = editorWords(words).review;
  const { task, hunks, divisible } = review;
  const accepted = useSignal<ReadonlySet<number>>(new Set(acceptedAtFirst(review)));
  const isOverruled = review.check?.isOverruled;
  // The ruling frees the changes that conflict. What else the user has chosen stays.
  useEffect(() => {
    const freed = acceptedAtFirst(review).filter((at) => review.conflicting.includes(at));
    accepted.value = new Set([...accepted.value, ...freed]);
  }, [isOverruled]);
  const { busy, problem, run } = useAction();

  const count = accepted.value.size;
  const isPart = divisible && count < hunks.length;
  const canApply = (!divisible || count > 0) && (!blocksWriting(review.check) || isPart);
  const positions = divisible ? [...accepted.value] : undefined;
  const apply = (): void => run(() => razor.reviews.accept(task.taskId, positions).then(close));
  const reject = (): void => run(() => razor.reviews.reject(task.taskId).then(close));
  const unticked = divisible ? hunks.filter((hunk) => !isSafe(hunk)).length : 0;

  const footer = (
    <>
      <ProblemCallout problem={problem} />
      <div class="razor-form-buttons">
        {divisible && <span class="razor-muted razor-key-hint">{text.keys}</span>}
        <button type="button" disabled={busy} onClick={reject}>
          {text.reject}
        </button>
        <button type="button" data-autofocus={!divisible || undefined} onClick={close}>
          {text.later}
        </button>
        <button type="button" class="mod-cta" disabled={busy || !canApply} onClick={apply}>
          {divisible ? text.apply(count) : text.applyWhole}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer} onEnter={divisible && canApply ? apply : undefined}>
      {returnsToDraft && <Callout tone="info">{text.returnsToDraft}</Callout>}
      {unticked > 0 && <Callout tone="warning">{text.unticked(unticked)}</Callout>}
      <Consequences review={review} />
      {viewsOf(workbench, "review").map((View, at) => (
        <View key={at} review={review} onChecked={onChecked} close={close} />
      ))}
      <HunkList
        hunks={hunks}
        conflicting={review.conflicting}
        accepted={divisible ? accepted : null}
      />
      {review.written.length > 0 && <ChangeDiff files={review.written} />}
    </DialogForm>
  );
}

/** What is left out, and what changes beyond the note that is shown. */
function Consequences({ review: { losses, otherPaths } }: Readonly<{ review: Review }>): VNode {
  const { words } = useWorkbench();
  const text = editorWords(words).review;
  const [doubtful, others] = [
    losses.filter(isUncovered),
    losses.filter((loss) => !isUncovered(loss)),
  ];
  return (
    <>
      {doubtful.length > 0 && (
        <>
          <Callout tone="warning">{text.doubtful(doubtful.length)}</Callout>
          <LossList losses={doubtful} />
        </>
      )}
      {others.length > 0 && (
        <details class="razor-file-diff" open>
          <summary>{text.covered(others.length)}</summary>
          <LossList losses={others} />
        </details>
      )}
      {otherPaths.length > 0 && (
        <details class="razor-file-diff">
          <summary>{text.otherPaths(otherPaths.length)}</summary>
          <Paged items={otherPaths} first={ITEMS_SHOWN} class="razor-stack razor-muted">
            {(path) => <li key={path}>{path}</li>}
          </Paged>
        </details>
      )}
    </>
  );
}
