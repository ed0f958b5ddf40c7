import type { VNode } from "preact";
import type { NoteEntry } from "../../../../core/notes/note-index";
import { noteTarget } from "../../../../workbench/actions";
import { attempt } from "../../../../workbench/attempt";
import { NoteLink, TypeChip } from "../../../../workbench/controls";
import { Paged } from "../../../../workbench/paged";
import { useWords } from "../../../../workbench/words";
import { useWorkbench } from "../../../../workbench/workbench";
import { extensionOf, usesOf, type NoteUse } from "../../existing-note";
import { authoringWords } from "../../words";
import { openAdopt } from "../adopt-dialog";
import { openGenerate } from "../generate-dialog";
import { openRevise } from "../revise-dialog";
import type { Creation } from "./use-creation";

const SHOWN = 4;

type NotesProps = Readonly<{ creation: Creation; paths: readonly string[] }>;

/** Notes with names near what was typed, or near the model's names for it. Enter takes none of them. */
export function SimilarNotes({ creation }: Readonly<{ creation: Creation }>): VNode | null {
  const { create } = useWords(authoringWords);
  const paths = creation.step?.similar.map(({ path }) => path) ?? [];
  return paths.length === 0 ? null : (
    <section class="razor-similar" aria-label={create.similar}>
      <div class="razor-muted">{create.similar}</div>
      <KnownNotes creation={creation} paths={paths} />
    </section>
  );
}

/** Each note with what can be done with it in place of a new one. Its link opens it. */
export function KnownNotes({ creation: { entry, step }, paths }: NotesProps): VNode {
  const workbench = useWorkbench();
  const { known, actions } = useWords(authoringWords);
  const { sources, above } = entry;
  const { tasks } = workbench.razor.queue.view();
  const buttonFor = (note: NoteEntry, use: NoteUse): VNode | null => {
    if (use === "open") return null;
    const { path } = note;
    const instruction = extensionOf(note, entry, workbench.words);
    const generate = async (): Promise<void> => {
      const target = await noteTarget(workbench, path);
      if (target) openGenerate(workbench, target);
    };
    const [title, run] = (
      {
        adopt: [actions.adopt.short, () => openAdopt(workbench, { notes: [path] })],
        generate: [actions.generate.short, generate],
        review: [known.review, generate],
        extend: [known.extend, () => openRevise(workbench, { path, instruction, sources })],
      } as const
    )[use];
    return (
      <button
        key={use}
        type="button"
        class="razor-small"
        title={known.uses[use]}
        onClick={() => attempt(workbench, run)}
      >
        {title}
      </button>
    );
  };
  return (
    <Paged items={paths} first={SHOWN} class="razor-items">
      {(path) => {
        const note = step?.notes.find((one) => one.path === path);
        return (
          <li key={path} class="razor-row razor-known-note">
            <span class="razor-grow">
              <NoteLink path={path} />
            </span>
            {note?.node && <TypeChip type={note.node.nodeType} />}
            {note && !above && usesOf(note, tasks).map((use) => buttonFor(note, use))}
          </li>
        );
      }}
    </Paged>
  );
}
