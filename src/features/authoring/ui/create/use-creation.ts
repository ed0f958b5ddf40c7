import { useEffect } from "preact/hooks";
import { useSignal } from "@preact/signals";
import type { Source } from "../../../../core/engine/sources";
import { splitList } from "../../../../core/notes/typed-text";
import { startFree } from "../../../../workbench/free-job";
import { useAction, useLoaded } from "../../../../workbench/hooks";
import { useOffer, type Agreed, type Offer } from "../../../../workbench/offer";
import { useWorkbench } from "../../../../workbench/workbench";
import { Authoring } from "../../authoring";
import { canStart, nextStep, type CreationStep, type CreationWish } from "../../next-step";

/** Everything that the user has entered so far. */
export interface Entry extends Omit<CreationWish, "phrases" | "name" | "aliases"> {
  readonly text: string;
  readonly sources: readonly Source[];
}

/** One link or one parent is one note, however many lines describe it. */
function phrasesOf({ text, fileName, above }: Entry): string[] {
  const phrases = splitList(text);
  return phrases.length > 1 && (fileName !== undefined || above) ? [phrases.join(" ")] : phrases;
}

export interface Creation {
  readonly entry: Entry;
  /** Trails the entry while the user types. */
  readonly step: CreationStep | null;
  readonly offer: Offer;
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

/** The way from typed text to queued work. */
export function useCreation(initial: Entry, onDone?: () => void): Creation {
  const { razor, shell } = useWorkbench();
  const entry = useSignal(initial);
  const asking = useSignal<AbortController | null>(null);
  const action = useAction();
  useEffect(() => () => asking.peek()?.abort(), []);

  const entered = entry.value;
  const offer = useOffer(async () => {
    const step = await nextStep(razor, { ...entered, phrases: phrasesOf(entered) });
    return step && { ...step, terms: [step.existing, step.kind === "create" && step.plan.path] };
  }, [entered]);
  const step = offer.proposal;
  const provider = useLoaded(() => razor.providers.profileFor(), [], ["settings"]);
  const hasModel = provider.problem?.code !== "no-provider";
  const edit = (changes: Partial<Entry>): void =>
    void (entry.value = { ...entry.peek(), ...changes });

  async function identify({ ask, proposal }: Agreed<CreationStep>): Promise<void> {
    const { signal } = (asking.value = new AbortController());
    try {
      const task = await ask(signal);
      if (!task) return;
      const concept = await razor.get(Authoring).conceptOf(task.taskId);
      const { nodeType = null, choice } = entered;
      // A corrected name takes the place of the phrase, as what was asked.
      const asked = choice && { text: choice.name };
      const aliases = choice?.aliases ?? null;
      const isForced = proposal.existing.length > 0;
      edit({ ...asked, isForced, choice: { concept, name: concept.name, nodeType, aliases } });
    } finally {
      asking.value = null;
    }
  }

  function finish(): void {
    // What was typed meanwhile is the next concept.
    if (entry.peek() === entered)
      edit({ text: "", choice: null, isForced: false, nodeType: null, sources: [] });
    onDone?.();
  }

  function proceed(takesExisting: boolean): void {
    const [existing] = takesExisting && !offer.isAwaited ? (step?.existing ?? []) : [];
    const { above } = entered;
    if (existing === undefined) {
      if (!hasModel) shell.openGuide();
      else if (step && canStart(step))
        offer.accept((agreed) =>
          agreed.proposal.kind === "identify" ? identify(agreed) : agreed.start().then(finish),
        );
    } else if (above) {
      action.run(async () => {
        await startFree(razor, await razor.get(Authoring).linkToParent(existing, above));
        finish();
      });
    } else {
      shell.openNote(existing);
    }
  }

  return {
    entry: entered,
    step: offer.isAwaited && entered.choice && step?.kind === "identify" ? null : step,
    offer: { ...offer, problem: offer.problem ?? action.problem },
    hasModel,
    isIdentifying: asking.value !== null,
    edit,
    confirm: () => proceed(true),
    insist: () => proceed(false),
    back: () => {
      asking.peek()?.abort();
      edit({ choice: null, isForced: false });
    },
  };
}
