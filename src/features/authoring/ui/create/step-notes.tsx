import type { VNode } from "preact";
import { editorWords } from "../../../../i18n/editor-words";
import { Callout, Icon } from "../../../../workbench/controls";
import { NoteLinks } from "../../../../workbench/job-summary";
import { useMessages } from "../../../../workbench/sidebar/messages";
import { useWorkbench } from "../../../../workbench/workbench";
import { canStart } from "./next-step";
import type { Creation } from "./use-creation";

/** What to know before confirming: the path, the notes that exist, and the links that would move. */
export function StepNotes({
  creation: { entry, step, offer, insist },
}: Readonly<{ creation: Creation }>): VNode | null {
  const { create } = useMessages();
  const { naming } = editorWords(useWorkbench().words);
  if (!step) return null;
  if (step.kind === "list") {
    const count = step.job.requests.length;
    return (
      <div class="razor-muted" role="status">
        {count > 0 && (
          <div>{(entry.nodeType ? create.listAsTyped : create.listByModel)(count)}</div>
        )}
        {step.repeats.length > 0 && <div>{naming.repeated(step.repeats)}</div>}
        {step.skipped.length > 0 && create.skipped}
        {step.skipped.length > 0 && <NoteLinks paths={step.skipped} />}
      </div>
    );
  }
  const plan = step.kind === "create" ? step.plan : null;
  const captured = plan?.capturedLinks.map(({ path }) => path) ?? [];
  return (
    <>
      {plan && (
        <div class="razor-job-line">
          <Icon name="file-plus" />
          {plan.path}
        </div>
      )}
      {(step.existing.length > 0 || !canStart(step) || captured.length > 0) && (
        <Callout tone={plan ? "warning" : "info"}>
          {step.existing.length > 0 && create.exists}
          <NoteLinks paths={step.existing} />
          {captured.length > 0 && create.captures(captured.length)}
          <NoteLinks paths={captured} />
          {canStart(step) ? (
            <div class="razor-fixes">
              <button type="button" disabled={!offer.isOpen} onClick={insist}>
                {create.anyway}
              </button>
            </div>
          ) : (
            create.taken
          )}
        </Callout>
      )}
    </>
  );
}
