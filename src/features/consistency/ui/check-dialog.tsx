import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { noteNameOf } from "../../../core/notes/names";
import { Icon } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { Field } from "../../../workbench/dialogs/fields";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { Consistency } from "../consistency";
import { SUMMARY_CHARACTERS, type ConsistencyReport } from "../report";
import { consistencyWords } from "../words";
import { ReportView } from "./report-view";

export function openCheck({ shell, words }: Workbench, path: string): void {
  shell.openDialog({
    title: consistencyWords(words).ui.checkOf(noteNameOf(path)),
    wide: true,
    content: (close) => <CheckForm path={path} close={close} />,
  });
}

/** Shows what would be sent, then the report. Closing it stops a check that is under way. */
function CheckForm({ path, close }: Readonly<{ path: string; close: () => void }>): VNode {
  const { razor } = useWorkbench();
  const { ui } = useWords(consistencyWords);
  const summary = useSignal("");
  const report = useSignal<ConsistencyReport | null>(null);
  const offer = useOffer(
    async () => ({ job: await razor.get(Consistency).check(path, { summary: summary.value }) }),
    [path, summary.value],
    ["notes"],
  );
  const { busy } = offer;
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);

  const start = (): void =>
    offer.accept(async ({ ask }) => {
      const task = await ask(closing.signal);
      if (task) report.value = await razor.get(Consistency).reportOf(task.taskId);
    });
  const footer = (
    <>
      <OfferSummary offer={offer} />
      <div class="razor-form-buttons">
        <button type="button" onClick={close}>
          {ui.close}
        </button>
        <button
          type="button"
          class="mod-cta"
          disabled={!offer.isOpen && !busy}
          aria-disabled={busy}
          onClick={start}
        >
          {busy && <Icon name="loader" spins />}
          {busy ? ui.checking : report.value ? ui.again : ui.check}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer} onEnter={report.value ? undefined : start}>
      {!report.value && (
        <Field name={ui.summary}>
          <input
            type="text"
            data-autofocus
            maxLength={SUMMARY_CHARACTERS}
            value={summary.value}
            onInput={(event) => (summary.value = event.currentTarget.value)}
          />
        </Field>
      )}
      <div aria-live="polite">
        {report.value ? <ReportView report={report.value} close={close} /> : ui.promise}
      </div>
    </DialogForm>
  );
}
