import type { ComponentChildren, VNode } from "preact";
import { useSignal } from "@preact/signals";
import { Icon, ProblemCallout } from "../../../workbench/controls";
import { runToEnd } from "../../../workbench/free-job";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { Consistency } from "../consistency";
import { warnsOf, type ConsistencyReport } from "../report";
import { consistencyWords } from "../words";

/** Creates whichever of the map and principles notes is missing, and opens the principles. */
export async function openGuideNotes({ razor, shell }: Workbench): Promise<void> {
  await runToEnd(razor, razor.get(Consistency).scaffold());
  const { principles } = await razor.get(Consistency).guides();
  if (principles) shell.openNote(principles);
}

type RemedyProps = Readonly<{
  label: string;
  done: string;
  work: () => Promise<unknown>;
  children?: ComponentChildren;
}>;

/** A button that works once. It stays in place, so that the keyboard's focus does too. */
function Remedy({ label, done, work, children }: RemedyProps): VNode {
  const { problem, run } = useAction();
  const isDone = useSignal(false);
  const press = (): void => {
    if (!isDone.value) run(() => work().then(() => (isDone.value = true)));
  };
  return (
    <>
      {!isDone.value && children}
      <button type="button" aria-disabled={isDone.value} aria-live="polite" onClick={press}>
        {isDone.value && <Icon name="check" />}
        {isDone.value ? done : label}
      </button>
      <ProblemCallout problem={problem} />
    </>
  );
}

function AddToMap({ path }: Readonly<{ path: string }>): VNode {
  const { razor } = useWorkbench();
  const consistency = razor.get(Consistency);
  const { ui } = useWords(consistencyWords);
  const offered = useLoaded(() => consistency.summaryOf(path), [path]);
  const typed = useSignal<string | null>(null);
  const summary = typed.value ?? offered.value ?? "";
  const add = async (): Promise<unknown> =>
    runToEnd(razor, await consistency.addToMap(path, summary));
  return (
    <Remedy label={ui.addToMap} done={ui.added} work={add}>
      <input
        type="text"
        aria-label={ui.entrySummary}
        value={summary}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        // Enter here must not confirm the dialog around it.
        onKeyDown={(event) => event.key === "Enter" && event.stopPropagation()}
      />
    </Remedy>
  );
}

function GuideChoices(): VNode {
  const workbench = useWorkbench();
  const { ui, actions } = useWords(consistencyWords);
  const silence = (): Promise<void> => workbench.razor.get(Consistency).silence();
  return (
    <>
      <Remedy
        label={actions.scaffold.title}
        done={ui.scaffolded}
        work={() => openGuideNotes(workbench)}
      />
      <Remedy label={ui.silence} done={ui.silenced} work={silence} />
    </>
  );
}

type OfReport = Readonly<{ report: ConsistencyReport }>;

/** The actions of a report that take one click. */
export function Remedies({ report }: OfReport): VNode | null {
  if (!warnsOf(report, "not-listed", "no-map", "no-principles")) return null;
  return (
    <div class="razor-flow razor-remedies">
      {warnsOf(report, "not-listed") && <AddToMap path={report.path} />}
      {warnsOf(report, "no-map", "no-principles") && <GuideChoices />}
    </div>
  );
}

/** Shown with one review only. The folded report keeps the same choices. */
export function MapQuestion({ report }: OfReport): VNode | null {
  const consistency = useWorkbench().razor.get(Consistency);
  const { ui } = useWords(consistencyWords);
  if (!useLoaded(() => consistency.takeMapQuestion(report), []).value) return null;
  return (
    <div class="razor-flow razor-remedies razor-map-question">
      <span class="razor-muted">{ui.mapQuestion}</span>
      <GuideChoices />
    </div>
  );
}
