import type { ComponentChildren, VNode } from "preact";
import { IconButton, isEnter, Pill } from "../../../workbench/controls";
import { useWorkbench } from "../../../workbench/workbench";
import { searchWords } from "../words";

/** What is typed, and where to look. The empty folder is the whole vault. */
export type TypedQuery = Readonly<{ text: string; folder: string }>;

export const NO_QUERY: TypedQuery = { text: "", folder: "" };

interface QueryBoxProps {
  readonly words: Readonly<{ label: string; placeholder: string }>;
  readonly query: TypedQuery;
  readonly isFixed?: boolean;
  readonly edit: (changes: Partial<TypedQuery>) => void;
  readonly onEnter: () => void;
  /** Beside the button that chooses a folder. */
  readonly children: ComponentChildren;
}

export function QueryBox(props: QueryBoxProps): VNode {
  const { words: own, query, isFixed, edit, onEnter, children } = props;
  const { shell, words } = useWorkbench();
  const { box } = searchWords(words);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isEnter(event) || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  };
  async function chooseFolder(): Promise<void> {
    const folder = await shell.pickFolder();
    if (folder !== null) edit({ folder });
  }

  return (
    <div class="razor-box razor-composer">
      <textarea
        aria-label={own.label}
        placeholder={own.placeholder}
        rows={1}
        value={query.text}
        readOnly={isFixed}
        onInput={(event) => edit({ text: event.currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      {query.folder !== "" && (
        <fieldset class="razor-flow razor-pills" aria-label={box.inFolder} disabled={isFixed}>
          <span class="razor-muted">{box.inFolder}</span>
          <Pill name={query.folder} onRemove={() => edit({ folder: "" })} />
        </fieldset>
      )}
      <div class="razor-flow razor-composer-bar">
        <IconButton
          icon="folder"
          label={box.chooseFolder}
          disabled={isFixed}
          onPress={() => void chooseFolder()}
        />
        {children}
      </div>
    </div>
  );
}
