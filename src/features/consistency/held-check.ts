import type { Session } from "../../core/commands/session";
import { startJob } from "../../core/commands/start-job";
import type { Hooks } from "../../core/engine/hooks";
import { blocksWriting } from "../../core/queue/proposal";
import type { Review } from "../../core/queue/reviews";
import type { TaskRecord } from "../../core/queue/task";
import { Consistency } from "./consistency";
import { hasConflict, reportIn, type ConsistencyReport } from "./report";
import { describeReport, describeWarning, gistOf } from "./report-text";
import { costOfCheckingAgain, revisionFrom, reworkOf } from "./rework";
import { consistencyWords } from "./words";

/** One line, unless something conflicts. Why a check could not run is added, since that needs a remedy. */
function reportLines({ words }: Session, report: ConsistencyReport): string[] {
  if (hasConflict(report)) return describeReport(report, words);
  const text = consistencyWords(words);
  const faults = report.checks.flatMap(({ warnings }) =>
    warnings.flatMap((one) => (one.kind === "not-run" ? describeWarning(one, words) : [])),
  );
  return [
    text.brief.line(text.verdicts[report.verdict], gistOf(report, words)),
    ...new Set(faults),
  ];
}

export async function describeHeldCheck(session: Session, review: Review): Promise<string[]> {
  const { razor, words, terminal, options } = session;
  const { cli, ui } = consistencyWords(words);
  const report = reportIn(review);
  if (!report) return [];
  const mayAsk = !hasConflict(report) && !options.dryRun && !options.preview;
  const asks = mayAsk && (await razor.get(Consistency).takeMapQuestion(report));
  const cost = terminal.takesDefaults ? null : await costOfCheckingAgain(razor, review);
  return [
    ...reportLines(session, report),
    ...(asks ? [ui.mapQuestion, cli.toScaffold, cli.toSilence] : []),
    ...(review.check?.isOverruled ? [ui.overruled] : []),
    ...(blocksWriting(review.check) && !terminal.isInteractive
      ? [cli.toOverrule(review.task.taskId)]
      : []),
    ...(cost ? [ui.paidAgain(words.budget.estimate(cost))] : []),
  ];
}

/** Shows the check of a held proposal and, unless it passed, asks what to do. */
export const answerHeldCheck: Hooks["answerCheck"] = async (session, review) => {
  const { razor, terminal, words } = session;
  const { cli, ui } = consistencyWords(words);
  const report = reportIn(review);
  if (!report) return null;
  terminal.say((await describeHeldCheck(session, review)).join("\n"));
  if (report.verdict === "pass") return null;

  const rework = await reworkOf(razor, review);
  const isBlocked = blocksWriting(review.check);
  // Leaving out a hunk may be the fix. What is left is checked again.
  const mayReview = !isBlocked || (review.divisible && review.hunks.length > 1);
  const choices = [
    ...(mayReview ? [["review", cli.review] as const] : []),
    ["later", cli.later] as const,
    ...(rework ? [["back", cli.goBack] as const] : []),
    ["discard", cli.discard] as const,
    ...(isBlocked ? [["overrule", ui.overrule] as const] : []),
  ];
  const unfold = hasConflict(report) ? [] : [["report", cli.showReport] as const];
  let choice = await terminal.choose(cli.whatNext, [...choices, ...unfold]);
  if (choice === "report") {
    terminal.say(describeReport(report, words).join("\n"));
    choice = await terminal.choose(cli.whatNext, choices);
  }
  if (choice === "overrule") await razor.queue.overrule(review.task.taskId);
  if (choice === "review" || choice === "overrule") return null;
  if (choice === "later") return [];
  let tasks: TaskRecord[] = [];
  if (rework && choice === "back") {
    const request = revisionFrom(rework, words, await terminal.text(cli.more, ""));
    const [job] = await razor.gather("revise", request);
    if (job) tasks = await startJob(session, job);
  }
  await razor.reviews.replace(review.task.taskId, tasks);
  return tasks;
};
