import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { replyOf } from "../../core/models/reply-schema";
import { nameKey, noteNameOf } from "../../core/notes/names";
import { languageName } from "../../core/ports/language-tag";
import { best } from "../../core/ports/lists";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { textRanker } from "../../core/search/rank-texts";
import { hashJson } from "../../core/storage/hash";
import { candidateSchema, candidateText, CARRIERS, type Candidate } from "./candidate";
import { carriersIn } from "./deposit-task";
import {
  DRAFT_PARTS,
  PART_NAMES,
  type Draft,
  type DraftPart,
  type Plan,
  type PlanItem,
  type Relation,
} from "./draft";
import { LESSON_STATE } from "./inbox";
import { lessonBrief, type LessonGist } from "./lesson-note";
import { LessonLibrary } from "./library";
import { PROMPTS } from "./prompts";

export const LESSON_PLAN = "LessonPlan";

/** How many lessons a model compares a new one with, however many there are. */
const SHORTLIST = 5;

const payloadSchema = z.object({
  candidates: z.array(candidateSchema).readonly(),
  /** In place of each candidate's recommended one. */
  carrier: z.enum(CARRIERS).nullable(),
});

export type PlanPayload = z.output<typeof payloadSchema>;

const DRAFT_TOKENS = 2_000;
const PART_LENGTH = 300;
/** The parts that only name a lesson, and so infer nothing. */
const LONGEST = { tag: 24, title: 70 } as Partial<Record<DraftPart, number>>;

/** The parts that the user wrote, which no model rewords. What code says of an incident is too narrow to keep. */
function ownWords(candidate: Candidate): Partial<Draft> {
  const { origin, trigger, solution, verify, decision, alternatives, signal } = candidate;
  const rejected = alternatives.join("\n");
  const given = {
    comment: { whenToLoad: trigger, fix: solution, verify, decision, rejected, signal },
    correction: { signal },
    // The fix is what later prompts are sent, so a sentence goes there as it was said.
    remember: decision.length > PART_LENGTH ? { decision } : { fix: decision },
    task: {},
  }[origin];
  return Object.fromEntries(Object.entries(given).filter(([, text]) => text !== ""));
}

function pointersOf({ pointers, notes, context, at }: Candidate): string {
  const links = context.paths.map((path) => `[[${path.replace(/\.md$/i, "")}]]`);
  const all = [...new Set([...pointers, ...links, notes])].filter(Boolean);
  return all.join("\n") || at.slice(0, 10);
}

async function draftOf(
  razor: Razor,
  context: TaskContext,
  candidate: Candidate,
): Promise<Pick<PlanItem, "draft" | "inferred">> {
  const own = ownWords(candidate);
  const wanted = PART_NAMES.filter((part) => !(part in own));
  const field = (part: DraftPart): z.ZodString =>
    z
      .string()
      .trim()
      .min(1, "is blank")
      .meta({
        maxLength: LONGEST[part] ?? PART_LENGTH,
        description: DRAFT_PARTS[part],
        ...(!(part in LONGEST) && { closed: "unless-label" }),
      });
  const said = candidateText(candidate);
  const written = await razor.ask(context, {
    prompt: PROMPTS.lessonDraft,
    step: `draft of ${candidate.id}`,
    variables: { language: languageName(razor.noteLanguage) },
    data: { candidate: said },
    notes: candidate.context.paths,
    ...replyOf(z.object(Object.fromEntries(wanted.map((part) => [part, field(part)])))),
    maxOutputTokens: DRAFT_TOKENS,
  });
  const draft = { ...written, ...own, pointers: pointersOf(candidate) } as Draft;
  const isInferred = (part: DraftPart): boolean =>
    !(part in LONGEST) && !nameKey(said).includes(nameKey(draft[part]));
  return { draft, inferred: wanted.filter(isInferred) };
}

/** The known lessons closest in words, of those that this model may see. */
async function shortlistFor(
  razor: Razor,
  subject: string,
  known: readonly LessonGist[],
): Promise<LessonGist[]> {
  const texts = known.map(
    ({ path, whenToLoad, fix }) => `${noteNameOf(path)} ${whenToLoad} ${whenToLoad} ${fix}`,
  );
  const scores = textRanker(texts)(subject);
  const sharing = best(known, scores, scores.filter((score) => score > 0).length);
  const shortlist: LessonGist[] = [];
  for (const lesson of sharing) {
    if (shortlist.length === SHORTLIST) break;
    if (await razor.maySend(LESSON_PLAN, lesson.path)) shortlist.push(lesson);
  }
  return shortlist;
}

