import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { onProblem } from "../../../core/ports/problem";
import { Callout } from "../../../workbench/controls";
import { Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useLoaded, useSettled } from "../../../workbench/hooks";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { draftSchema } from "../contract";
import { Forge } from "../forge";
import { fitWarnings, forgeWords, workflowName } from "../words";
import type { SavedWorkflow } from "../workflow-library";
import { WorkflowPicture } from "./workflow-picture";

const GATHER_MS = 300;

/** Reads the workflow's file afresh, so that an edit by hand is audited before it runs. */
export async function openRun(
  { razor, shell, words }: Workbench,
  id: string,
  paths: readonly string[],
  selection?: string,
): Promise<void> {
  const saved = await razor.get(Forge).library.find(id);
  shell.openDialog({
    title: workflowName(saved, forgeWords(words)),
    content: (close) => <RunForm {...{ saved, paths, selection, close }} />,
  });
}

interface RunFormProps {
  readonly saved: SavedWorkflow;
  readonly paths: readonly string[];
  readonly selection?: string;
  readonly close: () => void;
}

function RunForm({ saved, paths, selection, close }: RunFormProps): VNode {
  const { razor, words } = useWorkbench();
  const say = forgeWords(words);
  const forge = razor.get(Forge);
  const { data: draft } = draftSchema.safeParse(saved.value);
  const name = noteNameOf(paths[0] ?? "");
  const own = draft?.budgets.tokens;
  // Even the workflow's own figure counts once it is given, since the steps are then sized anew within it.
  const typed = useSignal<string | null>(null);
  const given = Number(typed.value ?? own);
  const isComplete = Number.isSafeInteger(given) && given > 0;
  const options = { selection, tokens: isComplete && typed.value !== null ? given : undefined };
  // Whatever keeps it from running is told by the form.
  const { value: fit } = useLoaded(
    () => forge.fit(saved, paths, options).catch(onProblem(null)),
    [useSettled(options.tokens, GATHER_MS)],
    ["settings"],
    GATHER_MS,
  );
  const { overBudget, overContext } = fitWarnings(fit, say);
  return (
    <JobForm
      plan={() => forge.run(saved, paths, options)}
      inputs={[options.tokens]}
      isComplete={isComplete}
      confirm={say.ui.run}
      close={close}
    >
      <div tabIndex={-1} data-autofocus>
        {selection ? say.ui.onSelection(name) : say.ui.on(paths.length, name)} {say.ui.reviewed}
      </div>
      {saved.neverPassed && <Callout tone="warning">{say.neverPassed}</Callout>}
      {fit && overBudget && (
        <Callout tone="warning">
          {overBudget}{" "}
          <button type="button" class="razor-link" onClick={() => (typed.value = `${fit.enough}`)}>
            {say.ui.raise(fit.enough)}
          </button>
        </Callout>
      )}
      {overContext && <Callout tone="warning">{overContext}</Callout>}
      {own !== undefined && (
        <Field name={say.ui.budget}>
          <input
            type="number"
            min={1}
            value={typed.value ?? own}
            aria-invalid={!isComplete}
            onInput={(event) => (typed.value = event.currentTarget.value)}
          />
        </Field>
      )}
      {own !== undefined && !isComplete && <div class="razor-muted">{say.settings.expected}</div>}
      {draft && <WorkflowPicture draft={draft} />}
    </JobForm>
  );
}

/** Asks which workflow. Does nothing without a folder. */
export async function openRunOnFolder(workbench: Workbench, folder: string | null): Promise<void> {
  if (folder === null) return;
  const { razor, shell, words } = workbench;
  const say = forgeWords(words);
  const items = await razor.get(Forge).library.all();
  const saved = await shell.pick({
    prompt: say.ui.choose,
    items,
    textOf: (one) => workflowName(one, say),
  });
  if (saved) await openRun(workbench, saved.id, (await razor.catalog.index()).pathsIn(folder));
}
