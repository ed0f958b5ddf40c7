import type { TaskRecord } from "../../../core/queue/task";
import type { Views } from "../../../workbench/feature";
import { editorWords } from "../../../workbench/words";
import { ADOPTION } from "../adoption-task";
import { CONTENT_SYNTHESIS } from "../content-task";
import { excerptedBy } from "../excerpting/excerpts";
import { METADATA_SYNTHESIS } from "../metadata-task";
import { changedNothing, whyUnchanged } from "../revision/task";
import { authoringWords } from "../words";

/** Tells of adoptions, of revisions that changed nothing, and of new notes that are ready. */
export const announce: Views["announce"] = async ({ razor, shell, words }, tasks) => {
  const { notices } = authoringWords(words);
  const { show, open } = editorWords(words).notices;
  const toHistory = { label: show, run: () => shell.revealSidebar("history") };
  const ofType = (...types: string[]): TaskRecord[] =>
    tasks.filter(
      ({ status, taskType, action }) =>
        status === "Completed" && types.includes(taskType) && action === null,
    );

  const adopted = ofType(ADOPTION).length;
  if (adopted > 0) shell.notify(notices.adopted(adopted));
  for (const task of tasks.filter(changedNothing))
    shell.notify(notices.unchanged(task.label, await whyUnchanged(razor, task)), toHistory);
  const excerpted = await excerptedBy(razor, ofType(CONTENT_SYNTHESIS));
  if (excerpted.length > 0) shell.notify(notices.excerpted(excerpted));

  const unfinished = new Set(razor.queue.view().tasks.map(({ targetId }) => targetId));
  const written = ofType(METADATA_SYNTHESIS, CONTENT_SYNTHESIS).map(({ targetId }) => targetId);
  const index = await razor.catalog.index();
  const ready = [...new Set(written)]
    .flatMap((nodeId) => (unfinished.has(nodeId) ? [] : index.withId(nodeId)))
    // The user has just watched that one appear.
    .filter(({ path }) => path !== shell.activeNote());
  const [first, second] = ready;
  if (!first) return;
  shell.notify(
    notices.ready(ready.map(({ name }) => name)),
    second ? toHistory : { label: open, run: () => shell.openNote(first.path) },
  );
};
