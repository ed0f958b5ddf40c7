import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { percent } from "../../i18n/format";
import { IconButton } from "../controls";
import { useMessages } from "../sidebar/messages";
import { Bar } from "../sidebar/parts";
import { useWorkbench } from "../workbench";
import { ConfirmButton, StubOnly } from "./confirm-controls";
import type { Choice } from "./next-step";
import { StepNotes } from "./step-notes";
import type { Creation } from "./use-creation";

/** The model's name and types for a concept, for the user to settle. */
export function ConceptCard({
  creation,
  choice,
}: Readonly<{ creation: Creation; choice: Choice }>): VNode {
  const { words } = useWorkbench();
  const { create } = useMessages();
  const group = useId();
  const { candidates, aliases } = choice.concept;
  const choose = (changes: Partial<Choice>): void =>
    creation.edit({ choice: { ...choice, ...changes } });

  const pickByDigit = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const radio = event.currentTarget.querySelectorAll("input")[Number(event.key) - 1];
    radio?.focus();
    radio?.click();
  };

  return (
    <div class="razor-concept razor-stack">
      <input
        type="text"
        class="razor-concept-name"
        aria-label={create.name}
        value={choice.name}
        onInput={(event) => choose({ name: event.currentTarget.value })}
      />
      {aliases.length > 0 && <div class="razor-muted">{create.aliases(aliases.join(" · "))}</div>}
      <div role="radiogroup" aria-label={create.type} onKeyDown={pickByDigit}>
        {candidates.map(({ nodeType, probability, reason }, index) => (
          <label key={nodeType} class="razor-candidate" title={reason}>
            <input
              type="radio"
              name={group}
              checked={nodeType === choice.nodeType}
              onChange={() => choose({ nodeType })}
            />
            <kbd aria-hidden="true">{index + 1}</kbd>
            <span class="razor-candidate-type">{words.nodeType(nodeType)}</span>
            <Bar share={probability} />
            <span class="razor-figure">{percent(probability)}</span>
            <span class="razor-candidate-reason razor-muted">{reason}</span>
          </label>
        ))}
      </div>
      <StepNotes creation={creation} />
      <div class="razor-composer-bar">
        <IconButton icon="arrow-left" label={create.back} onPress={creation.back} />
        <StubOnly creation={creation} />
        <ConfirmButton creation={creation} />
      </div>
    </div>
  );
}