const comparisonSchema = z.object({
  reason: z.string().meta({ maxLength: 200, description: "One sentence." }),
  relation: z.enum(["unrelated", "duplicate", "contradicts"]),
});

async function relationsOf(
  razor: Razor,
  context: TaskContext,
  lesson: LessonGist,
  from: readonly string[],
  known: readonly LessonGist[],
): Promise<Relation[]> {
  const subject = `${noteNameOf(lesson.path)} ${lesson.whenToLoad} ${lesson.fix}`;
  const shortlist = await shortlistFor(razor, subject, known);
  if (shortlist.length === 0) return [];
  const each = <T>(valueOf: (other: LessonGist) => T): Record<string, T> =>
    Object.fromEntries(shortlist.map((other, place) => [`lesson_${place + 1}`, valueOf(other)]));
  const data = { ...each(lessonBrief), "new lesson": lessonBrief(lesson) };
  const comparisons = await razor.ask(context, {
    prompt: PROMPTS.lessonConflict,
    step: `conflicts in ${hashJson(data)}`,
    variables: { language: languageName(razor.noteLanguage) },
    data,
    notes: [...from, ...shortlist.map(({ path }) => path)],
    picked: shortlist.map(({ path }) => path),
    ...replyOf(z.object(each(() => comparisonSchema))),
    mayLeaveOut: true,
    maxOutputTokens: 1_500,
  });
  const found = shortlist.flatMap(({ path }, place) => {
    const { relation: kind = "unrelated", reason = "" } = comparisons[`lesson_${place + 1}`] ?? {};
    return kind === "unrelated" ? [] : { path, kind, reason };
  });
  const home = found.find(({ kind }) => kind === "duplicate");
  return found.map((one) => ({
    ...one,
    resolution: one === home ? "merge" : one.kind === "contradicts" ? "replace" : "keep",
  }));
}

/** Drafts each lesson, and compares it with the active ones and with those before it. Writes no note. */
export const planTask = (razor: Razor): TaskHandler<PlanPayload> => ({
  taskType: LESSON_PLAN,
  payload: payloadSchema,
  needs: ["chat"],
  serial: true,
  largestCall: { prompt: PROMPTS.lessonDraft, extra: 3_000, reply: DRAFT_TOKENS },
  workload: (_, payload) => {
    const count = payload?.candidates.length ?? 1;
    return { inputTokens: 1_200 * count, outputTokens: 400 * count };
  },

  // The shortlist is a forecast, since the draft will shape it.
  async sends({ candidates }) {
    const active = await razor.get(LessonLibrary).active();
    const paths = candidates.flatMap(({ context }) => context.paths);
    for (const candidate of candidates)
      paths.push(
        ...(await shortlistFor(razor, candidateText(candidate), active)).map(({ path }) => path),
      );
    return paths;
  },

  async run({ candidates, carrier: chosen }, context) {
    const library = razor.get(LessonLibrary);
    const known: LessonGist[] = await library.active();
    const items: PlanItem[] = [];
    for (const candidate of candidates) {
      const { draft, inferred } = await draftOf(razor, context, candidate);
      const recommended = (candidate.review ?? candidate.evaluation).carrier;
      // The user has chosen to keep it.
      const isFit = recommended !== "none" && carriersIn(razor).includes(recommended);
      const carrier = chosen ?? (isFit ? recommended : "lesson");
      const taken = items.map((item) => item.path);
      const path = await library.freePathFor(draft, taken);
      const lesson = { path, whenToLoad: draft.whenToLoad, fix: draft.fix };
      const relations = await relationsOf(razor, context, lesson, candidate.context.paths, known);
      const { id: candidateId } = candidate;
      items.push({ candidateId, included: true, carrier, path, draft, inferred, relations });
      if (carrier === "lesson") known.push(lesson);
    }
    return { changes: NO_CHANGES, result: { items } satisfies Plan };
  },

  async afterCompletion(_, { taskId }) {
    await razor.records.set(LESSON_STATE, "plan", await razor.log.resultOf(taskId));
    razor.notify("lessons");
  },
});
