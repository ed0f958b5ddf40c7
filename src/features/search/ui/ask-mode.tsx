import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useSignal } from "@preact/signals";
import { tidyName } from "../../../core/notes/names";
import { Icon } from "../../../workbench/controls";
import type { ConsoleMode, ConsoleModeProps } from "../../../workbench/feature";
import { useLoaded } from "../../../workbench/hooks";
import { NeedsModel, OfferSummary } from "../../../workbench/job-summary";
import { useOffer } from "../../../workbench/offer";
import { Section } from "../../../workbench/sidebar/parts";
import { sidebarWords, useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { isAnswered, type VaultAnswer } from "../answer";
import { Answers } from "../answers";
import { CLOSEST_HITS } from "../finding";
import { searchWords } from "../words";
import { AnswerView } from "./answer-view";
import { HitList } from "./hit-list";
import { NO_QUERY, QueryBox, type TypedQuery } from "./query-box";

/** From a question to its answer, with the cost in sight before Enter. */
function AskView({ isShown }: ConsoleModeProps): VNode {
  const { razor, words } = useWorkbench();
  const say = searchWords(words).ask;
  const { cancel } = useWords(sidebarWords);
  const answers = razor.get(Answers);
  const typed = useSignal(NO_QUERY);
  const last = useSignal<Readonly<{ query: TypedQuery; answer: VaultAnswer }> | null>(null);
  const asking = useSignal<AbortController | null>(null);
  useEffect(() => () => asking.peek()?.abort(), []);

  const query = typed.value;
  const hasModel = useLoaded(() => answers.hasModel, [], ["settings"]).value ?? answers.hasModel;
  const isBlank = tidyName(query.text) === "";
  // A second Enter must not pay for the same answer.
  const isNew = hasModel && !isBlank && last.value?.query !== query;
  const isOffered = isNew && isShown;
  const offer = useOffer(
    async () => (isOffered ? { job: await answers.ask(query.text, query) } : null),
    [query, isOffered],
  );

  const confirm = (): void =>
    offer.accept(async ({ ask }) => {
      const { signal } = (asking.value = new AbortController());
      try {
        const task = await ask(signal);
        const answer = task && (await answers.answerOf(task.taskId));
        if (answer) last.value = { query, answer };
      } finally {
        asking.value = null;
      }
    });

  const closestTo = (wanted: TypedQuery): VNode | false =>
    isShown && (
      <Section title={say.closest}>
        <HitList query={wanted} limit={CLOSEST_HITS} />
      </Section>
    );
  const shown = asking.value ? null : last.value;

  return (
    <div class="razor-ask razor-stack">
      <QueryBox
        words={say}
        query={query}
        isFixed={asking.value !== null}
        edit={(changes) => (typed.value = { ...typed.peek(), ...changes })}
        onEnter={confirm}
      >
        {asking.value ? (
          <>
            <span class="razor-row razor-grow razor-muted" role="status">
              <Icon name="loader-2" spins />
              {say.working}
            </span>
            <button type="button" onClick={() => asking.peek()?.abort()}>
              {cancel}
            </button>
          </>
        ) : (
          <button
            type="button"
            class={offer.isOpen ? "razor-confirm mod-cta" : "razor-confirm"}
            disabled={!offer.isOpen}
            onClick={confirm}
          >
            {say.confirm}
            <Icon name="corner-down-left" />
          </button>
        )}
      </QueryBox>
      {isNew && <OfferSummary offer={offer} />}
      {!hasModel && <NeedsModel why={say.needsModel} />}
      {!hasModel && !isBlank && closestTo(query)}
      <div class="razor-stack" aria-live="polite">
        {shown && shown.query !== query && <div class="razor-muted">{shown.answer.question}</div>}
        {shown && <AnswerView key={shown.answer.taskId} answer={shown.answer} />}
      </div>
      {shown && !isAnswered(shown.answer) && closestTo(shown.query)}
    </div>
  );
}

export const askMode: ConsoleMode = {
  id: "ask",
  title: (words) => searchWords(words).ask.mode,
  View: AskView,
  focus: (within) => within?.querySelector<HTMLElement>(".razor-ask textarea")?.focus(),
};
