import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Source } from "../../sources";
import { Callout, isEnter } from "../../../../workbench/controls";
import { OfferSummary } from "../../../../workbench/job-summary";
import { useMessages } from "../../../../workbench/sidebar/messages";
import { useWorkbench } from "../../../../workbench/workbench";
import { Composer } from "./composer";
import { ConceptCard } from "./concept-card";
import { SimilarNotes } from "./similar-notes";
import { StepNotes } from "./step-notes";
import { useCreation } from "./use-creation";

export interface CreateFlowProps {
  readonly text?: string;
  readonly sources?: readonly Source[];
  /** The name that the file must get, because a link is waiting for it. */
  readonly fileName?: string;
  /** The notes whose common parent is sought. */
  readonly above?: readonly string[];
  /** Called once work is queued. */
  readonly onDone?: () => void;
}

/** Puts the cursor where the next key press belongs. */
export const focusFlow = (within: HTMLElement | null): void =>
  within?.querySelector<HTMLElement>(".razor-create :is(textarea, [type=radio]:checked)")?.focus();

/** The console: from a phrase, a list or some notes to queued work. Enter takes each step. */
export function CreateFlow({
  text = "",
  sources = [],
  fileName,
  above,
  onDone,
}: CreateFlowProps): VNode {
  const { shell } = useWorkbench();
  const messages = useMessages();
  const given = { text, sources, fileName: fileName ?? null, above: above ?? null };
  const creation = useCreation({ ...given, nodeType: null, stubOnly: false, choice: null }, onDone);
  const { entry, step, offer, hasModel, isIdentifying } = creation;
  const isBlank = entry.text.trim() === "" && !entry.choice && !entry.above;

  // Focus follows from step to step, but is never taken from a note: a stray Enter would confirm.
  const root = useRef<HTMLDivElement>(null);
  const hadFocus = root.current?.matches(":focus-within");
  useLayoutEffect(() => {
    if (hadFocus) focusFlow(root.current);
  }, [entry.choice === null, isIdentifying]);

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
        <Callout tone="info">
          {messages.create.needsModel}
          <div class="razor-fixes">
            <button type="button" class="mod-cta" onClick={() => shell.openGuide()}>
              {messages.summary.setUp}
            </button>
          </div>
        </Callout>
      )}
      {!entry.choice && <SimilarNotes entry={entry} offered={step?.existing ?? []} />}
    </div>
  );
}
