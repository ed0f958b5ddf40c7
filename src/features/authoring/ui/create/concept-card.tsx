import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { percent } from "../../../../core/words/format";
import { IconButton } from "../../../../workbench/controls";
import { Bar } from "../../../../workbench/sidebar/parts";
import { useWords } from "../../../../workbench/words";
import { useWorkbench } from "../../../../workbench/workbench";
import { aliasLineOf, isRenamed, typeOf, withName, type ConceptChoice } from "../../choice";
import { authoringWords } from "../../words";
import { ChooseLanguage, ConfirmButton, StepNotes, StubOnly } from "./confirm-controls";
import type { Creation } from "./use-creation";

/** The model's name and types for a concept, for the user to settle. */
export function ConceptCard({
  creation,
  choice,
}: Readonly<{ creation: Creation; choice: ConceptChoice }>): VNode {
  const { words } = useWorkbench();
  const { create } = useWords(authoringWords);
  const group = useId();
  const isGuessed = !isRenamed(choice);
  const choose = (changes: Partial<ConceptChoice>): void =>
    creation.edit({ choice: { ...choice, ...changes } });

  const pickByDigit = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const radio = event.currentTarget.querySelectorAll("input")[Number(event.key) - 1];
    radio?.focus();
    radio?.click();
  };

  return (
    <div class="razor-box razor-concept razor-stack">
      <input
        type="text"
        class="razor-concept-name"
        aria-label={create.name}
        value={choice.name}
        onInput={(event) => choose(withName(choice, event.currentTarget.value))}
      />
      <label class="razor-row">
        <span class="razor-muted">{create.aliases}</span>
        <input
          type="text"
          class="razor-concept-aliases"
          placeholder={create.aliasesHint}
          value={aliasLineOf(choice)}
          onInput={(event) => choose({ aliases: event.currentTarget.value })}
        />
      </label>
      {!typeOf(choice) && <div class="razor-muted">{create.renamed}</div>}
      <div role="radiogroup" aria-label={create.type} onKeyDown={pickByDigit}>
        {choice.concept.candidates.map(({ nodeType, probability, reason }, index) => (
          <label key={nodeType} class="razor-candidate" title={isGuessed ? reason : undefined}>
            <input
              type="radio"
              name={group}
              checked={nodeType === typeOf(choice)}
              onChange={() => choose({ nodeType })}
            />
            <kbd aria-hidden="true">{index + 1}</kbd>
            <span class="razor-candidate-type">{words.nodeType(nodeType)}</span>
            {isGuessed && (
              <>
                <Bar share={probability} />
                <span class="razor-figure">{percent(probability)}</span>
                <span class="razor-candidate-reason razor-muted" dir="auto">
                  {reason}
                </span>
              </>
            )}
          </label>
        ))}
      </div>
      <StepNotes creation={creation} />
      <div class="razor-flow razor-composer-bar">
        <IconButton icon="arrow-left" label={create.back} onPress={creation.back} />
        <ChooseLanguage creation={creation} />
        <StubOnly creation={creation} />
        <ConfirmButton creation={creation} />
      </div>
    </div>
  );
}
