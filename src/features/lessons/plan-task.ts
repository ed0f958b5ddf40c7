import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { best, wordMatcher } from "../../core/evidence/word-match";
import { LANGUAGE_NAMES } from "../../core/models/prompt";
import { checkWith, objectOf } from "../../core/models/reply-schema";
import { freePath } from "../../core/notes/free-path";
import { nameKey, noteNameOf } from "../../core/notes/names";
import type { JsonSchema } from "../../core/ports/json";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { candidateSchema, candidateText, CARRIERS, type Candidate } from "./candidate";
import {
  DRAFT_PARTS,
  PART_NAMES,
  type Draft,
  type DraftPart,
  type Plan,
  type PlanItem,
  type Relation,
} from "./draft";
import { lessonBrief, lessonPath, type Lesson } from "./lesson-note";
import { LESSON_STATE, type LessonParts } from "./parts";

export const LESSON_PLAN = "LessonPlan";

/** How many lessons a model compares a new one with, however many there are. */
export const SHORTLIST = 5;

const payloadSchema = z.object({
  candidates: z.array(candidateSchema).readonly(),
  /** In place of each candidate's recommended one. */
  carrier: z.enum(CARRIERS).nullable(),
});

export type PlanPayload = z.output<typeof payloadSchema>;

type Known = Pick<Lesson, "path" | "whenToLoad" | "fix">;

const PART_LENGTH = 300;
const LONGEST = { tag: 24, title: 70 } as Partial<Record<DraftPart, number>>;

/** The parts that the user wrote, which no model rewords. What code says of an incident is too narrow to keep. */
function ownWords({
  origin,
  trigger,
  solution,
  verify,
  decision,
  alternatives,
  signal,
}: Candidate): Partial<Draft> {
  const given =
    origin === "comment"
      ? {
          whenToLoad: trigger,
          fix: solution,
          verify,
          decision,
          rejected: alternatives.join("\n"),
          signal,
        }
      : {
          signal: origin === "correction" ? signal : "",
          // The fix is what later prompts are sent, so a sentence goes there as it was said.
          [decision.length > PART_LENGTH ? "decision" : "fix"]:
            origin === "remember" ? decision : "",
        };
  return Object.fromEntries(Object.entries(given).filter(([, text]) => text !== ""));
}

function pointersOf({ pointers, notes, context, at }: Candidate): string {
  const links = context.paths.map((path) => `[[${path.replace(/\.md$/i, "")}]]`);
  const all = [...new Set([...pointers, ...links, notes])].filter(Boolean);
  return all.join("\n") || at.slice(0, 10);
}

async function draftOf(
  parts: LessonParts,
  context: TaskContext,
  candidate: Candidate,
): Promise<Pick<PlanItem, "draft" | "inferred">> {
  const own = ownWords(candidate);
  const wanted = PART_NAMES.filter((part) => !(part in own));
  const field = (part: DraftPart): JsonSchema => ({
    type: "string",
    minLength: 1,
    maxLength: LONGEST[part] ?? PART_LENGTH,
    description: DRAFT_PARTS[part],
  });
  const said = candidateText(candidate);
  const written = await parts.ask(context, {
    prompt: "lessonDraft",
    step: `draft of ${candidate.id}`,
    variables: { language: LANGUAGE_NAMES[parts.settings().language] },
    data: { candidate: said },
    notes: candidate.context.paths,
    schema: objectOf(Object.fromEntries(wanted.map((part) => [part, field(part)]))),
    check: checkWith(
      z.object(
        Object.fromEntries(wanted.map((part) => [part, z.string().trim().min(1, "is blank")])),
      ),
    ),
    maxOutputTokens: 2_000,
  });
  const draft = { ...written, ...own, pointers: pointersOf(candidate) } as Draft;
  const isName = (part: DraftPart): boolean => part in LONGEST;
  return {
    draft,
    inferred: wanted.filter(
      (part) => !isName(part) && !nameKey(said).includes(nameKey(draft[part])),
    ),
  };
}

/** The known lessons closest in words, of those that this model may see. */
async function shortlistFor(
  parts: LessonParts,
  subject: string,
  known: readonly Known[],
): Promise<Known[]> {
  const scores = wordMatcher(
    known.map(
      ({ path, whenToLoad, fix }) => `${noteNameOf(path)} ${whenToLoad} ${whenToLoad} ${fix}`,
    ),
    0.5,
  )(subject);
  const sharing = best(known, scores, scores.filter((score) => score > 0).length);
  const shortlist: Known[] = [];
  for (const lesson of sharing) {
    if (shortlist.length === SHORTLIST) break;
    if (await parts.maySend(LESSON_PLAN, lesson.path)) shortlist.push(lesson);
  }
  return shortlist;
}

