import * as z from "zod";
import { oneOf } from "../../../core/commands/fields";
import type { Session } from "../../../core/commands/session";
import { startJob } from "../../../core/commands/start-job";
import { reportTasks } from "../../../core/commands/task-report";
import type { Hooks } from "../../../core/engine/hooks";
import { bodyOf } from "../../../core/notes/frontmatter";
import type { TaskRecord } from "../../../core/queue/task";
import { commandsWith } from "../../../workbench/command-table";
import { discardHeld, mergeHeld, openHeld, writeHeld, type HeldDuplicate } from "../held/answers";
import { duplicateWords } from "../words";

const ANSWERS = ["merge", "write", "discard"] as const;

/** Gives the tasks that carry the answer out. */
async function answer(
  session: Session,
  held: HeldDuplicate,
  choice: (typeof ANSWERS)[number],
): Promise<TaskRecord[]> {
  const { razor } = session;
  if (choice === "merge") return startJob(session, await mergeHeld(razor, held));
  if (choice === "discard") return discardHeld(razor, held.task);
  await writeHeld(razor, held);
  return [held.task];
}

export const decideCommand = commandsWith(duplicateWords)("decide", {
  input: { task: z.string(), answer: oneOf(ANSWERS) },
  args: ["task", "answer"],
  hasNoPreview: true,
  async run({ task, answer: choice }, session) {
    const held = await openHeld(session.razor, task);
    const tasks = await answer(session, held, choice);
    const report = await reportTasks(session, tasks);
    const { discarded } = duplicateWords(session.words).held;
    return tasks.length > 0 ? report : { ...report, lines: [discarded] };
  },
});

export const askAboutDuplicate: Hooks["answerDuplicate"] = async (session, { taskId, reason }) => {
  const { razor, terminal, words } = session;
  const say = duplicateWords(words).held;
  const held = await openHeld(razor, taskId);
  const [closest] = held.others;
  terminal.say(
    [bodyOf(held.body.text).trim(), ...(reason ? [words.problem(reason)] : [])].join("\n\n"),
  );
  const choice = await terminal.choose(say.question, [
    [null, say.later],
    ...(closest === undefined ? [] : [["merge", say.mergeInto(closest)] as const]),
    ["write", say.write],
    ["discard", say.discard],
  ] as const);
  return choice ? answer(session, held, choice) : [];
};
