import type { VNode } from "preact";
import { reportIn, type Rework } from "../../../app/checked-reviews";
import type { Review } from "../../../core/queue/reviews";
import { Icon, ProblemCallout } from "../../../workbench/controls";
import { openRevise } from "../../authoring/ui/revise-dialog";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { useConsistencyWords } from "./messages";
import { ReportView, VerdictChip } from "./report-view";

type ProposalProps = Readonly<{
  review: Review;
  /** The task was checked again, and is still held. */
  onChecked: () => void;
  close: () => void;
}>;

/** The check of a held proposal: folded if it passed, and otherwise open, with the ways forward. */
export function ProposalReport({ review, onChecked, close }: ProposalProps): VNode | null {
  const workbench = useWorkbench();
  const { razor } = workbench;
  const text = useConsistencyWords();
  const rework = useLoaded(() => razor.reworkOf(review), [review]).value;
  const { busy, problem, run } = useAction();
  const report = reportIn(review);
  if (!report) return null;
  const { task } = review;
  const { verdict } = report;

  const checkAgain = async (): Promise<void> => {
    await razor.queue.runNow([task.taskId]);
    await razor.queue.until(({ taskId }) => taskId === task.taskId);
    const { reason } = await razor.log.get(task.taskId);
    (reason?.code === "review-needed" ? onChecked : close)();
  };
  const goBack = async (start: Rework): Promise<void> => {
    const cursor = { section: start.section ?? null, hasSelection: true };
    const instruction = text.instructionFor(start);
    await openRevise(workbench, { ...start, cursor, instruction, replaces: task.taskId });
    close();
  };
  return (
    <details class="razor-proposal-check" open={verdict !== "pass"}>
      <summary>
        {text.title} <VerdictChip verdict={verdict} />
      </summary>
      <div class="razor-stack">
        {verdict !== "pass" && <div>{text.ui.held[verdict]}</div>}
        <ReportView report={report} />
        <ProblemCallout problem={problem} />
        {verdict !== "pass" && (
          <div class="razor-remedies">
            {rework && (
              <button type="button" disabled={busy} onClick={() => run(() => goBack(rework))}>
                {text.ui.goBack}
              </button>
            )}
            <button type="button" aria-disabled={busy} onClick={() => run(checkAgain)}>
              {busy && <Icon name="loader" spins />}
              {text.ui.again}
            </button>
          </div>
        )}
      </div>
    </details>
  );
}
