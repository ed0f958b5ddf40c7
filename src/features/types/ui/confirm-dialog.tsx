import type { VNode } from "preact";
import { isBuiltIn, type NodeType } from "../../../core/notes/node-types";
import type { TypeEntry } from "../../../core/notes/types/registry";
import { ProblemCallout } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { useAction } from "../../../workbench/hooks";
import { sidebarWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { typeWords } from "../words";

/** Shows a type note as it is saved, since a reading view hides some of what would instruct the model. */
export function openConfirm({ razor, shell, words }: Workbench, id: NodeType): void {
  const entry = razor.types.current.unconfirmed.find((one) => one.id === id);
  if (!entry) return;
  shell.openDialog({
    title: typeWords(words).confirm.title(id),
    content: (close) => <ConfirmForm entry={entry} close={close} />,
  });
}

function ConfirmForm({ entry, close }: Readonly<{ entry: TypeEntry; close: () => void }>): VNode {
  const { razor, words } = useWorkbench();
  const say = typeWords(words).confirm;
  const { busy, problem, run } = useAction();
  const { id, note } = entry;
  const footer = (
    <>
      <ProblemCallout problem={problem} />
      <div class="razor-form-buttons">
        <button type="button" data-autofocus onClick={close}>
          {sidebarWords(words).cancel}
        </button>
        <button
          type="button"
          class="mod-cta"
          disabled={busy}
          onClick={() => run(() => razor.types.confirm(entry).then(close))}
        >
          {say.use}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      <p>
        {say.intro(note.path)} {isBuiltIn(id) && say.replaces(words.nodeType(id))}
      </p>
      <pre class="razor-box razor-selectable razor-type-text">{note.text}</pre>
    </DialogForm>
  );
}
