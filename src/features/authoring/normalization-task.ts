import * as z from "zod";
import { NO_CHANGES } from "../../core/changes/change-set";
import { passageData } from "../../core/engine/ask-citing";
import type { Razor } from "../../core/engine/razor";
import { SOURCE_GLIMPSE, sourcePassages } from "../../core/engine/source-passages";
import { followSources, pathsOf, sourcesSchema, type Source } from "../../core/engine/sources";
import { whileSendable } from "../../core/engine/vault-passages";
import { replyOf, type ReplyForm } from "../../core/models/reply-schema";
import { isSameName } from "../../core/notes/concept-names";
import { noteNameOf, tidyName } from "../../core/notes/names";
import { isBuiltIn, type NodeType } from "../../core/notes/node-types";
import { openingsOf } from "../../core/notes/note-openings";
import { notesDefining, type TypeDefinition } from "../../core/notes/types/definition";
import { describeTypes } from "../../core/notes/types/describe";
import { contextChoiceSchema } from "../../core/queue/context-choice";
import { languageChoiceSchema, languageTagSchema } from "../../core/queue/language-choice";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import { conceptNotesIn } from "./concept-notes";
import { forecastContext } from "./content-task";
import {
  backgroundData,
  contextBytes,
  contextFor,
  GLIMPSE,
  lookupIn,
  type Context,
  type Subject,
} from "./context";
import { credibleAliases } from "./excerpting/small-model";
import {
  languageAsTold,
  languageIn,
  languageOfPhrase,
  languageToAsk,
  settled,
  toldLanguage,
} from "./language";
import { insisting, metadataRequest, type NewNote } from "./metadata-task";
import { distinctNames, isName } from "./naming";
import { PROMPTS } from "./prompts";

const NORMALIZATION = "Normalization";

const proceedSchema = z.object({
  /** Set only in a task that an earlier version queued: a type now skips identification. */
  nodeType: z.string().nullable().default(null),
  name: z.string().nullable().default(null),
  aliases: z.array(z.string()).readonly().optional(),
  stubOnly: z.boolean().default(false),
  sources: sourcesSchema,
  isForced: z.boolean().optional(),
  guidance: z.string().optional(),
});

/** The user's choices, made beforehand. What they leave open is the model's to choose. */
export type Proceed = z.input<typeof proceedSchema>;

const payloadSchema = z.object({
  phrase: z.string().default(""),
  /** In place of a phrase: the notes whose common parent is sought. */
  above: z.array(z.string()).readonly().default([]),
  /** Set when the chain is to go on without asking the user again. */
  proceed: proceedSchema.nullable().default(null),
  /** What the note is to be written from, when the chain does not go on by itself. */
  sources: sourcesSchema.optional(),
  context: contextChoiceSchema,
  language: languageChoiceSchema.optional(),
});

type Payload = z.output<typeof payloadSchema>;

export const conceptSchema = z.object({
  name: z.string(),
  english: z.string(),
  aliases: z.array(z.string()),
  /** The types that were offered, the likeliest first. The probabilities add up to 1. */
  candidates: z.array(
    z.object({ nodeType: z.string(), probability: z.number(), reason: z.string() }),
  ),
  /** Notes that already go by the name or one of the aliases. */
  existingPaths: z.array(z.string()),
  /** The language of the name, and so of the note. An earlier version's answer has none. */
  language: languageTagSchema.optional(),
});

/** What a phrase turned out to mean. */
export type Concept = z.infer<typeof conceptSchema>;

export function normalizationRequest(asked: z.input<typeof payloadSchema>): TaskRequest {
  const payload = payloadSchema.parse(asked);
  const { phrase, above, proceed, language } = payload;
  return {
    taskType: NORMALIZATION,
    ...(above.length > 0 && { action: "abstract" }),
    label: tidyName(phrase || above.map(noteNameOf).join(", ")).slice(0, 120),
    targetId: `concept-${hashJson([phrase, above]).slice(0, 12)}`,
    payload: {
      ...payload,
      ...(language && { language: languageOfPhrase(phraseFor(phrase, proceed?.name), language) }),
    },
  };
}

