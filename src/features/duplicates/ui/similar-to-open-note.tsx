import type { VNode } from "preact";
import { noteNameOf } from "../../../core/notes/names";
import { IconButton } from "../../../workbench/controls";
import { useActiveNote, useLoaded } from "../../../workbench/hooks";
import { useWords } from "../../../workbench/words";
import { useWorkbench } from "../../../workbench/workbench";
import { duplicateWords } from "../words";
import { openComparison } from "./compare-dialog";
import { MatchBody } from "./match-list";

const NOTES_SHOWN = 3;

export function SimilarToOpenNote(): VNode | null {
  const workbench = useWorkbench();
  const { razor, shell } = workbench;
  const messages = useWords(duplicateWords);
  const path = useActiveNote();
  const { value: similar } = useLoaded(
    () => (path === null ? [] : razor.similarity.similarTo(path, NOTES_SHOWN)),
    [path],
    ["locks"],
  );
  if (path === null || !similar) return null;

  const compareWithAny = async (): Promise<void> => {
    const other = await shell.pickNote();
    if (other !== null) openComparison(workbench, [path, other]);
  };
  return (
    <section class="razor-matches">
      <div class="razor-row razor-matches-head">
        <h3 class="razor-grow">{messages.similar(noteNameOf(path))}</h3>
        <IconButton
          icon="git-compare"
          label={messages.compareWith}
          onPress={() => void compareWithAny()}
        />
      </div>
      {similar.length === 0 && <div class="razor-muted">{messages.noneSimilar}</div>}
      <ul class="razor-items">
        {similar.map((note) => (
          <li key={note.path} class="razor-match">
            <MatchBody match={{ ...note, paths: [path, note.path] }} shown={[note.path]} />
          </li>
        ))}
      </ul>
    </section>
  );
}
