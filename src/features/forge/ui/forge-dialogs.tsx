import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { attempt } from "../../../workbench/attempt";
import { IconButton } from "../../../workbench/controls";
import { Field } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { draftSchema } from "../contract";
import { Forge, MOST_SAMPLES } from "../forge";
import { forgeWords, workflowName } from "../words";
import { WorkflowPicture } from "./workflow-picture";

export function openForge({ shell, words }: Workbench): void {
  shell.openDialog({
    title: forgeWords(words).actions.forge.title,
    content: (close) => <ForgeForm close={close} />,
  });
}

function ForgeForm({ close }: Readonly<{ close: () => void }>): VNode {
  const workbench = useWorkbench();
  const { razor, shell, words } = workbench;
  const { ui: say } = forgeWords(words);
  const typed = useSignal("");
  const samples = useSignal([shell.activeNote() ?? []].flat());
  const isComplete = typed.value.trim() !== "";
  const { tokens, iterations } = razor.settings.current.forge;
  const addSample = async (): Promise<void> => {
    samples.value = [...new Set([...samples.value, (await shell.pickNote()) ?? []].flat())];
  };
  return (
    <JobForm
      plan={() =>
        razor.get(Forge).design(isComplete ? typed.value : say.example, { samples: samples.value })
      }
      inputs={[typed.value, samples.value]}
      isComplete={isComplete}
      confirm={say.start}
      onStarted={() => shell.revealSidebar("forge")}
      close={close}
    >
      <Field name={say.job}>
        <textarea
          rows={4}
          data-autofocus
          placeholder={say.example}
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
      </Field>
      <div class="razor-field">
        <span class="razor-field-name">{say.samples}</span>
        <div class="razor-form-chips">
          {samples.value.map((path) => (
            <span key={path} class="razor-chip">
              {noteNameOf(path)}
              <IconButton
                icon="x"
                label={say.removeSample(noteNameOf(path))}
                onPress={() => (samples.value = samples.value.filter((other) => other !== path))}
              />
            </span>
          ))}
          {samples.value.length < MOST_SAMPLES && (
            <button type="button" onClick={() => attempt(workbench, addSample)}>
              {say.addSample}
            </button>
          )}
        </div>
      </div>
      <div class="razor-muted">{say.limits(tokens, iterations)}</div>
    </JobForm>
  );
}

/** Reads the workflow's file afresh, so that an edit by hand is audited before it runs. */
export async function openRun(
  { razor, shell, words }: Workbench,
  id: string,
  paths: readonly string[],
  selection?: string,
): Promise<void> {
  const say = forgeWords(words);
  const saved = await razor.get(Forge).library.find(id);
  const { data: draft } = draftSchema.safeParse(saved.value);
  const name = noteNameOf(paths[0] ?? "");
  shell.openDialog({
    title: workflowName(saved, say),
    content: (close) => (
      <JobForm
        plan={() => razor.get(Forge).run(saved, paths, { selection })}
        inputs={[]}
        confirm={say.ui.run}
        close={close}
      >
        <div tabIndex={-1} data-autofocus>
          {selection ? say.ui.onSelection(name) : say.ui.on(paths.length, name)} {say.ui.reviewed}
        </div>
        {draft && <WorkflowPicture draft={draft} />}
      </JobForm>
    ),
  });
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
