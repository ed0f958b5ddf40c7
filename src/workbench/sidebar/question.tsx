import type { ComponentChildren, VNode } from "preact";
import type { Job } from "../../core/queue/job";
import { useAction } from "../hooks";
import { OfferSummary } from "../job-summary";
import { useOffer } from "../offer";
import { useWorkbench } from "../workbench";
import { useMessages } from "./messages";
import { FixableProblem } from "./problem-fix";

/** A yes starts the `job`, whose cost is shown first, or does `work` that costs nothing. */
export type Question = Readonly<
  { title: string; body?: ComponentChildren; yes: string; no?: string } & (
    { job: Job } | { work: () => Promise<unknown> }
  )
>;

/** Asks before work that is large or costs money. */
export function useQuestion(): (question: Question) => void {
  const { shell } = useWorkbench();
  return (question) =>
    shell.openDialog({
      title: question.title,
      content: (close) => <Answers {...question} close={close} />,
    });
}

function Answers(props: Question & Readonly<{ close: () => void }>): VNode {
  const { body, yes, no, close } = props;
  const { cancel } = useMessages();
  const offer = useOffer(() => ("job" in props ? { job: props.job } : null), []);
  const { busy, problem, run } = useAction();
  const agree = (): void =>
    "job" in props
      ? offer.accept(({ start }) => start().then(close))
      : run(() => props.work().then(close));
  return (
    <div class="razor-stack">
      {body}
      {"job" in props && <OfferSummary offer={offer} />}
      <FixableProblem problem={problem} />
      <div class="modal-button-container">
        <button
          type="button"
          class="mod-cta"
          disabled={"job" in props && !offer.isOpen}
          aria-busy={busy}
          onClick={agree}
        >
          {yes}
        </button>
        <button type="button" onClick={close}>
          {no ?? cancel}
        </button>
      </div>
    </div>
  );
}
