import { useEffect, useMemo, useRef } from "preact/hooks";
import { useSignal } from "@preact/signals";
import type { JobPreview } from "../core/engine/jobs";
import type { Topic } from "../core/engine/razor";
import { problemOf, type Problem } from "../core/ports/problem";
import type { ContextChoice } from "../core/queue/context-choice";
import type { Job } from "../core/queue/job";
import type { TaskRecord } from "../core/queue/task";
import { useAction, useLoaded, useSettled } from "./hooks";
import { useWorkbench } from "./workbench";

/** A job, with whatever else is shown of it. `terms` is the part that the user agrees to, such as its losses. */
export type Proposal = Readonly<{ job: Job; terms?: unknown }>;

/** Starts the job that was agreed to, and no other. */
export interface Agreed<P> {
  readonly proposal: P;
  readonly start: () => Promise<TaskRecord[]>;
  readonly ask: (signal: AbortSignal) => Promise<TaskRecord | null>;
}

export interface Offer<P = Proposal> {
  /** While `isAwaited`, it belongs to earlier inputs. */
  readonly proposal: P | null;
  readonly preview: JobPreview | null;
  /** Why the job would be refused, or why accepting it failed. */
  readonly problem: Problem | null;
  readonly isAwaited: boolean;
  /** The user accepted, but the terms were no longer those on show, so nothing started. */
  readonly hasChanged: boolean;
  readonly busy: boolean;
  readonly isOpen: boolean;
  /** What the user has said of the notes that the job finds by itself. */
  readonly context: ContextChoice;
  readonly chooseContext: (choice: ContextChoice) => void;
  /** The preview last shown for these inputs, which stands while another choice of notes is priced. */
  readonly lastPreview: JobPreview | null;
  /** Does nothing, now or later, unless the offer `isOpen`. */
  readonly accept: (work: (agreed: Agreed<P>) => Promise<unknown>) => void;
}

type Quote<P> = Pick<Offer<P>, "proposal" | "preview" | "problem">;

const TYPING_PAUSE_MS = 120;
/** A busy queue changes notes and spending all the time. */
const GATHER_MS = 500;
/** Each finished task moves a prediction a little. */
const COST_DRIFT = 1.25;

/** Whether someone who agreed to `shown` has agreed to `fresh`. */
function covers<P extends Proposal>(shown: Quote<P>, fresh: Quote<P>): boolean {
  const [was, is] = [shown.preview, fresh.preview];
  if (!was || !is) return false;
  const fixed = ({ proposal, preview }: Quote<P>): string =>
    JSON.stringify([
      proposal?.terms,
      proposal?.job.requests.map(({ taskType }) => taskType),
      preview?.destinations,
      preview?.languages,
      preview?.sentInFull,
      preview?.context?.mode,
      preview?.context?.atMost ?? preview?.sentInPart,
    ]);
  return (
    fixed(shown) === fixed(fresh) &&
    is.shortOf.length <= was.shortOf.length &&
    is.cost.tokens <= was.cost.tokens * COST_DRIFT &&
    (is.cost.usd ?? Infinity) <= (was.cost.usd ?? Infinity) * COST_DRIFT
  );
}

/**
 * The one way from a button or a key to a job that costs or loses something. The offer closes as soon
 * as an input or a setting changes. Accepting proposes and previews once more, and starts that job only
 * on the terms that were shown, so a change that nobody announced cannot slip through either.
 */
export function useOffer<P extends Proposal>(
  propose: () => P | null | Promise<P | null>,
  inputs: readonly unknown[],
  closedBy: readonly Topic[] = [],
): Offer<P> {
  const { razor } = useWorkbench();
  const action = useAction();
  /** Counts the changes, other than of inputs, that void a quote. */
  const round = useSignal(0);
  const context = useSignal<ContextChoice>(undefined);
  const isGone = useRef(false);
  useEffect(() => {
    const unsubscribe = razor.subscribe((change) => {
      if (change === "settings" || closedBy.includes(change)) round.value++;
    });
    return () => {
      isGone.current = true;
      unsubscribe();
    };
  }, []);

  async function quote(): Promise<Quote<P>> {
    let proposal: P | null = null;
    try {
      proposal = await propose();
      if (proposal && context.peek())
        proposal = { ...proposal, job: { ...proposal.job, context: context.peek() } };
      const preview = proposal?.job.requests.length ? await razor.jobs.preview(proposal.job) : null;
      return { proposal, preview, problem: null };
    } catch (error) {
      return { proposal, preview: null, problem: problemOf(error) };
    }
  }

  const entered = useMemo(() => ({}), [...inputs]);
  const key = useMemo(() => ({}), [entered, round.value]);
  const last = useRef<(Quote<P> & Readonly<{ key: object }>) | null>(null);
  const shown = (last.current = useLoaded(
    // The accepted job's own writes are no reason to quote it again.
    async () =>
      action.busy && last.current?.key === key ? last.current : { key, ...(await quote()) },
    [useSettled(key, TYPING_PAUSE_MS)],
    ["notes", "spending", "locks"],
    GATHER_MS,
  ).value);
  const current = shown?.key === key ? shown : null;
  const previewed = useRef<Readonly<{ entered: object; preview: JobPreview | null }> | null>(null);
  if (current) previewed.current = { entered, preview: current.preview };
  const isOpen = Boolean(current?.preview) && !action.busy;

  /** What became of accepting is shown until the inputs change. */
  const outcome = useSignal<Readonly<{ entered: object; hasChanged: boolean }> | null>(null);
  const tried = outcome.value?.entered === entered ? outcome.value : null;
  const accept: Offer<P>["accept"] = (work) => {
    if (!current || !isOpen) return;
    action.run(async () => {
      outcome.value = { entered, hasChanged: false };
      let fresh: Quote<P>, quotedIn: number;
      do {
        quotedIn = round.peek();
        fresh = await quote();
      } while (quotedIn !== round.peek());
      const { proposal } = fresh;
      if (isGone.current) return;
      if (proposal && covers(current, fresh)) {
        const start = (): Promise<TaskRecord[]> => razor.jobs.start(proposal.job);
        await work({ proposal, start, ask: (signal) => razor.jobs.ask(proposal.job, signal) });
      } else {
        outcome.value = { entered, hasChanged: true };
        round.value++;
      }
    });
  };

  return {
    proposal: shown?.proposal ?? null,
    preview: current?.preview ?? null,
    problem: current?.problem ?? (tried && action.problem),
    isAwaited: current === null,
    hasChanged: tried?.hasChanged ?? false,
    busy: action.busy,
    isOpen,
    context: context.value ?? shown?.proposal?.job.context,
    chooseContext(choice) {
      context.value = choice;
      round.value++;
    },
    lastPreview: previewed.current?.entered === entered ? previewed.current.preview : null,
    accept,
  };
}
