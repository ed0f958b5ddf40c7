import type { VNode } from "preact";
import { blocksWriting } from "../../../core/queue/proposal";
import { Icon, ProblemCallout } from "../../../workbench/controls";
import { viewsOf, type ReviewViewProps } from "../../../workbench/feature";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { hasConflict, reportIn } from "../report";
import { gistOf } from "../report-text";
import { costOfCheckingAgain, revisionFrom, reworkOf, type Rework } from "../rework";
import { consistencyWords } from "../words";
import { MapQuestion } from "./remedies";
import { ReportView, VerdictChip } from "./report-view";

/** The check of a held proposal, with the ways forward. It is one line unless something conflicts. */
export function ProposalReport({ review, onChecked, close }: ReviewViewProps): VNode | null {
  const workbench = useWorkbench();
  const { razor } = workbench;
  const text = useWords(consistencyWords);
  const rework = useLoaded(() => reworkOf(razor, review), [review]).value;
  const [openRevise] = viewsOf(workbench, "openRevise");
  const { busy, problem, run } = useAction();
  const report = reportIn(review);
  if (!report) return null;
  const { task } = review;
  const { verdict } = report;
  const isOverruled = review.check?.isOverruled === true;
  const isOpen = hasConflict(report) && !isOverruled;
  const overrule = (): void => run(() => razor.queue.overrule(task.taskId).then(onChecked));

  const checkAgain = async (): Promise<void> => {
    await razor.queue.runNow([task.taskId]);
    await razor.queue.until(({ taskId }) => taskId === task.taskId);
    const { reason } = await razor.log.get(task.taskId);
    (reason?.code === "review-needed" ? onChecked : close)();
  };
  const goBack = async (start: Rework): Promise<void> => {
    await openRevise?.(workbench, {
      ...revisionFrom(start, workbench.words),
      replaces: task.taskId,
    });
    close();
  };
  return (
    <>
      <details class="razor-proposal-check" open={isOpen}>
        <summary>
          {text.title} <VerdictChip verdict={verdict} />{" "}
          <span class="razor-muted" role="status">
            {isOverruled ? text.ui.overruled : gistOf(report, workbench.words)}
          </span>
        </summary>
        <div class="razor-stack">
          {verdict !== "pass" && !isOverruled && <div>{text.ui.held[verdict]}</div>}
          <ReportView report={report} close={close} />
          <ProblemCallout problem={problem} />
          {verdict !== "pass" && !isOverruled && (
            <div class="razor-flow razor-remedies">
              {rework && openRevise && (
                <button type="button" disabled={busy} onClick={() => run(() => goBack(rework))}>
                  {text.ui.goBack}
                </button>
              )}
              <button type="button" aria-disabled={busy} onClick={() => run(checkAgain)}>
                {busy && <Icon name="loader" spins />}
                {text.ui.again}
              </button>
              {blocksWriting(review.check) && (
                <button type="button" disabled={busy} onClick={overrule}>
                  {text.ui.overrule}
                </button>
              )}
            </div>
          )}
        </div>
      </details>
      {!hasConflict(report) && <MapQuestion report={report} />}
      <CostOfChecking review={review} />
    </>
  );
}

function CostOfChecking({ review }: Pick<ReviewViewProps, "review">): VNode | null {
  const { razor, words } = useWorkbench();
  const { value: cost } = useLoaded(
    () => costOfCheckingAgain(razor, review),
    [review],
    ["settings"],
  );
  if (!cost) return null;
  return (
    <div class="razor-job-line">
      {consistencyWords(words).ui.paidAgain(words.budget.estimate(cost))}
    </div>
  );
}
