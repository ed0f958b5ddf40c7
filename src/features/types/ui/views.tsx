import type { VNode } from "preact";
import { fieldsOf } from "../../../core/notes/types/definition";
import type { TypeEntry } from "../../../core/notes/types/registry";
import { Icon } from "../../../workbench/controls";
import type { Fix, Views } from "../../../workbench/feature";
import { useTypes } from "../../../workbench/type-select";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { typeWords } from "../words";
import { openConfirm } from "./confirm-dialog";
import { openTypes } from "./types-dialog";

const review = (workbench: Workbench, { id }: Pick<TypeEntry, "id">): Fix => ({
  label: typeWords(workbench.words).dialog.review,
  run: () => openConfirm(workbench, id),
});

/** Above a type note, what its text amounts to, as the user types. */
function TypeNoteFacts({ path }: Readonly<{ path: string }>): VNode | null {
  const workbench = useWorkbench();
  const { words } = workbench;
  const say = typeWords(words);
  const entry = useTypes().entries.find(({ note }) => note.path === path);
  if (!entry) return null;
  const { type, fault, isConfirmed } = entry;
  return (
    <>
      <span class="razor-chip" data-tone={fault ? "warning" : undefined}>
        <Icon name={fault ? "alert-triangle" : "shapes"} />
        {say.badge.typeNote}
      </span>
      <span class="razor-muted">
        {fault
          ? words.problem(fault)
          : type && say.badge.defines(type.name[words.language], fieldsOf(type).length)}
      </span>
      {!fault && !type?.meaning.en && <span class="razor-muted">{say.needsOpening}</span>}
      {!fault && !isConfirmed && (
        <button type="button" class="razor-link" onClick={review(workbench, entry).run}>
          {say.badge.toUse}
        </button>
      )}
    </>
  );
}

export const views: Partial<Views> = {
  badge: ({ isTypeNote, path }) => (isTypeNote ? <TypeNoteFacts path={path} /> : null),
  concerns: (workbench) => [
    {
      title: typeWords(workbench.words).unconfirmed,
      items: workbench.razor.types.current.unconfirmed.map((entry) => ({
        path: entry.note.path,
        fix: review(workbench, entry),
      })),
    },
  ],
  fixFor(workbench, problem) {
    if (problem.code === "type-unconfirmed") return review(workbench, { id: problem.nodeType });
    if (problem.code !== "unknown-type") return null;
    return { label: typeWords(workbench.words).title, run: () => openTypes(workbench) };
  },
};
