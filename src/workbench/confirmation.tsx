import type { ComponentChildren, VNode } from "preact";
import type { Job } from "../core/queue/job";
import { useAction } from "./hooks";
import { OfferSummary } from "./job-summary";
import { useOffer } from "./offer";
import { FixableProblem } from "./sidebar/problem-fix";
import { sidebarWords, useWords } from "./words";
import type { Workbench } from "./workbench";

/** A yes starts the `job`, whose cost is shown first, or does `work` that costs nothing. */
export type Confirmation = Readonly<
  { title: string; body?: ComponentChildren; yes: string; no?: string; isDestructive?: true } & (
    { job: Job } | { work: () => Promise<unknown> }
  )
>;

/** Asks before work that is large or costs money. */
export const askFirst = ({ shell }: Workbench, asked: Confirmation): void =>
  shell.openDialog({
    title: asked.title,
    content: (close) => <Answers {...asked} close={close} />,
  });

function Answers(props: Confirmation & Readonly<{ close: () => void }>): VNode {
  const { body, yes, no, isDestructive, close } = props;
  const { cancel } = useWords(sidebarWords);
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
          class={isDestructive ? "mod-warning" : "mod-cta"}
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
