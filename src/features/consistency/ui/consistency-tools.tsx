import type { VNode } from "preact";
import { menuOf, noteTarget } from "../../../workbench/actions";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { consistencyWords } from "../words";
import { ConflictList } from "./conflicts";
import { openContradictions } from "./contradictions-dialog";

/** The sidebar's way to both consistency commands. */
export function ConsistencyTools(): VNode {
  const workbench = useWorkbench();
  const { title, ui, actions } = useWords(consistencyWords);
  const path = useActiveNote();
  const { value: target } = useLoaded(
    () => (path === null ? null : noteTarget(workbench, path)),
    [path],
    ["notes", "settings"],
  );
  const check =
    target && menuOf(workbench, target).find(({ action }) => action.id === "check-consistency");
  return (
    <section class="razor-stack razor-consistency-tools" aria-label={title}>
      <div class="razor-muted">{title}</div>
      <div class="razor-flow razor-remedies">
        <button type="button" disabled={!check} onClick={check?.run}>
          {ui.thisNote}
        </button>
        <button type="button" onClick={() => openContradictions(workbench)}>
          {actions["find-contradictions"].title}
        </button>
      </div>
      <ConflictList />
    </section>
  );
}
