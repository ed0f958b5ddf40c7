import type { ComponentProps, VNode } from "preact";
import { useSignal } from "@preact/signals";
import { bodyOf } from "../../../core/notes/frontmatter";
import { noteNameOf } from "../../../core/notes/names";
import { ProblemError } from "../../../core/ports/problem";
import { ProblemCallout } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { Field } from "../../../workbench/dialogs/fields";
import type { Views } from "../../../workbench/feature";
import { startFree } from "../../../workbench/free-job";
import { useAction, useLoaded } from "../../../workbench/hooks";
import { editorWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { authoringWords } from "../words";

type GivenTextProps = ComponentProps<Views["givenText"]>;

/** Leaves a dialog that would ask a model, for one that takes the text from the user. */
export function GivenTextLink({ close, ...props }: GivenTextProps): VNode {
  const { shell, words } = useWorkbench();
  const text = authoringWords(words).givenText;
  const open = (): void => {
    close();
    shell.openDialog({
      title: text.title(noteNameOf(props.path)),
      wide: true,
      content: (closeOwn) => <GivenTextForm {...props} close={closeOwn} />,
    });
  };
  return (
    <button type="button" class="razor-link" onClick={open}>
      {text.offer}
    </button>
  );
}

function GivenTextForm({ path, plan, close }: GivenTextProps): VNode {
  const { razor, words } = useWorkbench();
  const text = authoringWords(words).givenText;
  const present = useLoaded(async () => bodyOf(await razor.catalog.textAt(path)), [path]);
  const typed = useSignal<string | null>(null);
  const body = typed.value ?? present.value ?? "";
  const { busy, problem, run } = useAction();

  const start = (): void =>
    run(async () => {
      const [task] = await razor.log.settle(await startFree(razor, await plan(body)));
      // The dialog holds the only copy of the text that the user can see, so it stays after a failure.
      if (task?.status === "Failed" && task.reason) throw new ProblemError(task.reason);
      close();
    });
  const footer = (
    <>
      <ProblemCallout problem={problem ?? present.problem} />
      <div class="razor-form-buttons">
        <span class="razor-muted razor-grow">{text.promise}</span>
        <button type="button" onClick={close}>
          {editorWords(words).form.cancel}
        </button>
        <button type="button" class="mod-cta" disabled={busy || body.trim() === ""} onClick={start}>
          {text.confirm}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      <Field name={text.body}>
        <textarea
          rows={18}
          data-autofocus
          value={body}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
      </Field>
    </DialogForm>
  );
}
