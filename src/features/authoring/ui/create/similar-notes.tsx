import type { VNode } from "preact";
import { NoteLink, TypeChip } from "../../../../workbench/controls";
import { useLoaded, useSettled } from "../../../../workbench/hooks";
import { useMessages } from "../../../../workbench/sidebar/messages";
import { useWorkbench } from "../../../../workbench/workbench";
import { phrasesOf, type Entry } from "./next-step";

const SHOWN = 4;
const TYPING_PAUSE_MS = 120;

export interface SimilarNotesProps {
  readonly entry: Entry;
  /** Notes that are on show already. */
  readonly offered: readonly string[];
}

/** Notes that the phrase being typed may already name. */
export function SimilarNotes({ entry, offered }: SimilarNotesProps): VNode | null {
  const { razor } = useWorkbench();
  const { create } = useMessages();
  const phrases = phrasesOf(useSettled(entry, TYPING_PAUSE_MS));
  const phrase = phrases.length === 1 ? phrases[0] : undefined;
  const { value } = useLoaded(
    async () => {
      if (phrase === undefined) return [];
      const matches = await razor.duplicates.matchPhrase(phrase, SHOWN + offered.length);
      const index = await razor.notes.index();
      return matches.flatMap(({ path }) => index.at(path) ?? []);
    },
    [phrase],
    ["duplicates"],
  );
  const notes = value?.filter(({ path }) => !offered.includes(path)).slice(0, SHOWN) ?? [];
  return notes.length === 0 ? null : (
    <section class="razor-similar" aria-label={create.similar}>
      <div class="razor-muted">{create.similar}</div>
      <ul class="razor-items">
        {notes.map(({ path, node }) => (
          <li key={path} class="razor-row">
            <span class="razor-grow">
              <NoteLink path={path} />
            </span>
            {node && <TypeChip type={node.nodeType} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
