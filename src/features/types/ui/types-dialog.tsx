import type { VNode } from "preact";
import { useSignal } from "@preact/signals";
import { Callout, ProblemCallout } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { runToEnd } from "../../../workbench/free-job";
import { useAction } from "../../../workbench/hooks";
import { useTypes } from "../../../workbench/type-select";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { additionJob, idFor } from "../add-task";
import { listTypes, shippedToAdd, type ListedType } from "../listing";
import { nameFor } from "../type-texts";
import { typeWords } from "../words";
import { openConfirm } from "./confirm-dialog";

export function openTypes({ shell, words }: Workbench): void {
  shell.openDialog({
    title: typeWords(words).title,
    content: (close) => <TypesForm close={close} />,
  });
}

function TypesForm({ close }: Readonly<{ close: () => void }>): VNode {
  const { razor, shell, words } = useWorkbench();
  const say = typeWords(words).dialog;
  const types = useTypes();
  const name = useSignal("");
  const { busy, problem, run } = useAction();
  const add = async (typed: string): Promise<unknown> =>
    runToEnd(razor, await additionJob(razor, typed));
  const open = (path?: string): void => {
    if (path === undefined) return;
    close();
    shell.openNote(path);
  };
  const edit = (typed: string): void =>
    run(async () => {
      await add(typed);
      const id = await idFor(razor, typed);
      open(razor.types.current.entryOf(id)?.note.path);
    });
  const listed = listTypes(types, words.language);
  const rowOf = (type: ListedType): VNode => (
    <TypeRow
      key={type.path ?? type.name}
      type={type}
      onEdit={() => (type.path ? open(type.path) : edit(type.name))}
    />
  );
  const isNamed = name.value.trim() !== "";
  const footer = (
    <>
      <ProblemCallout problem={problem} />
      <div class="razor-row">
        <input
          type="text"
          class="razor-grow"
          aria-label={say.name}
          placeholder={say.name}
          value={name.value}
          onInput={(event) => (name.value = event.currentTarget.value)}
        />
        <button
          type="button"
          class="mod-cta"
          disabled={busy || !isNamed}
          onClick={() => edit(name.value)}
        >
          {say.create}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer} onEnter={isNamed ? () => edit(name.value) : undefined}>
      <p>{say.intro}</p>
      <ul class="razor-items razor-types">
        {listed.filter(({ isBuiltIn }) => !isBuiltIn).map(rowOf)}
        {shippedToAdd(types).map((id) => (
          <li key={id} class="razor-item">
            <div class="razor-grow">
              <strong>{nameFor(id, words.language)}</strong>
              <div class="razor-muted">{say.shipped[id]}</div>
            </div>
            <button
              type="button"
              aria-label={`${say.add}: ${nameFor(id, words.language)}`}
              disabled={busy}
              onClick={() => run(() => add(id))}
            >
              {say.add}
            </button>
          </li>
        ))}
        {listed.filter(({ isBuiltIn }) => isBuiltIn).map(rowOf)}
      </ul>
    </DialogForm>
  );
}

function TypeRow({ type, onEdit }: Readonly<{ type: ListedType; onEdit: () => void }>): VNode {
  const workbench = useWorkbench();
  const { words } = workbench;
  const { builtIn, dialog: say } = typeWords(words);
  const { path, sections, isConfirmed, fault } = type;
  const name = words.nodeType(type.name);
  const waits = !isConfirmed && !fault;
  const label = waits ? say.review : path ? say.edit : say.customize;
  return (
    <li class="razor-item">
      <div class="razor-grow">
        <strong>{name}</strong>{" "}
        <span class="razor-muted">{waits ? say.waits : (path ?? builtIn)}</span>
        {fault ? (
          <Callout tone="warning">{words.problem(fault)}</Callout>
        ) : (
          <div class="razor-muted">{sections.join(" · ")}</div>
        )}
      </div>
      <button
        type="button"
        aria-label={`${label}: ${name}`}
        onClick={waits ? () => openConfirm(workbench, type.name) : onEdit}
      >
        {label}
      </button>
    </li>
  );
}