const KINDS = ["unrelated", "duplicate", "contradicts"] as const;
const VERDICT = objectOf({
  reason: { type: "string", maxLength: 200, description: "One sentence." },
  relation: { type: "string", enum: [...KINDS] },
});
const verdictSchema = z.object({ reason: z.string(), relation: z.enum(KINDS) });

async function relationsOf(
  parts: LessonParts,
  context: TaskContext,
  lesson: Known,
  from: readonly string[],
  known: readonly Known[],
): Promise<Relation[]> {
  const shortlist = await shortlistFor(
    parts,
    `${noteNameOf(lesson.path)} ${lesson.whenToLoad} ${lesson.fix}`,
    known,
  );
  if (shortlist.length === 0) return [];
  const each = <T>(valueOf: (other: Known) => T): Record<string, T> =>
    Object.fromEntries(shortlist.map((other, place) => [`lesson_${place + 1}`, valueOf(other)]));
  const data = { ...each(lessonBrief), "new lesson": lessonBrief(lesson) };
  const verdicts = await parts.ask(context, {
    prompt: "lessonConflict",
    step: `conflicts in ${hashJson(data)}`,
    variables: { language: LANGUAGE_NAMES[parts.settings().language] },
    data,
    notes: [...from, ...shortlist.map(({ path }) => path)],
    picked: shortlist.map(({ path }) => path),
    schema: objectOf(each(() => VERDICT)),
    check: checkWith(z.object(each(() => verdictSchema))),
    maxOutputTokens: 1_500,
  });
  const found = shortlist.flatMap(({ path }, place) => {
    const { relation: kind = "unrelated", reason = "" } = verdicts[`lesson_${place + 1}`] ?? {};
    return kind === "unrelated" ? [] : { path, kind, reason };
  });
  const home = found.find(({ kind }) => kind === "duplicate");
  return found.map((one) => ({
    ...one,
    resolution: one === home ? "merge" : one.kind === "contradicts" ? "replace" : "keep",
  }));
}

/** Drafts each lesson, and compares it with the active ones and with those before it. Writes no note. */
export const planTask = (parts: LessonParts): TaskHandler<PlanPayload> => ({
  taskType: LESSON_PLAN,
  payload: payloadSchema,
  needs: ["chat"],
  serial: true,
  workload: (_, payload) => {
    const count = payload?.candidates.length ?? 1;
    return { inputTokens: 1_200 * count, outputTokens: 400 * count };
  },

  // The shortlist is a forecast, since the draft will shape it.
  async sends({ candidates }) {
    const active = await parts.library.active();
    const paths = candidates.flatMap(({ context }) => context.paths);
    for (const candidate of candidates)
      paths.push(
        ...(await shortlistFor(parts, candidateText(candidate), active)).map(({ path }) => path),
      );
    return paths;
  },

  async run({ candidates, carrier: chosen }, context) {
    const known: Known[] = await parts.library.active();
    const items: PlanItem[] = [];
    for (const candidate of candidates) {
      const { draft, inferred } = await draftOf(parts, context, candidate);
      const recommended = (candidate.review ?? candidate.evaluation).carrier;
      // The user has chosen to keep it.
      const carrier = chosen ?? (recommended === "none" ? "lesson" : recommended);
      const path = await freePath(
        parts.vault,
        lessonPath(parts.settings().lessons.folder, draft),
        items.map((item) => item.path),
      );
      const lesson = { path, whenToLoad: draft.whenToLoad, fix: draft.fix };
      const relations = await relationsOf(parts, context, lesson, candidate.context.paths, known);
      items.push({
        candidateId: candidate.id,
        included: true,
        carrier,
        path,
        draft,
        inferred,
        relations,
      });
      if (carrier === "lesson") known.push(lesson);
    }
    return { changes: NO_CHANGES, result: { items } satisfies Plan };
  },

  async afterCompletion(_, { taskId }) {
    await parts.records.set(LESSON_STATE, "plan", await parts.resultOf(taskId));
    parts.onChange();
  },
});
