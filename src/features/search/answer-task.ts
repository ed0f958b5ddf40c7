import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { askCiting } from "../../core/engine/ask-citing";
import { isForesight } from "../../core/engine/foresight";
import type { Razor } from "../../core/engine/razor";
import { sendablePassages } from "../../core/engine/vault-passages";
import { promptsOf } from "../../core/models/prompt";
import { replyOf } from "../../core/models/reply-schema";
import { tidyName } from "../../core/notes/names";
import { estimateTokens } from "../../core/notes/token-estimate";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import type { NotePassage } from "../../core/search/passages";
import type { FindOptions } from "../../core/search/vault-search";
import { hashJson } from "../../core/storage/hash";
import { confirmedPartOf, isAnswered, type VaultAnswer } from "./answer";
import { labelOf, saveRequest } from "./answer-note";
import { within } from "./finding";
import answer from "./prompts/answer.json";

export const ANSWER = "Answer";

export const PROMPTS = promptsOf({ answer });

const payloadSchema = z.object({
  question: z.string(),
  /** Empty for the whole vault. */
  folder: z.string(),
  save: z.boolean(),
});

export type AskedQuestion = z.output<typeof payloadSchema>;

export const answerRequest = (payload: AskedQuestion): TaskRequest => ({
  taskType: ANSWER,
  label: labelOf(payload.question),
  targetId: `question-${hashJson([payload.question, payload.folder]).slice(0, 12)}`,
  payload,
});

/** An explanation often runs over several paragraphs, and a comparison over two notes. */
const EVIDENCE = { notes: 6, perNote: 8, bytes: 24_000 };
const REPLY_TOKENS = 3_000;
/** The instruction and the schema. */
const PROMPT_TOKENS = 1_000;
/** The tags, and the note's name, around one passage. */
const FRAME_TOKENS = 60;

const replySchema = z.object({
  coverage: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["full", "partial", "none"]))
    .describe(
      "full if the passages answer the question. partial if it asks several things, and they answer some. none otherwise, and then quotations and statements are empty.",
    ),
  statements: z.array(z.string()).default([]).meta({
    maxItems: 12,
    description: "The answer: one sentence to an item, each with its marks.",
  }),
  concept: z.string().overwrite(tidyName).catch("").meta({
    maxLength: 100,
    description: "The name of the concept that the question is about, as a note's title.",
  }),
});

/** The best passages that fit the model's context, each note's together and in its own order. */
async function passagesFor(
  razor: Razor,
  { question, folder }: AskedQuestion,
  options: Pick<FindOptions, "byWordsOnly" | "signal">,
): Promise<NotePassage[]> {
  const search = { taskType: ANSWER, query: question, within: within(folder) };
  const { paths, passages } = await sendablePassages(razor, { ...search, ...EVIDENCE, ...options });
  const { contextTokens } = razor.providers.profileFor(ANSWER);
  const forReply = Math.min(REPLY_TOKENS, contextTokens / 4);
  let room = contextTokens - forReply - PROMPT_TOKENS - estimateTokens(question);
  // The best goes in any case, so that a context that is too small is told, and not taken for silence.
  const fitting = passages.filter((passage, rank) => {
    const size = tokensOf(passage);
    if (rank > 0 && size > room) return false;
    room -= size;
    return true;
  });
  return fitting.sort((a, b) => paths.indexOf(a.path) - paths.indexOf(b.path) || a.start - b.start);
}

const tokensOf = ({ text }: NotePassage): number => estimateTokens(text) + FRAME_TOKENS;

const notesOf = (passages: readonly NotePassage[]): string[] => [
  ...new Set(passages.map(({ path }) => path)),
];

async function answerTo(
  razor: Razor,
  asked: AskedQuestion,
  context: TaskContext,
): Promise<VaultAnswer> {
  const { question } = asked;
  const passages = await context.once("passages", () =>
    passagesFor(razor, asked, { byWordsOnly: isForesight(context), signal: context.signal }),
  );
  const silent: VaultAnswer = {
    ...{ taskId: context.task.taskId, question, consulted: notesOf(passages) },
    ...{ outcome: "silent", statements: [], citations: [], leftOut: 0, concept: "" },
  };
  if (passages.length === 0) return silent;

  const { reply, citations } = await askCiting(
    razor,
    context,
    {
      prompt: PROMPTS.answer,
      step: "answer",
      variables: {},
      data: { question },
      asIs: [question],
      notes: [],
      ...replyOf(replySchema),
      mayLeaveOut: true,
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
export function answerTask(razor: Razor): TaskHandler<AskedQuestion> {
  const forecast = (asked: AskedQuestion): Promise<NotePassage[]> =>
    passagesFor(razor, asked, { byWordsOnly: true });
  return {
    taskType: ANSWER,
    payload: payloadSchema,
    needs: ["chat"],
    largestCall: {
      prompt: PROMPTS.answer,
      extra: EVIDENCE.bytes + 12_000,
      reply: REPLY_TOKENS,
      isSole: true,
      skims: true,
    },
    sends: async (asked) => notesOf(await forecast(asked)),

    async workload(_, asked) {
      const passages = asked ? await forecast(asked) : [];
      const tokens = passages.reduce((sum, passage) => sum + tokensOf(passage), 0);
      return { inputTokens: PROMPT_TOKENS + tokens, outputTokens: 500 };
    },

    async run(asked, context) {
      const result = await answerTo(razor, asked, context);
      const next = asked.save && isAnswered(result) ? [saveRequest(result)] : [];
      return { changes: NO_CHANGES, result, next };
    },
  };
}
