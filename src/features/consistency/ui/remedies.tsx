import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { warnsOf, type ConsistencyReport } from "../report";
import { Icon, ProblemCallout } from "../../../workbench/controls";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { finish, openGuideNotes } from "./guide-notes";
import { useConsistencyWords } from "./messages";

type RemedyProps = Readonly<{
  label: string;
  done: string;
  work: () => Promise<void>;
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
  const workbench = useWorkbench();
  const { consistency } = workbench.razor;
  const { ui } = useConsistencyWords();
  const offered = useLoaded(() => consistency.summaryOf(path), [path]);
  const typed = useSignal<string | null>(null);
  const summary = typed.value ?? offered.value ?? "";
  const add = async (): Promise<void> =>
    finish(workbench, await consistency.addToMap(path, summary));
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

/** The actions of a report that take one click. */
export function Remedies({ report }: Readonly<{ report: ConsistencyReport }>): VNode | null {
  const workbench = useWorkbench();
  const { ui } = useConsistencyWords();
  const silence = (): Promise<void> =>
    workbench.razor.settings.update((settings) => ({
      ...settings,
      consistency: { ...settings.consistency, warnWhenUnset: false },
    }));
  if (!warnsOf(report, "not-listed", "no-map", "no-principles")) return null;
  return (
    <div class="razor-remedies">
      {warnsOf(report, "not-listed") && <AddToMap path={report.path} />}
      {warnsOf(report, "no-map", "no-principles") && (
        <>
          <Remedy label={ui.scaffold} done={ui.scaffolded} work={() => openGuideNotes(workbench)} />
          <Remedy label={ui.silence} done={ui.silenced} work={silence} />
        </>
      )}
    </div>
  );
}
