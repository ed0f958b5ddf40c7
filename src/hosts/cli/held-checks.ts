import { reportIn } from "../../app/checked-reviews";
import type { Review } from "../../core/queue/reviews";
import type { TaskRecord } from "../../core/queue/task";
import { describeReport } from "./consistency-report";
import { startJob } from "../../core/commands/preview";
import type { Session } from "./session";

/**
 * Shows the check of a held proposal and, unless it passed, asks what to do. Gives null to go on to
 * the review, or else the tasks that take the proposal's place, if any.
 */
export async function answerCheck(session: Session, review: Review): Promise<TaskRecord[] | null> {
  const { razor, terminal } = session;
  const words = session.words.consistency;
  const report = reportIn(review);
  if (!report) return null;
  const { cli } = words;
  terminal.say(describeReport(report, words).join("\n"));
  if (report.verdict === "pass") return null;

  const rework = await razor.reworkOf(review);
  // Leaving out a hunk may be the fix. What is left is checked again.
  const mayReview = report.verdict === "warn" || (review.divisible && review.hunks.length > 1);
  const choice = await terminal.choose(cli.whatNext, [
    ...(mayReview ? [["review", cli.review] as const] : []),
    ["later", cli.later] as const,
    ...(rework ? [["back", cli.goBack] as const] : []),
    ["discard", cli.discard] as const,
  ]);
  if (choice === "review") return null;
  if (choice === "later") return [];
  let tasks: TaskRecord[] = [];
  if (rework && choice === "back") {
    const added = await terminal.text(cli.more, "");
    const instruction = words.instructionFor({
      ...rework,
      instruction: `${rework.instruction}\n${added}`.trim(),
    });
    const job = await razor.editing.revise(rework.path, { ...rework, instruction });
    tasks = await startJob(session, job);
  }
  await razor.reviews.replace(review.task.taskId, tasks);
  return tasks;
}
