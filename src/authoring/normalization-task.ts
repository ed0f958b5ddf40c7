import * as z from "zod";
import { NO_CHANGES } from "../changes/change-set";
import { tidyName } from "../notes/names";
import { NODE_TYPES, type NodeType } from "../notes/node-types";
import type { Checked, JsonSchema } from "../ports/json";
import type { TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import { hashJson } from "../storage/hash";
import { metadataRequest } from "./metadata-task";
import { distinctNames, namesakesOf, notesNamed, placeOf } from "./naming";
import type { AuthoringParts } from "./parts";
import { describeAllTypes, LANGUAGE_NAMES } from "./prompt-words";

export const NORMALIZATION = "Normalization";

const payloadSchema = z.object({
  phrase: z.string(),
  /** Set when the user agreed beforehand to the model's answer, wherever these leave the choice open. */
  proceed: z
    .object({
      nodeType: z.enum(NODE_TYPES).nullable(),
      name: z.string().nullable(),
      stubOnly: z.boolean(),
    })
    .nullable(),
});

export type NormalizationPayload = z.infer<typeof payloadSchema>;

export const conceptSchema = z.object({
  name: z.string(),
  english: z.string(),
  aliases: z.array(z.string()),
  /** All five types, the likeliest first. The probabilities add up to 1. */
  candidates: z.array(
    z.object({ nodeType: z.enum(NODE_TYPES), probability: z.number(), reason: z.string() }),
  ),
  /** Notes that already go by the name or one of the aliases. */
  existingPaths: z.array(z.string()),
});

/** What a phrase turned out to mean. */
export type Concept = z.infer<typeof conceptSchema>;

export const normalizationRequest = (payload: NormalizationPayload): TaskRequest => ({
  taskType: NORMALIZATION,
  label: tidyName(payload.phrase).slice(0, 120),
  targetId: `concept-${hashJson(payload.phrase).slice(0, 12)}`,
  payload,
});

const record = (properties: Record<string, JsonSchema>, description?: string): JsonSchema => ({
  type: "object",
  ...(description && { description }),
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const NAME = { type: "string", minLength: 1, maxLength: 100 } as const;
const JUDGEMENT = record({
  reason: { type: "string", maxLength: 120 },
  probability: { type: "number" },
});

const REPLY_SCHEMA = record({
  name: {
    ...NAME,
    description: "The concept's standard name, written as a title in a sentence's case.",
  },
  english_name: { ...NAME, description: "Its standard English name." },
  aliases: { type: "array", items: NAME, maxItems: 4, description: "Its synonyms and acronyms." },
  kinds: record(
    Object.fromEntries(NODE_TYPES.map((type) => [type, JUDGEMENT])),
    "For each kind, a few words on why it fits or not, and a probability from 0 to 1.",
  ),
});

const replySchema = z.object({
  name: z.string().transform(tidyName).pipe(z.string().min(1, "is blank")),
  english_name: z.string().transform(tidyName),
  aliases: z.array(z.string().transform(tidyName)),
  kinds: z.record(
    z.enum(NODE_TYPES),
    z.object({ reason: z.string().transform(tidyName), probability: z.number().min(0) }),
  ),
});

type Reply = z.infer<typeof replySchema>;

function checkReply(value: unknown): Checked<Reply> {
  const { data, error } = replySchema.safeParse(value, {
    error: (issue) => (issue.input === undefined ? "is missing" : undefined),
  });
  if (data) return { ok: true, value: data };
  const errors = error.issues.map(
    ({ path, message }) => `${path.join(".") || "reply"}: ${message}`,
  );
  return { ok: false, errors };
}

/** Models answer in shares or percentages that seldom add up. All zeros means no opinion. */
function rank(kinds: Reply["kinds"]): Concept["candidates"] {
  const total = NODE_TYPES.reduce((sum, type) => sum + kinds[type].probability, 0);
  return NODE_TYPES.map((nodeType) => ({
    nodeType,
    probability: total > 0 ? kinds[nodeType].probability / total : 1 / NODE_TYPES.length,
    reason: kinds[nodeType].reason,
  })).sort((a, b) => b.probability - a.probability);
}

export const likeliestType = ({ candidates }: Pick<Concept, "candidates">): NodeType =>
  candidates[0]?.nodeType ?? "Entity";

/** Finds out what a phrase means. Writes nothing. */
export const normalizationTask = (parts: AuthoringParts): TaskHandler<NormalizationPayload> => ({
  taskType: NORMALIZATION,
  payload: payloadSchema,
  needs: ["chat"],

  async run({ phrase, proceed }, context) {
    const settings = parts.settings();
    const reply = await parts.ask(context, {
      prompt: "normalization",
      step: "concept",
      variables: { types: describeAllTypes(), language: LANGUAGE_NAMES[settings.language] },
      data: { phrase },
      schema: REPLY_SCHEMA,
      check: checkReply,
      maxOutputTokens: 1_500,
    });

    const candidates = rank(reply.kinds);
    const aliases = distinctNames([reply.name, reply.english_name, ...reply.aliases]).slice(1);
    const choice = {
      phrase,
      name: proceed?.name ?? reply.name,
      english: reply.english_name,
      aliases,
      nodeType: proceed?.nodeType ?? likeliestType({ candidates }),
    };
    const index = await parts.catalog.index();
    const existing = new Set([
      ...notesNamed(index, [choice.name, ...aliases]),
      ...namesakesOf(index, placeOf(choice, settings).path),
    ]);
    const result: Concept = {
      name: reply.name,
      english: choice.english,
      aliases,
      candidates,
      existingPaths: [...existing].map((entry) => entry.path),
    };
    const goesOn = proceed !== null && existing.size === 0;
    const next = goesOn ? [metadataRequest({ ...choice, stubOnly: proceed.stubOnly })] : [];
    return { changes: NO_CHANGES, result, next };
  },
});
