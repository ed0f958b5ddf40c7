import { CONTENT_SYNTHESIS } from "../features/authoring/content-task";
import { METADATA_SYNTHESIS } from "../features/authoring/metadata-task";
import { REVISION, TEXT_REVISION } from "../features/authoring/revision/task";
import { hunksOf, type ReviewHunk } from "../core/changes/review";
import {
  DEDUP_KEEP,
  DEDUP_RESOLUTION,
  resolutionSchema,
  TEXT_MERGE,
} from "../features/duplicates/resolution-task";
import { namesIn } from "../features/duplicates/ruling";
import { DISTINCT_RULING, rulingsSchema } from "../features/duplicates/ruling-task";
import { excerptOf, namesOf, type Incident } from "../features/lessons/incidents";
import { visibleLinesOf } from "../core/notes/hidden-text";
import { noteNameOf } from "../core/notes/names";
import { isRecord } from "../core/ports/json";
import type { FileEdit } from "../core/ports/vault";
import type { Review } from "../core/queue/reviews";
import type { TaskRecord } from "../core/queue/task";
import { undoPayloadSchema } from "../core/queue/undo-task";
import { JUDGED_PAIRS, judgedPairSchema } from "../features/consistency/contradiction-task";
import { conflictsOf } from "../features/consistency/report";
import { claimsOf } from "../features/facts/claims";
import { factStandingOf } from "../features/facts/section";
import { reportIn } from "./checked-reviews";
import type { Core } from "./core";

/** The tasks whose undo is a judgment of what they made. */
const WORTH_ASKING = [CONTENT_SYNTHESIS, REVISION, DEDUP_RESOLUTION, DEDUP_KEEP];

type Facts = Pick<Incident, "kind"> & Partial<Incident>;

const incidentOf = ({ taskId, label, paths }: TaskRecord, facts: Facts): Incident => ({
  ...{ taskId, subject: label, paths },
  ...facts,
  before: excerptOf(facts.before ?? ""),
  after: excerptOf(facts.after ?? ""),
  evidence: excerptOf(facts.evidence ?? ""),
});

const added = (edit: FileEdit, hunks: readonly ReviewHunk[] = hunksOf(edit)): string =>
  hunks.map((hunk) => visibleLinesOf(edit.after ?? "", hunk.added)).join("\n");
const removed = (edit: FileEdit, hunks: readonly ReviewHunk[] = hunksOf(edit)): string =>
  hunks.map((hunk) => visibleLinesOf(edit.before ?? "", hunk.removed)).join("\n");

/** Refuted claims that the edit took out. */
function correctedClaims(edit: FileEdit): Facts[] {
  const written = new Map(
    claimsOf(edit.before ?? "").map(({ text, markdown }) => [text, markdown]),
  );
  const standing = new Set(claimsOf(edit.after ?? "").map(({ text }) => text));
  return (factStandingOf(edit.before ?? "")?.findings ?? [])
    .filter(({ verdict, claim }) => verdict === "refuted" && !standing.has(claim))
    .map(({ claim, sources: [source] }) => ({
      kind: "refuted",
      // In plain words, a link to a withheld note could no longer be told.
      before: written.get(claim) ?? "",
      after: added(edit),
      ...(source && "path" in source
        ? { evidence: source.title, paths: [edit.path, source.path] }
        : { evidence: source?.quote ?? source?.title }),
    }));
}

/** Contradictions between notes whose side in this note the edit took out. */
async function settledContradictions({ records }: Core, edit: FileEdit): Promise<Facts[]> {
  return [...(await records.all(JUDGED_PAIRS)).values()].flatMap((stored): Facts[] => {
    const { a, b = "", finding } = judgedPairSchema.safeParse(stored).data ?? {};
    if (!a || !finding || (edit.path !== a && edit.path !== b)) return [];
    const quotes = [finding.noteQuote, finding.otherQuote];
    const [own = "", evidence] = edit.path === a ? quotes : quotes.reverse();
    if (!edit.before?.includes(own) || edit.after?.includes(own)) return [];
    return [{ kind: "contradiction", before: own, after: added(edit), evidence, paths: [a, b] }];
  });
}

async function factsOf(core: Core, task: TaskRecord, payload: unknown): Promise<Facts[]> {
  const { log } = core.engine();
  const firstEdit = async (): Promise<FileEdit | undefined> =>
    (await log.changesOf(task))?.files[0];
  if (task.action === "undo") {
    const undone = await log.get(undoPayloadSchema.parse(payload).taskId);
    const edit = WORTH_ASKING.includes(undone.taskType) && (await firstEdit());
    return edit ? [{ kind: "undo", taskId: undone.taskId, before: removed(edit) }] : [];
  }
  switch (task.taskType) {
    case REVISION:
    case TEXT_REVISION: {
      const edit = await firstEdit();
      return edit ? [...correctedClaims(edit), ...(await settledContradictions(core, edit))] : [];
    }
    case DEDUP_RESOLUTION:
    case TEXT_MERGE:
    case DEDUP_KEEP: {
      const { keep, others } = resolutionSchema.parse(payload);
      // Only names that the kept note now has: a more private note's is not passed on.
      const index = await core.catalog.index();
      const isAlias = (path: string): boolean =>
        index.named(noteNameOf(path)).some((note) => note.path === keep.path);
      const before = namesOf(others.map(({ path }) => path).filter(isAlias));
      return before === "" ? [] : [{ kind: "merge", before, paths: [keep.path] }];
    }
    case DISTINCT_RULING: {
      const { rulings, forget } = rulingsSchema.parse(payload);
      return forget
        ? []
        : [
            {
              kind: "distinct",
              paths: rulings.flatMap(namesIn).filter((name) => name.endsWith(".md")),
            },
          ];
    }
    case METADATA_SYNTHESIS: {
      const { suggestedType: before, nodeType: after } = isRecord(payload) ? payload : {};
      const isOverridden =
        typeof before === "string" && typeof after === "string" && before !== after;
      return isOverridden ? [{ kind: "type", before, after }] : [];
    }
    default:
      return [];
  }
}

/** What there may be to learn from a task that has just completed. Calls no model. */
export const incidentsIn = async (
  core: Core,
  task: TaskRecord,
  payload: unknown,
): Promise<Incident[]> =>
  (await factsOf(core, task, payload)).map((facts) => incidentOf(task, facts));

/** The same for hunks that the user turned down. Where the check had failed, the reason is known. */
export function incidentsInRejection(review: Review, rejected: readonly ReviewHunk[]): Incident[] {
  const { task, path, edit } = review;
  const conflicts = reportIn(review)?.checks.flatMap(conflictsOf) ?? [];
  const after = removed(edit, rejected);
  const facts: Facts[] =
    conflicts.length === 0
      ? [{ kind: "rejection", before: added(edit, rejected), after, paths: [path] }]
      : conflicts.map((one) => ({
          kind: "contradiction",
          before: one.noteQuote,
          after,
          evidence: one.otherQuote,
          paths: [path, one.path],
        }));
  return facts.map((each) => incidentOf(task, each));
}
