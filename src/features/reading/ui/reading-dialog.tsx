import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { isStuck, type TaskRecord } from "../../../core/queue/task";
import { Callout, ProblemCallout } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { NeedsModel } from "../../../workbench/job-summary";
import { Paged } from "../../../workbench/paged";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { editorWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { gatherConcepts } from "../plan/concepts";
import type { OpenedInputs, OpenSource } from "../plan/open-source";
import { queuedParts, readingJob } from "../plan/reading-task";
import { readingWords } from "../words";
import { PlanForm } from "./plan-form";

type Progress = Readonly<{ done: number; total: number }>;

export interface ReadingDialogProps {
  readonly open: (
    signal: AbortSignal,
    onProgress: (now: Progress) => void,
  ) => Promise<OpenedInputs>;
  /** The user has paid for a reading of these sources, and asks for its plan. */
  readonly wasRead?: boolean;
  readonly close: () => void;
}

/** While one is open, it shows the plan by itself. */
export class OpenDialogs {
  count = 0;
}

function Working({ stage, done, total }: Progress & Readonly<{ stage: string }>): VNode {
  return (
    <div class="razor-row razor-muted" role="status">
      {stage}
      <progress
        class="razor-grow"
        aria-label={stage}
        {...(total > 1 && { value: done, max: total })}
      />
    </div>
  );
}

/** Leads from the sources to their cost, their reading and their plan. */
export function ReadingDialog({ open, wasRead, close }: ReadingDialogProps): VNode {
  const { razor, words } = useWorkbench();
  const { dialog: say } = readingWords(words);
  const progress = useSignal<Progress>({ done: 0, total: 0 });
  const closed = useMemo(() => new AbortController(), []);
  useEffect(() => {
    razor.get(OpenDialogs).count++;
    return () => {
      razor.get(OpenDialogs).count--;
      closed.abort();
    };
  }, []);
  const { value, problem } = useLoaded(
    () => open(closed.signal, (now) => (progress.value = now)),
    [],
  );

  if (problem) return <FixableProblem problem={problem} />;
  if (!value) return <Working stage={say.extracting} {...progress.value} />;
  const { sources, skipped } = value;
  const skips = skipped.length > 0 && (
    <Callout tone={sources.length > 0 ? "warning" : "error"}>
      {sources.length > 0 && say.skipped(skipped.length)}
      <Paged items={skipped} first={3}>
        {(one) => <li key={one.name}>{words.problem(one.problem)}</li>}
      </Paged>
    </Callout>
  );
  if (sources.length === 0) return <>{skips}</>;
  return <Reading {...{ sources, skips, wasRead, close }} />;
}

type ReadingProps = Omit<ReadingDialogProps, "open"> &
  Readonly<{ sources: readonly OpenSource[]; skips: VNode | false }>;

const QUEUE_PAUSE_MS = 200;

function Reading({ sources, skips, wasRead = false, close }: ReadingProps): VNode {
  const { razor, words } = useWorkbench();
  const { dialog: say } = readingWords(words);
  const isUnderWay = ({ status }: TaskRecord): boolean =>
    status === "Running" || status === "Waiting";
  const queued = useLoaded(() => queuedParts(razor, sources), [], ["queue"], QUEUE_PAUSE_MS).value;
  const left = queued?.filter(isUnderWay).length;
  const most = useRef(0);
  most.current = Math.max(most.current, left ?? 0);
  /** Counts the readings that were started here. */
  const starts = useSignal(0);
  const isIdle = left === 0;

  const { value: next, problem } = useLoaded(
    async () => {
      if (!isIdle || queuedParts(razor, sources).some(isUnderWay)) return null;
      const gathered = await gatherConcepts(razor, sources);
      // A comparison that the user switched off is not offered again.
      const isPaidFor = gathered.isWhole && (wasRead || starts.value + most.current > 0);
      const parts = isPaidFor ? 0 : (await readingJob(razor, sources)).requests.length;
      return { gathered, parts };
    },
    [isIdle, starts.value],
    ["settings"],
  );

  if (problem?.code === "no-provider") return <NeedsModel why={say.needsModel} />;
  if (problem) return <FixableProblem problem={problem} />;
  if (left)
    return <ReadingProgress done={most.current - left} total={most.current} close={close} />;
  if (!next) return <Working stage={say.planning} done={0} total={0} />;
  if (next.parts === 0) return <PlanForm gathered={next.gathered} skips={skips} close={close} />;

  const pagesOf = ({ passages }: OpenSource): number =>
    new Set([...passages.values()].flatMap(({ page }) => page ?? [])).size;
  return (
    <JobForm
      plan={() => readingJob(razor, sources)}
      inputs={[next]}
      confirm={next.gathered.isWhole ? say.compare : say.read}
      close={close}
      onStarted={() => starts.value++}
      staysOpen
    >
      <Paged items={sources} first={8} class="razor-box">
        {(source) => (
          <li key={source.ref.path} class="razor-paged-row">
            {source.title}
            <div class="razor-muted razor-clip">
              {say.facts(pagesOf(source), source.isSaved ? null : source.ref.path)}
            </div>
          </li>
        )}
      </Paged>
      {skips}
      <ProblemCallout problem={queued?.find(isStuck)?.reason ?? null} />
      <div class="razor-muted">{say.nothingWrittenYet}</div>
    </JobForm>
  );
}

function ReadingProgress({
  close,
  ...progress
}: Progress & Readonly<{ close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const { dialog: say } = readingWords(words);
  const footer = (
    <div class="razor-form-buttons">
      <button type="button" data-autofocus onClick={close}>
        {say.inBackground}
      </button>
    </div>
  );
  return (
    <DialogForm footer={footer}>
      <Working stage={say.reading(progress.done, progress.total)} {...progress} />
      {razor.queue.view().pause && (
        <Callout tone="info">{editorWords(words).notices.queuedWhilePaused}</Callout>
      )}
    </DialogForm>
  );
}