/** Its length guides the model, and fails no reply. */
const NAME_BOUNDS = { minLength: 1, maxLength: 100 };
const tidyText = z.string().overwrite(tidyName);

const judgement = z.object({
  reason: tidyText.meta({ maxLength: 80 }),
  probability: z.number().min(0),
});

const namesSchema = z.object({
  language: toldLanguage,
  name: tidyText.min(1, "is blank").meta({
    ...NAME_BOUNDS,
    description: "The concept's standard name, written as a title in a sentence's case.",
  }),
  english_name: tidyText.meta({ ...NAME_BOUNDS, description: "Its standard English name." }),
  aliases: z
    .array(tidyText.meta(NAME_BOUNDS))
    .meta({ maxItems: 4, description: "Its synonyms and acronyms." }),
});

type Judgement = z.output<typeof judgement>;
type Reply = z.output<typeof namesSchema> & { kinds: Record<NodeType, Judgement | undefined> };

/** The examples have the built-in kinds only, so a reply that follows them is not refused. */
function replyForm(types: readonly TypeDefinition[]): ReplyForm<Reply> {
  const formWith = (own: z.ZodType<Judgement | undefined>): ReplyForm<Reply> => {
    const kinds = z
      .strictObject(
        Object.fromEntries(types.map(({ id }) => [id, isBuiltIn(id) ? judgement : own])),
      )
      .describe("For each kind, a few words on why it fits or not, and a probability from 0 to 1.");
    return replyOf(namesSchema.extend({ kinds }));
  };
  return { schema: formWith(judgement).schema, check: formWith(judgement.optional()).check };
}

const replyTokens = (types: readonly TypeDefinition[]): number => 1_100 + 80 * types.length;

/** Models answer in shares or percentages that seldom add up. All zeros means no opinion. */
function rank(kinds: Reply["kinds"]): Concept["candidates"] {
  const judged = Object.entries(kinds).flatMap(([nodeType, one]) =>
    one ? { nodeType, ...one } : [],
  );
  const total = judged.reduce((sum, { probability }) => sum + probability, 0);
  return judged
    .map(({ nodeType, probability, reason }) => ({
      nodeType,
      probability: total > 0 ? probability / total : 1 / judged.length,
      reason,
    }))
    .sort((a, b) => b.probability - a.probability);
}

export const likeliestType = ({ candidates }: Pick<Concept, "candidates">): NodeType =>
  candidates[0]?.nodeType ?? "Entity";

/** Whether `name` is the one that the concept was identified under. */
export const isNameOf = (concept: Pick<Concept, "name">, name: string): boolean =>
  isSameName(name, concept.name);

/**
 * What an identification gives to the note that is called `name`. Under another name it may be another
 * concept, so it gets nothing. `ownAliases` are the user's, and replace the model's.
 */
export function namesFor(
  concept: Pick<Concept, "name" | "english" | "aliases"> | null,
  name: string,
  ownAliases?: readonly string[],
): Required<Pick<NewNote, "name" | "english" | "aliases" | "hasOwnAliases">> {
  const { english = "", aliases = [] } = concept && isNameOf(concept, name) ? concept : {};
  if (!ownAliases) return { name, english, aliases, hasOwnAliases: false };
  const own = distinctNames(ownAliases.map(tidyName));
  const keepsEnglish = own.some((alias) => isSameName(alias, english));
  return { name, english: keepsEnglish ? english : "", aliases: own, hasOwnAliases: true };
}

/** What the model is asked about. A name that the user gave settles which sense of the phrase is meant. */
export const phraseFor = (phrase: string, name?: string | null): string =>
  distinctNames([name ?? "", phrase]).join(": ");

const sourcesOf = ({ proceed, sources = [] }: Payload): readonly Source[] =>
  proceed?.sources ?? sources;

const subjectOf = (payload: Payload): Subject => ({
  words: [payload.proceed?.name ?? "", payload.phrase, ...payload.above.map(noteNameOf)],
  besides: [...payload.above, ...pathsOf(sourcesOf(payload))],
  choice: payload.context,
});

