import * as z from "zod";
import { textField } from "../../core/commands/fields";
import { pickedBy } from "../../core/commands/picked-by";
import { runJob } from "../../core/commands/task-report";
import type { Picked } from "../../core/engine/picked";
import { needsReview } from "../../core/queue/task";
import { commandsWith } from "../../workbench/command-table";
import { startFree } from "../../workbench/free-job";
import { openHeldTask } from "../../workbench/review/open-held-task";
import type { Workbench } from "../../workbench/workbench";
import { planLinks } from "./link-task";
import { linkWords } from "./words";

/** One note's review opens at once. Those of several wait in the queue. */
async function offerLinks(workbench: Workbench, picked: Partial<Picked>): Promise<void> {
  const { razor, shell, words } = workbench;
  const { job, skipped } = await planLinks(razor, picked);
  const [unread] = skipped;
  if (unread) shell.notify(words.problem(unread));
  else if (job.requests.length === 0) shell.notify(linkWords(words).nothingToLink);
  const [task, second] = await razor.log.settle(await startFree(razor, job));
  if (task && !second && needsReview(task)) openHeldTask(workbench, task);
}

export const link = commandsWith(linkWords)("link", {
  input: { note: z.array(textField("note")).min(1) },
  args: ["note"],
  async run({ note }, session) {
    const { razor, words } = session;
    const { job, proposed, skipped } = await planLinks(razor, await pickedBy(session, note));
    const { json, lines, failures = [] } = await runJob(session, job);
    const isEmpty = proposed.length + skipped.length === 0;
    return {
      json: { ...json, proposed },
      lines: isEmpty ? [linkWords(words).nothingToLink] : lines,
      failures: [...failures, ...skipped.map((problem) => words.problem(problem))],
    };
  },
  actions: {
    "link-mentions": {
      on: "note",
      icon: "link",
      rank: "menu",
      inEditorMenu: true,
      when: ({ isFree, hasProse }) => isFree && hasProse,
      run: (workbench, { status }) => offerLinks(workbench, { notes: [status.path] }),
    },
    "link-mentions-in-notes": {
      on: "files",
      icon: "link",
      at: (workbench, picked) => () => offerLinks(workbench, picked),
    },
  },
});
