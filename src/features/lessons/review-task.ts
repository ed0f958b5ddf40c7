import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { LANGUAGE_NAMES } from "../../core/models/prompt";
import { checkWith, objectOf } from "../../core/models/reply-schema";
import type { JsonSchema } from "../../core/ports/json";
import type { TaskHandler } from "../../core/queue/task-handler";
import {
  candidateSchema,
  candidateText,
  CARRIERS,
  GRADES,
  reviewSchema,
  type Candidate,
} from "./candidate";
import type { LessonParts } from "./parts";

export const LESSON_REVIEW = "LessonReview";

const graded = (description: string): JsonSchema => ({
  type: "string",
  enum: [...GRADES],
  description,
});
const sentence = (description: string): JsonSchema => ({
  type: "string",
  minLength: 1,
  maxLength: 240,
  description,
});

const REPLY = objectOf({
  reason: sentence("Why it is or is not worth keeping, in one sentence."),
  judgment: graded("How far it says how to judge, and not only what was done."),
  time: graded("How likely it is to hold in a year."),
  topics: graded("How far it carries over to other topics."),
  abstraction: graded("How far it rises above the one incident."),
  carrier: { type: "string", enum: [...CARRIERS] },
  benefit: sentence("What keeping it would spare the person, in one sentence."),
});

const replySchema = z.object({
  ...reviewSchema.omit({ missing: true, reusability: true }).shape,
  ...reviewSchema.shape.reusability.shape,
});

/** The second stage, for one candidate. Completeness is counted, so the model is not asked for it. */
export const reviewTask = (parts: LessonParts): TaskHandler<Candidate> => ({
  taskType: LESSON_REVIEW,
  payload: candidateSchema,
  needs: ["chat"],
  sends: ({ context }) => Promise.resolve(context.paths),
  workload: () => ({ inputTokens: 600, outputTokens: 120 }),

  async run(candidate, context) {
    const { time, topics, abstraction, ...verdict } = await parts.ask(context, {
      prompt: "lessonReview",
      step: "review",
      variables: { language: LANGUAGE_NAMES[parts.settings().language] },
      data: { candidate: candidateText(candidate) },
      notes: candidate.context.paths,
      schema: REPLY,
      check: checkWith(replySchema),
      maxOutputTokens: 1_000,
    });
    const { missing } = candidate.evaluation;
    return {
      changes: NO_CHANGES,
      result: { ...verdict, missing, reusability: { time, topics, abstraction } },
    };
  },

  async afterCompletion({ id }, { taskId }) {
    await parts.inbox.amend(id, { review: reviewSchema.parse(await parts.resultOf(taskId)) });
  },
});
