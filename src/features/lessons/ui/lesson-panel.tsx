import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { attempt } from "../../../workbench/attempt";
import { askFirst } from "../../../workbench/confirmation";
import { Callout, NoteLink } from "../../../workbench/controls";
import { toggled } from "../../../workbench/dialogs/checklist";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { Empty, Section, Working } from "../../../workbench/sidebar/parts";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useQueueView } from "../../../workbench/sidebar/queue-monitor";
import { useWorkbench } from "../../../workbench/workbench";
import type { Candidate } from "../candidate";
import { Lessons } from "../lessons";
import { LESSON_PLAN } from "../plan-task";
import { assessmentOf, headlineOf, lessonWords } from "../words";
import { openDeposit, openRemember } from "./drafting";
import { openPlan } from "./plan-dialog";

const GATHER_MS = 200;

/** For the tab. */
export function usePendingLessons(): number | null {
  const lessons = useWorkbench().razor.get(Lessons);
  return useLoaded(() => lessons.pendingCount(), [], ["lessons"], GATHER_MS).value;
}

/** The lessons that fit the open note, and the inbox. */
export function LessonPanel(): VNode {
  const workbench = useWorkbench();
  const lessons = workbench.razor.get(Lessons);
  const { inbox: say, actions } = lessonWords(workbench.words);
  const { value: inbox, problem } = useLoaded(() => lessons.inbox(), [], ["lessons"], GATHER_MS);
  const remember = (
    <button type="button" class="razor-link razor-muted" onClick={() => openRemember(workbench)}>
      {actions.remember.title}
    </button>
  );
  return (
    <>
      <PlanProgress />
      <FittingLessons />
      <Section title={say.title} aside={remember}>
        <FixableProblem problem={problem} />
        {!inbox && !problem && <Working text={say.reading} />}
        {inbox?.pending.length === 0 && (
          <Empty icon="graduation-cap" title={say.empty} hint={say.emptyHint} />
        )}
        {!!inbox?.pending.length && <Pending candidates={inbox.pending} />}
      </Section>
      <Paged items={inbox?.malformed ?? []} first={3}>
        {(fault) => (
          <li key={`${fault.path} ${fault.line}`} class="razor-failure">
            <FixableProblem problem={fault} />
          </li>
        )}
      </Paged>
      <NarrowLessons />
      {!!inbox?.dropped.length && (
        <details class="razor-muted">
          <summary>{say.dropped(inbox.dropped.length)}</summary>
          <Paged items={inbox.dropped}>
            {(one) => (
              <li key={one.id} class="razor-lesson">
                <CandidateText candidate={one} />
              </li>
            )}
          </Paged>
        </details>
      )}
    </>
  );
}

/** A draft that is under way, or has failed, hides none that waits. */
function PlanProgress(): VNode {
  const workbench = useWorkbench();
  const { plan: say } = lessonWords(workbench.words);
  const { value: plan } = useLoaded(
    () => workbench.razor.get(Lessons).waitingPlan(),
    [],
    ["lessons"],
  );
  const drafting = useQueueView().tasks.filter(({ taskType }) => taskType === LESSON_PLAN);
  return (
    <>
      {plan && (
        <Callout tone="info">
          {say.waiting}
          <div class="razor-fixes">
            <button
              type="button"
              class="mod-cta"
              onClick={() => attempt(workbench, () => openPlan(workbench))}
            >
              {say.open}
            </button>
          </div>
        </Callout>
      )}
      {drafting.some(({ reason }) => !reason) && <Working text={say.drafting} atOnce />}
      <FixableProblem problem={drafting.findLast(({ reason }) => reason)?.reason ?? null} />
    </>
  );
}

