import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import type { Razor } from "../../core/engine/razor";
import { replyOf } from "../../core/models/reply-schema";
import { languageName } from "../../core/ports/language-tag";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import {
  candidateSchema,
  candidateText,
  CARRIERS,
  GRADES,
  reviewSchema,
  type Assessment,
  type Candidate,
  type Grade,
} from "./candidate";
import { Inbox } from "./inbox";
import { PROMPTS } from "./prompts";

export const LESSON_REVIEW = "LessonReview";

const REPLY_TOKENS = 1_000;

export const ASSESSMENT_WORKLOAD = { inputTokens: 600, outputTokens: 120 };

const graded = (description: string): z.ZodType<Grade> => z.enum(GRADES).describe(description);
const sentence = (description: string): z.ZodString =>
  z.string().meta({ minLength: 1, maxLength: 240, description });

const replySchema = z.object({
  reason: sentence("Why it is or is not worth keeping, in one sentence."),
  judgment: graded("How far it says how to judge, and not only what was done."),
  time: graded("How likely it is to hold in a year."),
  topics: graded("How far it carries over to other topics."),
  abstraction: graded("How far it rises above the one incident."),
  carrier: z.enum(CARRIERS),
  benefit: sentence("What keeping it would spare the person, in one sentence."),
});

/** The second stage. Completeness is counted, so the model is not asked for it. */
export async function assess(
  razor: Razor,
  context: TaskContext,
  candidate: Candidate,
  step: string,
): Promise<Assessment> {
  const { time, topics, abstraction, ...opinion } = await razor.ask(context, {
    prompt: PROMPTS.lessonReview,
    step,
    variables: { language: languageName(razor.noteLanguage) },
    data: { candidate: candidateText(candidate) },
    notes: candidate.context.paths,
    ...replyOf(replySchema),
    mayLeaveOut: true,
    maxOutputTokens: REPLY_TOKENS,
  });
  const { missing } = candidate.evaluation;
  return { ...opinion, missing, reusability: { time, topics, abstraction } };
}

/** The second stage for one candidate, before the user chooses which to keep. */
export const reviewTask = (razor: Razor): TaskHandler<Candidate> => ({
  taskType: LESSON_REVIEW,
  payload: candidateSchema,
  needs: ["chat"],
  largestCall: { prompt: PROMPTS.lessonReview, extra: 2_000, reply: REPLY_TOKENS, isSole: true },
  sends: ({ context }) => Promise.resolve(context.paths),
  workload: () => ASSESSMENT_WORKLOAD,

  run: async (candidate, context) => ({
    changes: NO_CHANGES,
    result: await assess(razor, context, candidate, "review"),
  }),

  async afterCompletion({ id }, { taskId }) {
    const review = reviewSchema.parse(await razor.log.resultOf(taskId));
    await razor.get(Inbox).amend(id, { review });
  },
});
