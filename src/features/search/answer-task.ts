import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { askCiting } from "../../core/engine/ask-citing";
import { isForesight } from "../../core/engine/foresight";
import type { Razor } from "../../core/engine/razor";
import { whileSendable } from "../../core/engine/vault-passages";
import { parseAddress } from "../../core/models/address";
import { promptsOf } from "../../core/models/prompt";
import { replyOf } from "../../core/models/reply-schema";
import { tidyName } from "../../core/notes/names";
import { languageOfText } from "../../core/notes/note-language";
import { onProblem } from "../../core/ports/problem";
import { contextChoiceSchema } from "../../core/queue/context-choice";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { confirmedPartOf, isAnswered, type VaultAnswer } from "./answer";
import { labelOf, saveRequest } from "./answer-note";
import {
  ANSWER,
  evidenceFor,
  MOST_BYTES,
  MOST_PASSAGES,
  REPLY_TOKENS,
  type AnswerEvidence,
} from "./evidence";
import answer from "./prompts/answer.json";

export const PROMPTS = promptsOf({ answer });

const payloadSchema = z.object({
  question: z.string(),
  /** Empty for the whole vault. */
  folder: z.string(),
  save: z.boolean(),
  context: contextChoiceSchema,
});

type AskedQuestion = z.output<typeof payloadSchema>;

export const answerRequest = (payload: AskedQuestion): TaskRequest => ({
  taskType: ANSWER,
  label: labelOf(payload.question),
  targetId: `question-${hashJson([payload.question, payload.folder]).slice(0, 12)}`,
  payload,
});

const replySchema = z.object({
  coverage: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["full", "partial", "none"]))
    .describe(
      "full if the passages answer the question. partial if it asks several things, and they answer some. none otherwise, and then quotations and statements are empty.",
    ),
  statements: z
    .array(z.string().meta({ closed: "always" }))
    .default([])
    .meta({
      maxItems: 12,
      description: "The answer: one sentence to an item, each with its marks.",
    }),
  concept: z.string().overwrite(tidyName).catch("").meta({
    maxLength: 100,
    description: "The name of the concept that the question is about, as a note's title.",
  }),
});

async function answerFrom(
  razor: Razor,
  { question }: AskedQuestion,
  { paths: consulted, passages, drafts }: AnswerEvidence,
  context: TaskContext,
): Promise<VaultAnswer> {
  const silent: VaultAnswer = {
    ...{ taskId: context.task.taskId, question, consulted, drafts },
    ...{ outcome: "silent", statements: [], citations: [], leftOut: 0, concept: "" },
  };
  if (passages.length === 0) return silent;

  const { reply, citations } = await askCiting(
    razor,
    context,
    {
      prompt: PROMPTS.answer,
      step: `reply from ${hashJson(passages)}`,
      variables: {},
      data: { question },
      asIs: [question],
      notes: [],
      ...replyOf(replySchema),
      mayLeaveOut: true,
      noticeIn: languageOfText(question, razor.noteLanguage),
      maxOutputTokens: REPLY_TOKENS,
    },
    passages,
  );
  const { coverage, concept } = reply;
  if (coverage === "none") return { ...silent, concept };
  const confirmed = confirmedPartOf(reply.statements, citations);
  const outcome = confirmed.statements.length > 0 ? coverage : "unconfirmed";
  return { ...silent, ...confirmed, concept, outcome };
}

/** Answers a question from the vault's passages. Writes nothing: its sequel saves the answer, if that is wanted. */
export const answerTask = (razor: Razor): TaskHandler<AskedQuestion> => ({
  taskType: ANSWER,
  payload: payloadSchema,
  needs: ["chat"],
  needsPassages: true,
  largestCall: { prompt: PROMPTS.answer, extra: MOST_BYTES, reply: REPLY_TOKENS, isSole: true },

  /** A provider's embedding model reads the question too, wherever the answering one runs. */
  async consults() {
    const { embeddings, providers } = razor;
    const [{ choice }, chosen] = [embeddings, await embeddings.chosen().catch(onProblem(null))];
    if (!choice || !chosen || chosen.embedder.isLocal) return [];
    const host = parseAddress(providers.get(choice.providerId).baseUrl)?.host ?? "";
    return [{ name: choice.modelName || choice.providerId, host }];
  },

  async looksUp(asked) {
    const { passages } = await evidenceFor(razor, asked, { byWordsOnly: true });
    return {
      named: [],
      passages,
      ...((await razor.embeddings.areOn()) && { atMost: MOST_PASSAGES }),
    };
  },

  async workload(_, asked) {
    const evidence = asked && (await evidenceFor(razor, asked, { byWordsOnly: true }));
    return { inputTokens: evidence?.promptTokens ?? 0, outputTokens: 500 };
  },

  async run(asked, context) {
    const options = { byWordsOnly: isForesight(context), signal: context.signal };
    const result = await context.once("answer", () =>
      whileSendable(
        () => evidenceFor(razor, asked, options),
        (evidence) => answerFrom(razor, asked, evidence, context),
      ),
    );
    const next = asked.save && isAnswered(result) ? [saveRequest(result)] : [];
    return { changes: NO_CHANGES, result, next };
  },
});
