import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import type { NoteStatus } from "../../../core/engine/note-status";
import { noteNameOf } from "../../../core/notes/names";
import { heldBodyTask } from "../../../core/queue/task";
import type { NoteTarget } from "../../../workbench/command-table";
import { GuidanceField } from "../../../workbench/dialogs/fields";
import { JobForm } from "../../../workbench/dialogs/job-form";
import { openHeldTask } from "../../../workbench/review/open-held-task";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { Editing } from "../editing";
import { authoringWords } from "../words";
import { LanguageField } from "./language-select";

/** Writes a stub's body, or the sections that another note lacks. A body that is held is shown instead. */
export function openGenerate(workbench: Workbench, { status }: NoteTarget): void {
  const held = heldBodyTask(status.tasks, status.node?.nodeId);
  if (held) {
    openHeldTask(workbench, held);
    return;
  }
  const { shell, words } = workbench;
  const { generate, complete } = authoringWords(words);
  shell.openDialog({
    title: (status.missing.length > 0 ? complete : generate).title(noteNameOf(status.path)),
    content: (close) => <GenerateForm status={status} close={close} />,
  });
}

function GenerateForm({
  status: { path, node, missing },
  close,
}: Readonly<{ status: NoteStatus; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const { generate, complete } = authoringWords(words);
  const guidance = useSignal("");
  const language = useSignal<string | undefined>(undefined);
  const isPartial = node !== null && missing.length > 0;
  return (
    <JobForm
      plan={() => razor.get(Editing).generate(path, guidance.value, language.value)}
      inputs={[guidance.value, language.value]}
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
      <LanguageField language={language} />
    </JobForm>
  );
}
