import type { VNode } from "preact";
import { useSignal, type Signal } from "@preact/signals";
import { scopeOfPicked, type Picked, type PickedScope } from "../../../core/engine/picked";
import { noteNameOf } from "../../../core/notes/names";
import type { NodeType } from "../../../core/notes/node-types";
import { Callout, ProblemCallout, StateChip, TypeChip } from "../../../workbench/controls";
import { moveAmongCheckboxes, toggled } from "../../../workbench/dialogs/checklist";
import { Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded } from "../../../workbench/hooks";
import { Paged } from "../../../workbench/paged";
import { TypeSelect } from "../../../workbench/type-select";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { adoptionJob } from "../adoption-task";
import { Editing, type AdoptionPlan } from "../editing";
import { authoringWords } from "../words";

const NOTES_SHOWN = 100;
const OTHERS_SHOWN = 8;

export async function openAdopt(
  { razor, shell, words }: Workbench,
  picked: Partial<Picked>,
): Promise<void> {
  const scope = await scopeOfPicked(razor, picked);
  shell.openDialog({
    title: authoringWords(words).adopt.title,
    content: (close) => <AdoptForm scope={scope} named={picked.notes} close={close} />,
  });
}

function AdoptForm({
  scope: { paths, leftOut },
  named,
  close,
}: Readonly<{ scope: PickedScope; named?: readonly string[]; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const text = authoringWords(words).adopt;
  const chosen = useSignal<NodeType | null>(null);
  const type = chosen.value;
  const { value: plan, problem } = useLoaded(
    async () => ({ type, ...(await razor.get(Editing).planAdoption(paths, type, named)) }),
    [type],
  );
  const unwanted = useSignal<ReadonlySet<string>>(new Set());
  const wanted = plan?.notes.filter(({ path }) => !unwanted.value.has(path)) ?? [];
  const count = wanted.length;
  return (
    <JobForm
      plan={() => adoptionJob(wanted)}
      inputs={[plan, unwanted.value]}
      // The plan for the type before could send notes that this one does not.
      isComplete={count > 0 && plan?.type === type}
      confirm={text.confirm(count)}
      close={close}
    >
      <p>{text.intro}</p>
      <Field name={text.type}>
        <TypeSelect
          class="dropdown"
          data-autofocus
          value={type}
          none={text.byModel}
          onChoose={(other) => (chosen.value = other)}
        />
      </Field>
      <ProblemCallout problem={problem} />
      {plan && <PlannedNotes plan={plan} unwanted={unwanted} />}
      {leftOut.length > 0 && (
        <Callout tone="info">
          {text.leftOut(leftOut.length)}
          <Paged items={leftOut} first={OTHERS_SHOWN} class="razor-stack">
            {({ path, reason }) => (
              <li key={path}>
                {path} · {text.reasons[reason]}
              </li>
            )}
          </Paged>
        </Callout>
      )}
    </JobForm>
  );
}

type PlannedProps = Readonly<{ plan: AdoptionPlan; unwanted: Signal<ReadonlySet<string>> }>;

function PlannedNotes({ plan, unwanted }: PlannedProps): VNode {
  const { words } = useWorkbench();
  const text = authoringWords(words).adopt;
  const { notes, adopted, skipped } = plan;
  const unticked = unwanted.value;
  return (
    <>
      {notes.length === 0 ? (
        <Callout tone="info">{text.nothing}</Callout>
      ) : (
        <div onKeyDown={moveAmongCheckboxes}>
          <Paged items={notes} first={NOTES_SHOWN} class="razor-box">
            {({ path, nodeType, nodeState }) => (
              <li key={path}>
                <label class="razor-row razor-paged-row">
                  <input
                    type="checkbox"
                    checked={!unticked.has(path)}
                    onChange={() => (unwanted.value = toggled(unwanted.value, path))}
                  />
                  <span class="razor-grow" title={path}>
                    {noteNameOf(path)}
                  </span>
                  {nodeType ? (
                    <TypeChip type={nodeType} />
                  ) : (
                    <span class="razor-muted">{text.modelChooses}</span>
                  )}
                  <StateChip state={nodeState} />
                </label>
              </li>
            )}
          </Paged>
        </div>
      )}
      {adopted.length > 0 && <p>{text.already(adopted.length)}</p>}
      {skipped.length > 0 && (
        <Callout tone="warning">
          {text.skipped(skipped.length)}
          <Paged items={skipped} first={OTHERS_SHOWN} class="razor-stack">
            {(reason) => <li>{words.problem(reason)}</li>}
          </Paged>
        </Callout>
      )}
    </>
  );
}
