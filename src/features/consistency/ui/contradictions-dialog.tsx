import type { VNode } from "preact";
import { consistencyWords } from "../words/index";
import { noteNameOf } from "../../../core/notes/names";
import { CONTRADICTION_SEARCH } from "../contradiction-task";
import type { ContradictionPlan } from "../contradictions";
import { Callout, Icon } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { Paged } from "../../../workbench/dialogs/paged";
import { useLoaded } from "../../../workbench/hooks";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { useConsistencyWords } from "./messages";
import { Conflict } from "./report-view";

const FINDINGS_SHOWN = 20;
/** Planning reads every pair, so it does not follow each step of the queue. */
const GATHER_MS = 500;

export function openContradictions({ shell, words }: Workbench): void {
  shell.openDialog({
    title: consistencyWords(words.language).contradictions.title,
    wide: true,
    content: (close) => <Contradictions close={close} />,
  });
}

/** The search goes on in the queue when this is closed, and its findings are here next time. */
function Contradictions({ close }: Readonly<{ close: () => void }>): VNode {
  const { razor } = useWorkbench();
  const { ui, contradictions: said } = useConsistencyWords();
  const scanned = useLoaded(() => razor.duplicates.scan(), []);
  const planned = useLoaded(
    () => scanned.value && razor.consistency.contradictions(),
    [scanned.value],
    ["queue", "notes"],
    GATHER_MS,
  );
  const queued = useLoaded(
    () => razor.queue.view().tasks.filter(({ taskType }) => taskType === CONTRADICTION_SEARCH),
    [],
    ["queue"],
  ).value;
  const plan = planned.value;
  const isSearching = queued?.some(({ status }) => status === "Running") ?? false;
  const unjudged = plan && plan.pairs > 0 && !isSearching ? plan : null;
  const offer = useOffer(() => unjudged && { job: { ...unjudged.job, runNow: true } }, [unjudged]);
  const obstacle = queued?.find(({ reason }) => reason)?.reason ?? null;
  const fault = scanned.problem ?? planned.problem ?? obstacle;

  const footer = (
    <>
      <FixableProblem problem={fault} />
      {unjudged && <Callout tone="info">{said.calls(unjudged.pairs)}</Callout>}
      {unjudged && <OfferSummary offer={offer} />}
      <div class="razor-form-buttons">
        <button type="button" data-autofocus onClick={close}>
          {ui.close}
        </button>
        <button
          type="button"
          class="mod-cta"
          disabled={!offer.isOpen}
          onClick={() => offer.accept(({ start }) => start())}
        >
          {isSearching && <Icon name="loader" spins />}
          {ui.judge}
        </button>
      </div>
    </>
  );
  return (
    <DialogForm footer={footer}>
      {plan ? <Findings plan={plan} /> : !fault && ui.pairing}
    </DialogForm>
  );
}

function Findings({ plan }: Readonly<{ plan: ContradictionPlan }>): VNode {
  const said = useConsistencyWords().contradictions;
  const { judged, pairs, later, skipped } = plan;
  const listed = judged.filter(({ outcome }) => outcome !== "consistent");
  const counts = [
    said.found(listed.filter(({ finding }) => finding).length, judged.length),
    ...(pairs + later > 0 ? [said.unjudged(pairs + later)] : []),
    ...(skipped > 0 ? [said.skipped(skipped)] : []),
  ];
  return (
    <>
      <div role="status">{counts.join(" ")}</div>
      <Paged items={listed} first={FINDINGS_SHOWN} class="razor-contradictions">
        {({ a, b, finding }) => (
          <li key={`${a}\n${b}`}>
            {finding ? (
              <Conflict path={a} finding={finding} />
            ) : (
              said.unconfirmed(noteNameOf(a), noteNameOf(b))
            )}
          </li>
        )}
      </Paged>
    </>
  );
}
