import type { VNode } from "preact";
import { noteNameOf } from "../../../../core/notes/names";
import { Icon, IconButton, Pill } from "../../../../workbench/controls";
import { TypeSelect } from "../../../../workbench/type-select";
import { editorWords, sidebarWords, useWords } from "../../../../workbench/words";
import { useWorkbench } from "../../../../workbench/workbench";
import { authoringWords } from "../../words";
import { ChooseLanguage, ConfirmButton, StubOnly } from "./confirm-controls";
import type { Creation } from "./use-creation";

const MOST_ROWS = 8;

/** The text, the notes that go with it, and the choices that can be made before the model is asked. */
export function Composer({ creation }: Readonly<{ creation: Creation }>): VNode {
  const { shell } = useWorkbench();
  const { create } = useWords(authoringWords);
  const { cancel } = useWords(sidebarWords);
  const { form } = useWords(editorWords);
  const { entry, edit, isIdentifying } = creation;
  const { text, sources, above } = entry;

  async function addSource(): Promise<void> {
    const path = await shell.pickSource();
    if (path !== null) edit({ sources: [...sources.filter((old) => old.path !== path), { path }] });
  }
  async function addChild(): Promise<void> {
    const path = await shell.pickNote();
    if (path !== null) edit({ above: [...new Set([...(above ?? []), path])] });
  }

  return (
    <div class="razor-box razor-composer">
      {above && (
        <fieldset class="razor-flow razor-pills" aria-label={create.above} disabled={isIdentifying}>
          <span class="razor-muted">{create.above}</span>
          {above.map((path) => (
            <Pill
              key={path}
              name={noteNameOf(path)}
              onRemove={() => edit({ above: above.filter((other) => other !== path) })}
            />
          ))}
          <IconButton icon="plus" label={create.addNote} onPress={() => void addChild()} />
        </fieldset>
      )}
      <textarea
        aria-label={create.label}
        placeholder={above ? create.abovePlaceholder : create.placeholder}
        rows={text.split("\n", MOST_ROWS).length}
        value={entry.choice?.name ?? text}
        readOnly={isIdentifying}
        onInput={(event) => edit({ text: event.currentTarget.value })}
      />
      {sources.length > 0 && (
        <fieldset class="razor-flow razor-pills" aria-label={create.from}>
          <span class="razor-muted">{create.from}</span>
          {sources.map((source) => (
            <Pill
              key={source.path}
              name={
                source.excerpt ? create.excerpt(noteNameOf(source.path)) : noteNameOf(source.path)
              }
              onRemove={() => edit({ sources: sources.filter((other) => other !== source) })}
            />
          ))}
        </fieldset>
      )}
      {entry.guidance !== undefined && (
        <input
          type="text"
          class="razor-guidance"
          aria-label={form.guidance}
          placeholder={form.guidanceExample}
          value={entry.guidance}
          onInput={(event) => edit({ guidance: event.currentTarget.value })}
        />
      )}
      {isIdentifying ? (
        <div class="razor-flow razor-composer-bar">
          <span class="razor-row razor-grow razor-muted" role="status">
            <Icon name="loader-2" spins />
            {create.identifying}
          </span>
          <button type="button" onClick={creation.back}>
            {cancel}
          </button>
        </div>
      ) : (
        <div class="razor-flow razor-composer-bar">
          <TypeSelect
            class="dropdown razor-select"
            aria-label={create.type}
            value={entry.nodeType ?? null}
            none={create.anyType}
            onChoose={(nodeType) => edit({ nodeType })}
          />
          <ChooseLanguage creation={creation} />
          <IconButton icon="paperclip" label={create.addSource} onPress={() => void addSource()} />
          <IconButton
            icon="message-square"
            label={form.guidance}
            onPress={() => edit({ guidance: entry.guidance === undefined ? "" : undefined })}
          />
          <StubOnly creation={creation} />
          <ConfirmButton creation={creation} />
        </div>
      )}
    </div>
  );
}
