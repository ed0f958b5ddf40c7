import type { ComponentChildren, VNode } from "preact";
import type { Job } from "../../queue/job";
import { useAction } from "../hooks";
import { JobSummary, usePreview } from "../job-summary";
import { useWorkbench } from "../workbench";
import { useMessages } from "./messages";
import { FixableProblem } from "./problem-fix";

export interface Question {
  readonly title: string;
  readonly body?: ComponentChildren;
  /** The job that `work` starts, whose cost is shown first. */
  readonly job?: Job;
  readonly yes: string;
  readonly no?: string;
  readonly work: () => Promise<unknown>;
}

/** Asks before work that is large or costs money. */
export function useQuestion(): (question: Question) => void {
  const { shell } = useWorkbench();
  return (question) =>
    shell.openDialog({
      title: question.title,
      content: (close) => <Answers {...question} close={close} />,
    });
}

function Answers({
  body,
  job,
  yes,
  no,
  work,
  close,
}: Question & Readonly<{ close: () => void }>): VNode {
  const { cancel } = useMessages();
  const preview = usePreview(job ?? null);
  const { busy, problem, run } = useAction();
  return (
    <div class="razor-stack">
      {body}
      <JobSummary {...preview} />
      <FixableProblem problem={problem} />
      <div class="modal-button-container">
        <button
          type="button"
          class="mod-cta"
          disabled={preview.isAwaited}
          aria-busy={busy}
          onClick={() => run(() => work().then(close))}
        >
          {yes}
        </button>
        <button type="button" onClick={close}>
          {no ?? cancel}
        </button>
      </div>
    </div>
  );
}
