import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { Callout, Icon } from "../../../workbench/controls";
import { DialogForm } from "../../../workbench/dialogs/dialog-form";
import { useLoaded } from "../../../workbench/hooks";
import { OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { Paged } from "../../../workbench/paged";
import { FixableProblem } from "../../../workbench/sidebar/problem-fix";
import { useWords } from "../../../workbench/words";
import { useWorkbench, type Workbench } from "../../../workbench/workbench";
import { Consistency } from "../consistency";
import { CONTRADICTION_SEARCH } from "../contradiction-task";
import type { ContradictionPlan } from "../contradictions";
import { describeProgress } from "../report-text";
import { consistencyWords } from "../words";
import { BothSides, CONFLICTS_SHOWN, keepAtHand } from "./conflicts";

/** Planning reads every pair, so it does not follow each step of the queue. */
const GATHER_MS = 500;

export function openContradictions({ shell, words }: Workbench): void {
  shell.openDialog({
    title: consistencyWords(words).contradictions.title,
    wide: true,
    content: (close) => <Contradictions close={close} />,
  });
}

/** The search goes on in the queue when this is closed, and its findings are here next time. */
function Contradictions({ close }: Readonly<{ close: () => void }>): VNode {
  const { razor } = useWorkbench();
  const { ui, contradictions: said } = useWords(consistencyWords);
  const consistency = razor.get(Consistency);
  const scanned = useLoaded(() => consistency.scan().then(() => true), []);
  const planned = useLoaded(
    () => (scanned.value ? consistency.contradictions() : null),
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
      {plan ? <Findings plan={plan} close={close} /> : !fault && ui.pairing}
    </DialogForm>
  );
}

function Findings({
  plan,
  close,
}: Readonly<{ plan: ContradictionPlan; close: () => void }>): VNode {
  const workbench = useWorkbench();
  const { words } = workbench;
  const said = consistencyWords(words).contradictions;
  const listed = plan.judged.filter(({ outcome }) => outcome !== "consistent");
  const conflicts = listed.flatMap(({ a, finding }) => (finding ? { path: a, finding } : []));
  const leave = (): void => keepAtHand(workbench, conflicts, close);
  return (
    <>
      <div role="status">{describeProgress(plan, words).join(" ")}</div>
      <Paged items={listed} first={CONFLICTS_SHOWN} class="razor-stack razor-contradictions">
        {({ a, b, finding }) => (
          <li key={`${a}\n${b}`}>
            {finding ? (
              <BothSides path={a} finding={finding} onLeave={leave} />
            ) : (
              said.unconfirmed(noteNameOf(a), noteNameOf(b))
            )}
          </li>
        )}
      </Paged>
    </>
  );
}
