import * as z from "zod";
import { textOfHunks, type ReviewHunk } from "../../core/changes/review";
import type { Correction } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { withoutComments } from "../../core/notes/hidden-text";
import { startOf } from "../../core/notes/note-openings";
import type { Language } from "../../core/ports/language";
import type { Review } from "../../core/queue/reviews";
import type { TaskRecord } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { undoPayloadSchema } from "../../core/queue/undo-task";
import { contentSchema, type CandidateContent } from "./candidate";
import { lessonWords } from "./words";

/** The user set something right, and may say why. */
export const CORRECTIONS = ["undo", "rejection", "type", "distinct"] as const;

/** A task came upon a root cause, gave up an approach or exposed an assumption. */
const FINDINGS = ["refuted", "contradiction", "merge"] as const;

export const incidentSchema = z.object({
  kind: z.enum([...CORRECTIONS, ...FINDINGS]),
  taskId: z.string(),
  /** The note or concept. */
  subject: z.string(),
  /** What was given up, what stands instead, and the evidence. Any may be empty. */
  before: z.string(),
  after: z.string(),
  evidence: z.string(),
  /** The notes that these words come from. */
  paths: z.array(z.string()),
});

/** Something that happened, in the words of the notes concerned. */
export type Incident = z.infer<typeof incidentSchema>;

const EXCERPT_CHARACTERS = 400;

export function excerptOf(text: string): string {
  const line = withoutComments(text).replace(/\s+/g, " ").trim();
  const start = startOf(line, EXCERPT_CHARACTERS);
  return start.length < line.length ? `${start}…` : start;
}

/** An incident as a candidate. The user's reason, if there is one, is its signal. */
export const tell = (incident: Incident, language: Language, reason?: string): CandidateContent =>
  contentSchema.parse({
    stage: incident.kind === "type" ? "req" : "review",
    ...lessonWords(language).incidents[incident.kind](incident),
    ...(reason && { signal: reason }),
  });

const incidentOf = (task: TaskRecord, correction: Correction): Incident => ({
  taskId: task.taskId,
  subject: task.label,
  paths: [...(correction.paths ?? task.paths)],
  kind: correction.kind,
  before: excerptOf(correction.before ?? ""),
  after: excerptOf(correction.after ?? ""),
  evidence: excerptOf(correction.evidence ?? ""),
});

/** To undo what a model wrote, or the choice among duplicates, is to judge it. */
const isWorthAsking = ({ produces, needs }: TaskHandler): boolean =>
  produces === "keep" || (produces !== undefined && needs.length > 0);

/** What there may be to learn from a task that has just completed. Calls no model. */
export async function incidentsIn(
  razor: Razor,
  task: TaskRecord,
  payload: unknown,
): Promise<Incident[]> {
  if (task.action !== "undo")
    return (await razor.gather("corrections", task, payload))
      .flat()
      .map((one) => incidentOf(task, one));
  const { log, queue } = razor;
  const { taskId, taskType } = await log.get(undoPayloadSchema.parse(payload).taskId);
  const edit = isWorthAsking(queue.handlerFor(taskType)) && (await log.changesOf(task))?.files[0];
  return edit
    ? [incidentOf({ ...task, taskId }, { kind: "undo", before: textOfHunks(edit, "removed") })]
    : [];
}

/** The same for hunks that the user turned down. Where a check had failed, the reason is known. */
export function incidentsInRejection(
  razor: Razor,
  review: Review,
  rejected: readonly ReviewHunk[],
): Incident[] {
  const { task, path, edit } = review;
  const { needs, produces } = razor.queue.handlerFor(task.taskType);
  // No lesson can guide what code alone proposed.
  if (needs.length === 0 && produces === undefined) return [];
  const objections = razor.hooks("objections").flatMap((objectionsTo) => objectionsTo(review));
  const rejection: Correction = { kind: "rejection", before: textOfHunks(edit, "added", rejected) };
  return (objections.length > 0 ? objections : [rejection]).map((one) =>
    incidentOf(task, {
      ...one,
      after: textOfHunks(edit, "removed", rejected),
      paths: [...new Set([path, ...(one.paths ?? [])])],
    }),
  );
}
