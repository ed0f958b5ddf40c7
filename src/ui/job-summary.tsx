import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { JobPreview } from "../app/jobs";
import { budgetWords } from "../i18n/budget-words";
import type { Job } from "../queue/job";
import { useConsistencyWords } from "./consistency/messages";
import { Callout, Icon, NoteLink } from "./controls";
import { isUnanswered, useLoaded, type Loaded } from "./hooks";
import { useMessages } from "./sidebar/messages";
import { Paged } from "./sidebar/paged";
import { FixableProblem } from "./sidebar/problem-fix";
import { useWorkbench } from "./workbench";

/** While `isAwaited`, the user has not been told the cost, so a dialog must not start the job. */
export type Preview = Loaded<JobPreview | null> & Readonly<{ isAwaited: boolean }>;

/** `isPlanning` says that a null `job` is still to come. */
export function usePreview(job: Job | null, isPlanning = false): Preview {
  const { razor } = useWorkbench();
  // A job that is built anew for each render is still the same work.
  const work = useMemo(
    () => JSON.stringify([job?.sequels, job?.requests.map(({ payload }) => payload)]),
    [job],
  );
  const loaded = useLoaded(() => job && razor.jobs.preview(job), [work], ["settings"]);
  return { ...loaded, isAwaited: job ? isUnanswered(loaded) : isPlanning };
}

/** The summary of a task in the queue. */
export function TaskSummary({ taskId, open }: Readonly<{ taskId: string; open?: boolean }>): VNode {
  const { razor } = useWorkbench();
  const preview = useLoaded(() => razor.jobs.previewTask(taskId), [taskId], ["settings"]);
  return <JobSummary {...preview} open={open} />;
}

type SummaryProps = Loaded<JobPreview | null> & Readonly<{ isAwaited?: boolean; open?: boolean }>;

/** Where a job would go and its cost, opening to the notes that it would send; or why it would be refused. */
export function JobSummary({ value, problem, isAwaited, open }: SummaryProps): VNode | null {
  const { summary } = useMessages();
  const budget = budgetWords(useWorkbench().words);
  const { alsoChecked, ui } = useConsistencyWords();
  if (isAwaited) return <div class="razor-job-line">{summary.estimating}</div>;
  if (!value) return <FixableProblem problem={problem} />;
  const { destinations, sentInFull, sentByName, check, cost, shortOf } = value;
  if (destinations.length === 0) {
    return (
      <div class="razor-job-line">
        <Icon name="shield-check" />
        {summary.noModel}
      </div>
    );
  }
  const notes = sentInFull.length + sentByName.length;
  const facts = [
    ...destinations.map((to) => summary.goesTo(to.modelName, to.isLocal ? null : to.host)),
    ...(notes > 0 ? [summary.notes(notes)] : []),
    ...(check ? [ui.extraCall] : []),
    budget.estimate(cost),
  ];
  return (
    <>
      <details class="razor-job" open={open}>
        <summary class="razor-job-line">
          <Icon name={destinations.every(({ isLocal }) => isLocal) ? "laptop" : "cloud"} />
          <span>{facts.join(" · ")}</span>
          <span class="razor-twisty">
            <Icon name="chevron-right" />
          </span>
        </summary>
        <div class="razor-job-notes">
          {check && <div>{alsoChecked(check.destination.modelName)}</div>}
          <div>{budget.basis(cost)}</div>
          {cost.isUnbounded && <div>{budget.unbounded}</div>}
          {notes === 0 && summary.noNotes}
          <SentNotes title={summary.inFull} paths={sentInFull} />
          <SentNotes title={summary.byName} paths={sentByName} />
        </div>
      </details>
      {shortOf.slice(0, 1).map((gauge) => (
        <Callout tone="warning">{budget.shortOf(gauge)}</Callout>
      ))}
    </>
  );
}

const SentNotes = ({
  title,
  paths,
}: Readonly<{ title: string; paths: readonly string[] }>): VNode | null =>
  paths.length === 0 ? null : (
    <div>
      {title}
      <NoteLinks paths={paths} />
    </div>
  );

/** Links that run on in a line. */
export const NoteLinks = ({ paths }: Readonly<{ paths: readonly string[] }>): VNode => (
  <div class="razor-note-links">
    <Paged items={paths} first={8}>
      {(path) => (
        <li key={path}>
          <NoteLink path={path} />
        </li>
      )}
    </Paged>
  </div>
);
