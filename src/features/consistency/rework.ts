import { Estimator, type Estimate } from "../../core/engine/estimator";
import type { Correction, RevisionRequest } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { visibleLinesOf } from "../../core/notes/hidden-text";
import { LIMITS } from "../../core/ports/limits";
import { onProblem } from "../../core/ports/problem";
import type { Review } from "../../core/queue/reviews";
import type { Vocabulary } from "../../core/words/vocabulary";
import { conflictsOf, reportIn, type Contradiction } from "./report";
import { consistencyWords } from "./words";

/** What the user takes back to a revision that its check held. */
export interface Rework {
  readonly request: RevisionRequest;
  /** The passages that the proposal wrote, without comments. */
  readonly draft: string;
  /** The conflicts to put right, less those whose quotation the revising model may not see. */
  readonly conflicts: readonly Contradiction[];
}

const conflictsIn = (review: Review): Contradiction[] =>
  reportIn(review)?.checks.flatMap(conflictsOf) ?? [];

export const objectionsTo = (review: Review): Correction[] =>
  conflictsIn(review).map(({ noteQuote, otherQuote, path }) => ({
    kind: "contradiction",
    before: noteQuote,
    evidence: otherQuote,
    paths: [review.path, path],
  }));

/** Null for a task that has no instruction to go back to, such as a merge. */
export async function reworkOf(razor: Razor, review: Review): Promise<Rework | null> {
  const { task, edit, hunks } = review;
  const [request] = razor.hooks("revisionOf").flatMap((revisionOf) => revisionOf(review) ?? []);
  if (!request) return null;
  const conflicts: Contradiction[] = [];
  for (const conflict of conflictsIn(review)) {
    if (await razor.maySend(task.taskType, conflict.path)) conflicts.push(conflict);
  }
  const draft = hunks
    .flatMap(({ added }) => visibleLinesOf(edit.after ?? "", added).trim() || [])
    .join("\n\n");
  return { request, draft, conflicts };
}

/** The next request: the instruction, what the user adds, then the conflicts and the draft as far as they fit. */
export function revisionFrom(
  { request, conflicts, draft }: Rework,
  words: Vocabulary,
  added = "",
): RevisionRequest {
  const text = consistencyWords(words).rework;
  const instruction = [
    ...conflicts.map(({ noteQuote, otherQuote }) => text.conflict(noteQuote, otherQuote)),
    ...(draft === "" ? [] : [`${text.draft}\n${draft}`]),
  ].reduce((sofar, more) => {
    const longer = `${sofar}\n\n${more}`;
    return longer.length > LIMITS.typedCharacters ? sofar : longer;
  }, `${request.instruction}\n${added}`.trim());
  return { ...request, instruction };
}

/** Null if no answer to the review would have it checked again. */
export async function costOfCheckingAgain(razor: Razor, review: Review): Promise<Estimate | null> {
  const { task, divisible, hunks } = review;
  const mayBePart = divisible && hunks.length > 1;
  const report = reportIn(review);
  if (!report || report.isCosmetic || (report.verdict === "pass" && !mayBePart)) return null;
  const request = razor.queue.requestOf(task.taskId);
  const cost = await razor.get(Estimator).estimateCheck(request).catch(onProblem(null));
  return cost?.tokens ? cost : null;
}
