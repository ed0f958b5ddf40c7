import { noteNameOf } from "../../../core/notes/names";
import { groupOf, type TaskRequest } from "../../../core/queue/task";
import { listOf } from "../../../core/words/format";
import { askFirst } from "../../../workbench/confirmation";
import type { Fix, Views } from "../../../workbench/feature";
import { startFree } from "../../../workbench/free-job";
import { Editing } from "../editing";
import { authoringWords } from "../words";

/** Stubs, notes that lack sections, and copies that share an id. */
export const concerns: Views["concerns"] = (workbench, vault, isInHand) => {
  const { razor, words } = workbench;
  const { concerns: say, tasks } = authoringWords(words);
  const editing = razor.get(Editing);
  const write = (label: string, paths: readonly string[]): Fix => ({
    label,
    async run() {
      const requests: TaskRequest[] = [];
      for (const path of paths) requests.push(...(await editing.generate(path)).requests);
      const job = { requests, group: requests.length > 1 ? groupOf(requests) : undefined };
      const title = `${tasks.ContentSynthesis}: ${listOf(paths.map(noteNameOf))}`;
      askFirst(workbench, { title, job, yes: say.start });
    },
  });
  const stubs = vault.stubs.filter((path) => !isInHand(path));
  return [
    {
      title: say.stubs,
      items: stubs.map((path) => ({ path, fix: write(say.write, [path]) })),
      fixAll: write(say.writeAll, stubs),
    },
    {
      title: say.outOfSchema,
      items: vault.outOfSchema
        .filter(({ path }) => !isInHand(path))
        .map(({ path, nodeType, missing }) => ({
          path,
          detail: listOf(missing.map((key) => words.field(nodeType, key))),
          fix: write(say.addSections, [path]),
        })),
    },
    {
      title: say.copies,
      items: vault.copies.flat().map((path) => ({
        path,
        detail: path,
        fix: { label: say.renewId, run: async () => startFree(razor, await editing.renewId(path)) },
      })),
    },
  ];
};
