import type { ComponentChildren, VNode } from "preact";
import type { Job } from "../../core/queue/job";
import type { TaskRecord } from "../../core/queue/task";
import { OfferSummary } from "../job-summary";
import { useOffer } from "../offer";
import { editorWords } from "../words";
import { useWorkbench } from "../workbench";
import { DialogForm } from "./dialog-form";

export interface JobFormProps {
  /** The job for what the form holds now. */
  readonly plan: () => Job | Promise<Job>;
  /** The values that `plan` reads. */
  readonly inputs: readonly unknown[];
  readonly isComplete?: boolean;
  readonly confirm: string;
  /** The id of a held task that is dropped once this job has started. */
  readonly replaces?: string;
  readonly onStarted?: (tasks: readonly TaskRecord[]) => void;
  /** The dialog goes on to show the job's outcome. */
  readonly staysOpen?: boolean;
  readonly close: () => void;
  readonly children: ComponentChildren;
}

/** A dialog that ends in a job. It shows what would be sent, and where, above the button. */
export function JobForm(props: JobFormProps): VNode {
  const { plan, inputs, isComplete = true, confirm, replaces, close, children } = props;
  const { razor, shell, words } = useWorkbench();
  const text = editorWords(words);
  const offer = useOffer(async () => ({ job: await plan() }), inputs);
  const mayStart = isComplete && offer.isOpen;

  const start = (): void =>
    offer.accept(async (agreed) => {
      const { job } = agreed.proposal;
      const tasks = await agreed.start();
      if (replaces) await razor.reviews.replace(replaces, tasks);
      if (razor.queue.view().pause && !job.runNow) shell.notify(text.notices.queuedWhilePaused);
      if (!props.staysOpen) close();
      props.onStarted?.(tasks);
    });
  const footer = (
    <>
      <OfferSummary offer={offer} />
      <div class="razor-form-buttons">
        <button type="button" onClick={close}>
          {text.form.cancel}
        </button>
        <button type="button" class="mod-cta" disabled={!mayStart} onClick={start}>
          {confirm}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer} onEnter={mayStart ? start : undefined}>
      {children}
    </DialogForm>
  );
}
