import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { replyOf } from "../../core/models/reply-schema";
import { nameKey } from "../../core/notes/names";
import { languageName } from "../../core/ports/language-tag";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import {
  candidateSchema,
  candidateText,
  CARRIERS,
  type Candidate,
  type Carrier,
} from "./candidate";
import { carriersIn } from "./deposit-task";
import {
  DRAFT_PARTS,
  PART_NAMES,
  planSchema,
  type Draft,
  type DraftPart,
  type Plan,
  type PlanItem,
} from "./draft";
import { Inbox } from "./inbox";
import { LessonLibrary } from "./library";
import { PROMPTS } from "./prompts";
import { assess, ASSESSMENT_WORKLOAD } from "./review-task";
import {
  relationsOf,
  SCREEN_BYTES,
  screeningTokens,
  suspectsFor,
  type SourcedLesson,
} from "./rivals";
import { WaitingPlan } from "./waiting-plan";

export const LESSON_PLAN = "LessonPlan";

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

/** The active lessons and the drafts that wait, of those that this model may see. */
async function knownLessons(razor: Razor): Promise<SourcedLesson[]> {
  const active = await razor.get(LessonLibrary).active();
  const drafts = (await razor.get(WaitingPlan).items()).filter(
    ({ included, carrier }) => included && carrier === "lesson",
  );
  const all = [
    ...active.map((lesson) => ({ ...lesson, from: [lesson.path] })),
    ...drafts.flatMap((item) => (item.from ? gistOf(item) : [])),
  ];
  const known: SourcedLesson[] = [];
  for (const lesson of all) {
    const allowed = await Promise.all(lesson.from.map((path) => razor.maySend(LESSON_PLAN, path)));
    if (allowed.every(Boolean)) known.push(lesson);
  }
  return known;
}

const gistOf = ({ path, draft, from = [] }: PlanItem): SourcedLesson => ({
  path,
  whenToLoad: draft.whenToLoad,
  fix: draft.fix,
  from,
});

/** Assessed and drafted, but not yet compared. Its path is none of those `taken`. */
async function itemFor(
  razor: Razor,
  context: TaskContext,
  candidate: Candidate,
  { chosen, taken }: Readonly<{ chosen: Carrier | null; taken: readonly string[] }>,
): Promise<PlanItem> {
  const { id: candidateId } = candidate;
  const review =
    candidate.review ?? (await assess(razor, context, candidate, `review of ${candidateId}`));
  const { draft, inferred } = await draftOf(razor, context, candidate);
  const recommended = review.carrier;
  // The user has chosen to keep it.
  const isFit = recommended !== "none" && carriersIn(razor).includes(recommended);
  return {
    candidateId,
    included: true,
    carrier: chosen ?? (isFit ? recommended : "lesson"),
    path: await razor.get(LessonLibrary).freePathFor(draft, taken),
    draft,
    inferred,
    relations: [],
    review,
    from: candidate.context.paths,
  };
}

/**
 * Assesses and drafts each candidate that has no draft waiting, and compares it with the known lessons
 * and with those before it. Writes no note.
 */
export const planTask = (razor: Razor): TaskHandler<PlanPayload> => ({
  taskType: LESSON_PLAN,
  payload: payloadSchema,
  needs: ["chat"],
  serial: true,
  largestCall: {
    prompt: PROMPTS.lessonDraft,
    extra: 3_000 + SCREEN_BYTES,
    reply: DRAFT_TOKENS,
    skims: true,
  },

  async workload(_, payload) {
    const count = payload?.candidates.length ?? 1;
    const unassessed = payload?.candidates.filter(({ review }) => !review).length ?? 1;
    const screening = screeningTokens(count, await knownLessons(razor));
    return {
      inputTokens: 1_200 * count + ASSESSMENT_WORKLOAD.inputTokens * unassessed + screening,
      outputTokens: 400 * count + ASSESSMENT_WORKLOAD.outputTokens * unassessed,
    };
  },

  sends: async ({ candidates }) => [
    ...candidates.flatMap(({ context }) => context.paths),
    ...(await knownLessons(razor)).flatMap(({ from }) => from),
  ],

  async run({ candidates, carrier: chosen }, context) {
    const waiting = await razor.get(WaitingPlan).items();
    const drafted: PlanItem[] = [];
    for (const candidate of candidates) {
      if (waiting.some(({ candidateId }) => candidateId === candidate.id)) continue;
      const taken = [...waiting, ...drafted].map(({ path }) => path);
      drafted.push(await itemFor(razor, context, candidate, { chosen, taken }));
    }
    const suspects = await suspectsFor(
      razor,
      context,
      drafted.map(gistOf),
      await knownLessons(razor),
    );
    const items: PlanItem[] = [];
    for (const [place, item] of drafted.entries()) {
      const earlier = items.filter(({ carrier }) => carrier === "lesson").map(gistOf);
      const [siblings = []] = await suspectsFor(razor, context, [gistOf(item)], earlier);
      const others = [...(suspects[place] ?? []), ...siblings];
      items.push({ ...item, relations: await relationsOf(razor, context, gistOf(item), others) });
    }
    return { changes: NO_CHANGES, result: { items } satisfies Plan };
  },

  async afterCompletion({ candidates, carrier }, { taskId }) {
    const { items } = planSchema.parse(await razor.log.resultOf(taskId));
    const plan = razor.get(WaitingPlan);
    await plan.add(items);
    for (const { candidateId, review } of items)
      if (review) await razor.get(Inbox).amend(candidateId, { review });
    // To ask again for a draft that waits is to want it, and perhaps as something else.
    const asked = new Set(candidates.map(({ id }) => id));
    const wanted = (await plan.items()).filter(({ candidateId }) => asked.has(candidateId));
    await plan.revise(
      wanted.map((item) => ({ ...item, included: true, carrier: carrier ?? item.carrier })),
    );
  },
});
