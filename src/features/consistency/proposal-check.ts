import type { ChangeSet } from "../../core/changes/change-set";
import { hunksOf } from "../../core/changes/review";
import { ProblemError } from "../../core/ports/problem";
import type { ProposalCheck, TaskContext } from "../../core/queue/task-handler";
import { notRun, reportOf, withinContext } from "./findings";
import { bodyOf, plainText } from "./guide-notes";
import { judge, type Subject } from "./judge";
import { CONSISTENCY_CHECK, type ConsistencyParts } from "./parts";
import { CHECK_IDS, SUMMARY_CHARACTERS, type ConsistencyReport, type Origin } from "./report";
import { readSources, relatedTo } from "./sources";

/** What a task is about to change. */
export interface Occasion {
  readonly origin: Origin;
  /** The note that is written, then any that are merged into it. */
  readonly paths: readonly [string, ...string[]];
}

/** The notes that the check of such a proposal would send. Empty when it would make no call. */
export async function notesToSend(parts: ConsistencyParts, { paths }: Occasion): Promise<string[]> {
  const [path] = paths;
  if (!(await parts.maySend(CONSISTENCY_CHECK, path, true))) return [];
  const related = await relatedTo(parts, paths);
  const sent: string[] = [];
  // A merged note inherits the map entries of the others.
  for (const member of paths) {
    const { sources } = await readSources(parts, { path: member, related });
    sent.push(...sources.map((source) => source.path));
  }
  return sent.length === 0 ? [] : [...new Set([path, ...sent])];
}

/** The summary names the changed sections, so that nothing of the writing task reaches the check. */
function subjectOf(path: string, before: string, after: string): Subject {
  const hunks = hunksOf({ path, before: bodyOf(before), after: bodyOf(after) });
  const headings = [...new Set(hunks.map(({ heading }) => heading).filter(Boolean))];
  const passages = hunks.map(({ added }) => added.join("\n").trim());
  return {
    path,
    text: plainText(after),
    changed: passages.filter(Boolean).join("\n\n"),
    summary: Array.from(headings.join(", ")).slice(0, SUMMARY_CHARACTERS).join(""),
  };
}

async function reportOn(
  parts: ConsistencyParts,
  context: TaskContext,
  { origin, paths }: Occasion,
  subject: Subject,
  { files }: ChangeSet,
): Promise<ConsistencyReport> {
  // The proposal itself may bring the tag that excludes its note.
  const objection = await parts.privacy.objection(
    subject.path,
    true,
    files.find(({ path }) => path === subject.path)?.after ?? "",
  );
  if (objection) throw new ProblemError(objection);
  // Chosen once, from the notes as the preview saw them.
  const related = await context.once("related notes", () => relatedTo(parts, paths));
  const proposed = new Map(files.flatMap(({ path, after }) => (after ? [[path, after]] : [])));
  const all = await readSources(parts, { path: subject.path, related }, proposed);
  // Text that is only removed can contradict nothing, but may leave the map entry untrue.
  const needed = all.sources.filter(({ check }) => check === "CV-1" || subject.changed !== "");
  const { sources, gaps } = withinContext(parts, subject, { ...all, sources: needed });
  try {
    return reportOf(subject, origin, gaps, await judge(parts, context, subject, sources));
  } catch (error) {
    const checks = sources.map(({ check }) => check);
    return reportOf(subject, origin, [...gaps, ...notRun(context, error, checks)]);
  }
}

/** Checks what a task proposes, with the check's own profile. A fault is a warning: the proposal is paid for. */
export async function checkProposal(
  parts: ConsistencyParts,
  taskContext: TaskContext,
  occasion: Occasion,
  changes: ChangeSet,
): Promise<ProposalCheck | null> {
  const [path] = occasion.paths;
  const edit = changes.files.find((file) => file.path === path);
  if (!edit?.after) return null;
  const subject = { ...subjectOf(path, edit.before ?? "", edit.after), from: occasion.paths };
  const context = { ...taskContext, task: { ...taskContext.task, taskType: CONSISTENCY_CHECK } };
  const report = await reportOn(parts, context, occasion, subject, changes).catch(
    (error: unknown) => reportOf(subject, occasion.origin, notRun(context, error, CHECK_IDS)),
  );
  const warnings = report.checks.flatMap(({ id, warnings: own }) =>
    own.map(({ kind }) => `${id} ${kind}`),
  );
  return { path, verdict: report.verdict, warnings, report };
}
