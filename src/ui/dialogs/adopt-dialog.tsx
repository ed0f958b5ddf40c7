import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { AdoptionPlan } from "../../authoring/editing";
import { editorWords } from "../../i18n/editor-words";
import { noteNameOf } from "../../notes/names";
import { NODE_TYPES, type NodeType } from "../../notes/node-types";
import { Callout, ProblemCallout, StateChip, TypeChip } from "../controls";
import { useLoaded } from "../hooks";
import { useWorkbench, type Workbench } from "../workbench";
import { Field } from "./fields";
import { JobForm } from "./job-form";
import { Paged } from "./paged";

const NOTES_SHOWN = 8;

export function openAdopt({ shell, words }: Workbench, paths: readonly string[]): void {
  shell.openDialog({
    title: editorWords(words).adopt.title,
    content: (close) => <AdoptForm paths={paths} close={close} />,
  });
}

function AdoptForm({
  paths,
  close,
}: Readonly<{ paths: readonly string[]; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const text = editorWords(words).adopt;
  const chosen = useSignal<NodeType | null>(null);
  const type = chosen.value;
  const { value: plan, problem } = useLoaded(
    async () => ({ type, ...(await razor.editing.planAdoption(paths, type)) }),
    [type],
  );
  const count = plan?.notes.length ?? 0;
  return (
    <JobForm
      plan={() => plan?.job ?? { requests: [] }}
      inputs={[plan]}
      // The plan for the type before could send notes that this one does not.
      isComplete={count > 0 && plan?.type === type}
      confirm={text.confirm(count)}
      close={close}
    >
      <p>{text.intro}</p>
      <Field name={text.type}>
        <select
          class="dropdown"
          data-autofocus
          value={type ?? ""}
          onChange={({ currentTarget }) =>
            (chosen.value = NODE_TYPES.find((other) => other === currentTarget.value) ?? null)
          }
        >
          <option value="">{text.byModel}</option>
          {NODE_TYPES.map((other) => (
            <option value={other}>{words.nodeType(other)}</option>
          ))}
        </select>
      </Field>
      <ProblemCallout problem={problem} />
      {plan && <PlannedNotes plan={plan} />}
    </JobForm>
  );
}

function PlannedNotes({ plan }: Readonly<{ plan: AdoptionPlan }>): VNode {
  const { words } = useWorkbench();
  const text = editorWords(words).adopt;
  const { notes, adopted, skipped } = plan;
  return (
    <>
      {notes.length === 0 ? (
        <Callout tone="info">{text.nothing}</Callout>
      ) : (
        <Paged items={notes} first={NOTES_SHOWN} class="is-boxed">
          {({ path, nodeType, nodeState }) => (
            <li key={path} class="razor-paged-row">
              <span class="razor-grow" title={path}>
                {noteNameOf(path)}
              </span>
              {nodeType ? (
                <TypeChip type={nodeType} />
              ) : (
                <span class="razor-muted">{text.modelChooses}</span>
              )}
              <StateChip state={nodeState} />
            </li>
          )}
        </Paged>
      )}
      {adopted.length > 0 && <p>{text.already(adopted.length)}</p>}
      {skipped.length > 0 && (
        <Callout tone="warning">
          {text.skipped(skipped.length)}
          <Paged items={skipped} first={NOTES_SHOWN} class="razor-losses">
            {(reason) => <li>{words.problem(reason)}</li>}
          </Paged>
        </Callout>
      )}
    </>
  );
}
