import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { noteNameOf } from "../../../../core/notes/names";
import { isEnter } from "../../../../workbench/controls";
import type { ConsoleMode } from "../../../../workbench/feature";
import { NeedsModel, OfferSummary } from "../../../../workbench/job-summary";
import { useWords } from "../../../../workbench/words";
import type { Workbench } from "../../../../workbench/workbench";
import { authoringWords } from "../../words";
import { Composer } from "./composer";
import { ConceptCard } from "./concept-card";
import { StepNotes } from "./confirm-controls";
import { SimilarNotes } from "./similar-notes";
import { useCreation, type Entry } from "./use-creation";

interface CreateFlowProps extends Partial<Entry> {
  readonly takesFocus?: boolean;
  /** Called once work is queued. */
  readonly onDone?: () => void;
}

/** Puts the cursor where the next key press belongs. */
const focusFlow = (within: HTMLElement | null): void =>
  within?.querySelector<HTMLElement>(".razor-create :is(textarea, [type=radio]:checked)")?.focus();

/** The console: from a phrase, a list or some notes to queued work. Enter takes each step. */
function CreateFlow({ takesFocus, onDone, ...given }: CreateFlowProps): VNode {
  const { create } = useWords(authoringWords);
  const creation = useCreation(
    { text: "", sources: [], stubOnly: false, choice: null, ...given },
    onDone,
  );
  const { entry, offer, hasModel, isIdentifying } = creation;
  const isBlank = entry.text.trim() === "" && !entry.choice && !entry.above;

  // Focus follows from step to step, but is never taken from a note: a stray Enter would confirm.
  const root = useRef<HTMLDivElement>(null);
  const hadFocus = root.current?.matches(":focus-within");
  useLayoutEffect(() => {
    if (hadFocus) focusFlow(root.current);
  }, [entry.choice === null, isIdentifying]);
  useEffect(() => {
    if (takesFocus) focusFlow(root.current);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const inField = (event.target as HTMLElement).matches("textarea, input");
    if (inField && isEnter(event) && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat) creation.confirm();
    } else if (event.key === "Escape" && !event.isComposing && (entry.choice ?? isIdentifying)) {
      event.preventDefault();
      event.stopPropagation();
      creation.back();
    }
  };

  return (
    <div ref={root} class="razor-create razor-stack" onKeyDown={onKeyDown}>
      {entry.choice && !isIdentifying ? (
        <ConceptCard creation={creation} choice={entry.choice} />
      ) : (
        <Composer creation={creation} />
      )}
      {!entry.choice && !isIdentifying && <StepNotes creation={creation} />}
      {hasModel ? (
        !isBlank && <OfferSummary offer={offer} />
      ) : (
        <NeedsModel why={create.needsModel} />
      )}
      {!isBlank && <SimilarNotes creation={creation} />}
    </div>
  );
}

export const createMode: ConsoleMode = {
  id: "create",
  title: (words) => authoringWords(words).create.create,
  View: ({ onDone }) => <CreateFlow onDone={onDone} />,
  focus: focusFlow,
};

/** The console in a dialog: for quick-create and, given notes to go `above`, for Abstract. */
export function openCreate({ shell, words }: Workbench, start: Partial<Entry> = {}): void {
  const text = authoringWords(words);
  shell.openDialog({
    title: start.above
      ? text.abstractTitle(start.above.map(noteNameOf))
      : text.actions.create.title,
    content: (close) => <CreateFlow {...start} takesFocus onDone={close} />,
  });
}
