import type { VNode } from "preact";
import type { JobPreview } from "../core/engine/jobs";
import { languageName } from "../core/ports/language-tag";
import { ContextQuestion, FoundNotes } from "./found-notes";
import { Callout, Icon, NoteLink } from "./controls";
import { useLoaded } from "./hooks";
import type { Offer } from "./offer";
import { Paged } from "./paged";
import { FixableProblem } from "./sidebar/problem-fix";
import { sidebarWords, useWords } from "./words";
import { useWorkbench } from "./workbench";

/** What accepting would cost and send, or why it cannot be accepted. */
export function OfferSummary({ offer }: Readonly<{ offer: Offer }>): VNode {
  const { summary } = useWords(sidebarWords);
  const { problem, isAwaited, hasChanged } = offer;
  // A list that the user is ticking stays open and in place.
  const preview = offer.preview ?? (offer.context ? offer.lastPreview : null);
  return (
    <>
      <FixableProblem problem={problem} />
      {hasChanged && <Callout tone="info">{summary.changed}</Callout>}
      {preview && <JobSummary preview={preview} offer={offer} />}
      {isAwaited && <div class="razor-job-line">{summary.estimating}</div>}
      {preview?.context?.mode === "ask" && <ContextQuestion />}
    </>
  );
}

/** Stands in the place of that summary until a model is chosen. */
export function NeedsModel({ why }: Readonly<{ why: string }>): VNode {
  const { shell } = useWorkbench();
  return (
    <Callout tone="info">
      {why}
      <div class="razor-fixes">
        <button type="button" class="mod-cta" onClick={() => shell.openGuide()}>
          {useWords(sidebarWords).summary.setUp}
        </button>
      </div>
    </Callout>
  );
}

/** The summary of a task in the queue. */
export function TaskSummary({ taskId }: Readonly<{ taskId: string }>): VNode {
  const { razor } = useWorkbench();
  const { value, problem } = useLoaded(
    () => razor.jobs.previewTask(taskId),
    [taskId],
    ["settings"],
  );
  return value ? <JobSummary preview={value} open /> : <FixableProblem problem={problem} />;
}

/** With an `offer`, the notes that the job finds by itself can be unticked. */
type SummaryProps = Readonly<{ preview: JobPreview; offer?: Offer; open?: boolean }>;

/** Where a job would go and its cost, opening to the notes that it would send. */
function JobSummary({ preview, offer, open }: SummaryProps): VNode {
  const { summary } = useWords(sidebarWords);
  const { budget, alsoChecked, alsoEmbedded, writtenIn, savesHeadings, skipsLocked, language } =
    useWorkbench().words;
  const { destinations, sentInFull, sentInPart, sentByName, context, check, cost, shortOf } =
    preview;
  if (destinations.length === 0) {
    return (
      <div class="razor-job-line">
        <Icon name="shield-check" />
        {summary.noModel}
      </div>
    );
  }
  const notes = sentInFull.length + sentInPart.length + sentByName.length;
  const facts = [
    ...destinations.map((to) => summary.goesTo(to.modelName, to.isLocal ? null : to.host)),
    ...(notes > 0 ? [summary.notes(notes)] : []),
    ...(check ? [summary.extraCall] : []),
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
        <div class="razor-muted razor-job-notes">
          {check && <div>{alsoChecked(check.destination.modelName)}</div>}
          {preview.embedder && <div>{alsoEmbedded(preview.embedder.modelName)}</div>}
          {preview.headingsNotes?.map((path) => (
            <div key={path}>{savesHeadings(path)}</div>
          ))}
          <div>{budget.basis(cost)}</div>
          {cost.isUnbounded && <div>{budget.unbounded}</div>}
          {notes === 0 && !context?.atMost && summary.noNotes}
          <SentNotes title={summary.inFull} paths={sentInFull} />
          {offer && context ? (
            <FoundNotes preview={preview} offer={offer} />
          ) : (
            <>
              <SentNotes title={summary.inPart} paths={sentInPart} />
              <SentNotes title={summary.byName} paths={sentByName} />
            </>
          )}
        </div>
      </details>
      {preview.languages?.map(({ tag, isOpen }) => (
        <div key={`${tag} ${isOpen}`} class="razor-job-line">
          <Icon name="languages" />
          {writtenIn(languageName(tag, language), isOpen)}
        </div>
      ))}
      {preview.locked && (
        <Callout tone="info">
          <SentNotes title={skipsLocked} paths={preview.locked.map(({ path }) => path)} />
        </Callout>
      )}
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
  <Paged items={paths} first={8} class="razor-note-links">
    {(path) => (
      <li key={path}>
        <NoteLink path={path} />
      </li>
    )}
  </Paged>
);
