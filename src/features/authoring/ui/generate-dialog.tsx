import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { NoteStanding } from "../../../core/engine/note-status";
import { editorWords } from "../../../i18n/editor-words";
import { noteNameOf } from "../../../core/notes/names";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { GuidanceField } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";

/** Writes a stub's body, or the sections that another note lacks. */
export function openGenerate({ shell, words }: Workbench, standing: NoteStanding): void {
  const { generate, complete } = editorWords(words);
  shell.openDialog({
    title: (standing.missing.length > 0 ? complete : generate).title(noteNameOf(standing.path)),
    content: (close) => <GenerateForm standing={standing} close={close} />,
  });
}

function GenerateForm({
  standing: { path, node, missing },
  close,
}: Readonly<{ standing: NoteStanding; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const { generate, complete } = editorWords(words);
  const guidance = useSignal("");
  const isPartial = node !== null && missing.length > 0;
  return (
    <JobForm
      plan={() => razor.editing.generate(path, guidance.value)}
      inputs={[guidance.value]}
      confirm={isPartial ? complete.confirm(missing.length) : generate.confirm}
      close={close}
    >
      <p>{isPartial ? complete.intro : generate.intro}</p>
      {isPartial && (
        <div class="razor-form-chips">
          {missing.map((key) => (
            <span key={key} class="razor-chip">
              {words.field(node.nodeType, key)}
            </span>
          ))}
        </div>
      )}
      <GuidanceField guidance={guidance} />
    </JobForm>
  );
}