async function askForConcept(
  razor: Razor,
  context: TaskContext,
  payload: Payload,
  { passages }: Context,
): Promise<Reply> {
  const { phrase, above, proceed } = payload;
  const sources = await followSources(razor, sourcesOf(payload));
  const read = await sourcePassages(razor, sources, subjectOf(payload).words, SOURCE_GLIMPSE);
  const types = await razor.types.offeredTo(NORMALIZATION);
  const choice = languageIn(razor, NORMALIZATION, payload);
  const { language, examplesIn } = languageToAsk(choice);
  return razor.ask(context, {
    prompt: above.length > 0 ? PROMPTS.abstraction : PROMPTS.normalization,
    step: "concept",
    variables: { types: describeTypes(types), language },
    examplesIn,
    data: {
      ...backgroundData(passages),
      ...passageData("source", read),
      ...(await openingsOf(razor.catalog, "note", above)),
      phrase: phraseFor(phrase, proceed?.name),
    },
    notes: [...above, ...pathsOf([...sources, ...passages])],
    picked: pathsOf(passages),
    typeNotes: notesDefining(...types),
    ...replyForm(types),
    unwritten: ["kinds"],
    mayLeaveOut: true,
    noticeIn: choice.tag,
    maxOutputTokens: replyTokens(types),
  });
}

/** Finds out what a phrase means. Writes nothing. */
export const normalizationTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: NORMALIZATION,
  payload: payloadSchema,
  needs: ["chat"],
  activity: "identify",
  largestCall: {
    prompt: PROMPTS.normalization,
    extra: 4_200,
    context: contextBytes(GLIMPSE),
    reply: () => replyTokens(razor.types.current.usable),
    isSole: true,
  },
  workload: () => ({ inputTokens: 1_300, outputTokens: 300 }),
  sends: async (payload) => [
    ...payload.above,
    ...pathsOf(notesDefining(...(await razor.types.offeredTo(NORMALIZATION)))),
    ...pathsOf(await followSources(razor, sourcesOf(payload))),
  ],
  writesIn: async (payload) => ({
    language: languageIn(razor, NORMALIZATION, payload),
    types: payload.proceed?.stubOnly === false ? (await razor.types.load()).usable : [],
  }),
  async looksUp(payload) {
    const subject = subjectOf(payload);
    if (payload.proceed && !payload.proceed.stubOnly) return forecastContext(razor, subject);
    const glimpse = await contextFor(razor, NORMALIZATION, GLIMPSE, subject);
    return lookupIn({ ...glimpse, paths: [] }, payload.proceed ? GLIMPSE : undefined);
  },

  async run(payload, context) {
    const { phrase, proceed } = payload;
    for (const path of payload.above) (await razor.catalog.index()).assertWritable(path);
    const reply = await whileSendable(
      () => contextFor(razor, NORMALIZATION, GLIMPSE, subjectOf(payload)),
      (glimpse) => askForConcept(razor, context, payload, glimpse),
    );

    const candidates = rank(reply.kinds);
    const others = credibleAliases(razor, NORMALIZATION, [
      reply.english_name,
      ...reply.aliases.filter(isName),
    ]);
    const aliases = distinctNames([reply.name, ...others]).slice(1);
    const identified = { name: reply.name, english: reply.english_name, aliases };
    const typed = phraseFor(phrase, proceed?.name);
    const language = languageAsTold(
      typed,
      languageIn(razor, NORMALIZATION, payload),
      reply.language,
    );
    const choice = {
      phrase,
      language: settled(language),
      ...namesFor(identified, proceed?.name ?? reply.name, proceed?.aliases),
      nodeType: proceed?.nodeType ?? likeliestType({ candidates }),
    };
    const existing = (await conceptNotesIn(razor)).notesOf(choice);
    const result: Concept = {
      ...identified,
      candidates,
      language,
      existingPaths: pathsOf(existing),
    };
    const goesOn = proceed !== null && (existing.length === 0 || proceed.isForced);
    const next = goesOn
      ? [
          metadataRequest({
            ...proceed,
            ...choice,
            context: payload.context,
            ...insisting(proceed.isForced),
          }),
        ]
      : [];
    return { changes: NO_CHANGES, result, next };
  },
});
