import type { VNode } from "preact";
import { NoteLink, TypeChip } from "../../../../workbench/controls";
import { useLoaded, useSettled } from "../../../../workbench/hooks";
import { useWords } from "../../../../workbench/words";
import { useWorkbench } from "../../../../workbench/workbench";
import { notesMatching } from "../../matching-notes";
import { authoringWords } from "../../words";
import { phrasesOf, type Creation } from "./use-creation";

const SHOWN = 4;
const TYPING_PAUSE_MS = 120;

/** Notes that the phrase being typed may already name, besides those that the step offers. */
export function SimilarNotes({ creation }: Readonly<{ creation: Creation }>): VNode | null {
  const offered = creation.step?.existing ?? [];
  const { razor } = useWorkbench();
  const { create } = useWords(authoringWords);
  const phrases = phrasesOf(useSettled(creation.entry, TYPING_PAUSE_MS));
  const phrase = phrases.length === 1 ? phrases[0] : undefined;
  const { value } = useLoaded(
    async () => {
      if (phrase === undefined) return [];
      const matches = await notesMatching(razor, phrase, SHOWN + offered.length);
      const index = await razor.catalog.index();
      return matches.flatMap(({ path }) => index.at(path) ?? []);
    },
    [phrase],
    ["locks"],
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
