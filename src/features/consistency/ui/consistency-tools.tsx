import type { VNode } from "preact";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { useWorkbench } from "../../../workbench/workbench";
import { openCheck } from "./check-dialog";
import { openContradictions } from "./contradictions-dialog";
import { useConsistencyWords } from "./messages";

/** The sidebar's way to both consistency commands. */
export function ConsistencyTools(): VNode {
  const workbench = useWorkbench();
  const { title, ui } = useConsistencyWords();
  const path = useActiveNote();
  const standing = useLoaded(
    () => (path === null ? null : workbench.razor.standingOf(path)),
    [path],
    ["notes", "settings"],
  ).value;
  return (
    <section class="razor-stack razor-consistency-tools" aria-label={title}>
      <div class="razor-muted">{title}</div>
      <div class="razor-remedies">
        <button
          type="button"
          disabled={!standing?.actions.includes("checkConsistency")}
          onClick={() => standing && openCheck(workbench, standing.path)}
        >
          {ui.thisNote}
        </button>
        <button type="button" onClick={() => openContradictions(workbench)}>
          {ui.findContradictions}
        </button>
      </div>
    </section>
  );
}
