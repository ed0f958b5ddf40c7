import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { likeliestType } from "../../authoring/normalization-task";
import type { Problem } from "../../ports/problem";
import type { Job } from "../../queue/job";
import { useAction, useLoaded, useSettled } from "../hooks";
import { useWorkbench } from "../workbench";
import { canStart, nextStep, type Entry, type Step } from "./next-step";

export interface Creation {
  readonly entry: Entry;
  /** Trails the entry while the user types. */
  readonly step: Step | null;
  readonly problem: Problem | null;
  readonly hasModel: boolean;
  readonly isIdentifying: boolean;
  readonly edit: (changes: Partial<Entry>) => void;
  /** Takes the existing note, if there is one, and the next step otherwise. */
  readonly confirm: () => void;
  /** Takes the next step although a note exists. */
  readonly insist: () => void;
  /** Stops an identification, or drops its answer. */
  readonly back: () => void;
}

const TYPING_PAUSE_MS = 120;

/** The way from typed text to queued work. */
export function useCreation(initial: Entry, onDone?: () => void): Creation {
  const { razor, shell } = useWorkbench();
  const entry = useSignal(initial);
  const asking = useSignal<AbortController | null>(null);
  /** A failure is shown until the entry that it belongs to changes. */
  const confirmed = useRef<Entry | null>(null);
  const action = useAction();
  useEffect(() => () => asking.peek()?.abort(), []);

  const settled = useSettled(entry.value, TYPING_PAUSE_MS);
  const step = useLoaded(() => nextStep(razor, settled), [settled], ["settings"]);
  const provider = useLoaded(() => razor.providers.profileFor(), [], ["settings"]);
  const hasModel = provider.problem?.code !== "no-provider";
  const edit = (changes: Partial<Entry>): void =>
    void (entry.value = { ...entry.peek(), ...changes });

  async function identify(job: Job): Promise<void> {
    const { signal } = (asking.value = new AbortController());
    try {
      const task = await razor.jobs.ask(job, signal);
      if (!task) return;
      const concept = await razor.authoring.conceptOf(task.taskId);
      const nodeType = entry.peek().nodeType ?? likeliestType(concept);
      edit({ choice: { concept, name: concept.name, nodeType } });
    } finally {
      asking.value = null;
    }
  }

  async function start(job: Job): Promise<void> {
    await razor.jobs.start(job);
    edit({ text: "", choice: null, nodeType: null, sources: [] });
    onDone?.();
  }

  async function proceed(takesExisting: boolean): Promise<void> {
    const current = (confirmed.current = entry.peek());
    // Worked out afresh: Enter may come sooner than the preview.
    const next = await nextStep(razor, current);
    if (!next) return;
    const [existing] = takesExisting ? next.existing : [];
    if (existing === undefined) {
      if (!hasModel) shell.openGuide();
      else if (canStart(next)) await (next.kind === "identify" ? identify : start)(next.job);
    } else if (current.above) {
      await start(await razor.authoring.linkToParent(existing, current.above));
    } else {
      shell.openNote(existing);
    }
  }

  return {
    entry: entry.value,
    step: entry.value.choice && step.value?.kind === "identify" ? null : step.value,
    problem: step.problem ?? (confirmed.current === entry.value ? action.problem : null),
    hasModel,
    isIdentifying: asking.value !== null,
    edit,
    confirm: () => action.run(() => proceed(true)),
    insist: () => action.run(() => proceed(false)),
    back: () => {
      asking.peek()?.abort();
      edit({ choice: null });
    },
  };
}
