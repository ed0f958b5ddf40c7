import type { ComponentChildren, VNode } from "preact";
import { editorWords } from "../../i18n/editor-words";
import type { Job } from "../../queue/job";
import type { TaskRecord } from "../../queue/task";
import { isUnanswered, useAction, useLoaded } from "../hooks";
import { JobSummary, usePreview } from "../job-summary";
import { FixableProblem } from "../sidebar/problem-fix";
import { useWorkbench } from "../workbench";
import { DialogForm } from "./dialog-form";

export interface JobFormProps {
  /** The job for what the form holds now. */
  readonly plan: () => Job | Promise<Job>;
  /** The values that decide what is sent. The summary is drawn again when one changes. */
  readonly inputs: readonly unknown[];
  readonly isComplete?: boolean;
  readonly confirm: string;
  /** The id of a held task that is dropped once this job has started. */
  readonly replaces?: string;
  readonly onStarted?: (tasks: readonly TaskRecord[]) => void;
  readonly close: () => void;
  readonly children: ComponentChildren;
}

/** A dialog that ends in a job. It shows what would be sent, and where, above the button. */
export function JobForm(props: JobFormProps): VNode {
  const { plan, inputs, isComplete = true, confirm, replaces, close, children } = props;
  const { razor, shell, words } = useWorkbench();
  const text = editorWords(words);
  const planned = useLoaded(plan, inputs);
  const preview = usePreview(
    planned.value?.requests.length ? planned.value : null,
    isUnanswered(planned),
  );
  const mayStart = isComplete && !preview.isAwaited;
  const { busy, problem, run } = useAction();

  const start = (): void =>
    run(async () => {
      const job = await plan();
      const tasks = await razor.jobs.start(job);
      if (replaces) await razor.reviews.replace(replaces, tasks);
      if (razor.queue.view().pause && !job.runNow) shell.notify(text.notices.queuedWhilePaused);
      close();
      props.onStarted?.(tasks);
    });
  const footer = (
    <>
      <FixableProblem problem={planned.problem ?? problem} />
      <JobSummary {...preview} />
      <div class="razor-form-buttons">
        <button type="button" onClick={close}>
          {text.form.cancel}
        </button>
        <button type="button" class="mod-cta" disabled={busy || !mayStart} onClick={start}>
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