function NarrowLessons(): VNode | null {
  const workbench = useWorkbench();
  const lessons = workbench.razor.get(Lessons);
  const { inbox, actions } = lessonWords(workbench.words);
  const { value: narrow } = useLoaded(() => lessons.narrow(), [], ["notes", "settings"], GATHER_MS);
  if (!narrow?.length) return null;
  const { title } = actions["widen-lessons"];
  const widen = (): void =>
    attempt(workbench, async () =>
      askFirst(workbench, { title, job: await lessons.widen(), yes: title }),
    );
  return (
    <div class="razor-muted">
      {inbox.narrow(narrow.length)}{" "}
      <button type="button" class="razor-link" onClick={widen}>
        {title}
      </button>
    </div>
  );
}

function FittingLessons(): VNode | null {
  const { razor, words } = useWorkbench();
  const path = useActiveNote();
  const { value: lessons } = useLoaded(
    () => (path === null ? [] : razor.get(Lessons).forNote(path)),
    [path],
    ["notes", "settings"],
    GATHER_MS,
  );
  if (path === null || !lessons?.length) return null;
  return (
    <Section title={lessonWords(words).inbox.forNote(noteNameOf(path))}>
      <Paged items={lessons} first={5}>
        {(lesson) => (
          <li key={lesson.path} class="razor-lesson">
            <div>
              <NoteLink path={lesson.path} />
              <div class="razor-muted">{lesson.fix}</div>
            </div>
          </li>
        )}
      </Paged>
    </Section>
  );
}

function Pending({ candidates }: Readonly<{ candidates: readonly Candidate[] }>): VNode {
  const workbench = useWorkbench();
  const lessons = workbench.razor.get(Lessons);
  const { inbox: say } = lessonWords(workbench.words);
  const ticked = useSignal<ReadonlySet<string>>(new Set());
  const chosen = candidates.filter(({ id }) => ticked.value.has(id));
  const isAll = chosen.length === candidates.length;
  const toggleAll = (): void =>
    void (ticked.value = new Set(isAll ? [] : candidates.map(({ id }) => id)));
  const review = lessons.review(candidates);
  const assess = (): void =>
    askFirst(workbench, { title: say.assess, job: review, yes: say.assess });
  const ignore = (): void =>
    askFirst(workbench, {
      title: say.ignore,
      body: say.ignoreEffect(chosen.length),
      yes: say.ignore,
      work: () => lessons.ignore(chosen),
    });
  return (
    <div class="razor-stack">
      <Paged items={candidates}>
        {(one) => (
          <li key={one.id} class="razor-lesson">
            <input
              type="checkbox"
              aria-label={say.select(headlineOf(one))}
              checked={chosen.includes(one)}
              onChange={() => (ticked.value = toggled(ticked.value, one.id))}
            />
            <CandidateText candidate={one} />
          </li>
        )}
      </Paged>
      <label class="razor-row razor-muted">
        <input type="checkbox" checked={isAll} onChange={toggleAll} />
        {say.selectAll}
      </label>
      <div class="razor-fixes">
        <button
          type="button"
          class="mod-cta"
          disabled={chosen.length === 0}
          onClick={() => openDeposit(workbench, chosen)}
        >
          {say.deposit(chosen.length)}
        </button>
        <button type="button" disabled={chosen.length === 0} onClick={ignore}>
          {say.ignore}
        </button>
        {review.requests.length > 0 && (
          <button type="button" onClick={assess}>
            {say.assess}
          </button>
        )}
      </div>
    </div>
  );
}

function CandidateText({ candidate }: Readonly<{ candidate: Candidate }>): VNode {
  const { words: all } = useWorkbench();
  const words = lessonWords(all);
  const { stage, at, signal, context } = candidate;
  const [recommendation, reasons] = assessmentOf(candidate, words);
  const [path] = context.paths;
  return (
    <div class="razor-grow">
      <div>{headlineOf(candidate)}</div>
      <div class="razor-muted">
        {words.stages[stage]} ·{" "}
        {new Date(at).toLocaleDateString(all.language, { dateStyle: "medium" })}
        {path && (
          <>
            {" "}
            · <NoteLink path={path} />
          </>
        )}
      </div>
      {signal && <blockquote>{signal}</blockquote>}
      <div class="razor-recommendation" dir="auto">
        {recommendation}
      </div>
      <div class="razor-muted">{reasons}</div>
    </div>
  );
}
