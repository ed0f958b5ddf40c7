import * as z from "zod";
import { fileChanges, NO_CHANGES } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import { passageData } from "../../core/engine/ask-citing";
import type { Correction } from "../../core/engine/hooks";
import type { Razor } from "../../core/engine/razor";
import { SOURCE_GLIMPSE, sourcePassages } from "../../core/engine/source-passages";
import { followSources, pathsOf, SOURCES_PROPERTY, sourcesSchema } from "../../core/engine/sources";
import { whileSendable } from "../../core/engine/vault-passages";
import { replyOf, type ReplyForm } from "../../core/models/reply-schema";
import { areOneConcept, areSpeltApart } from "../../core/notes/concept-names";
import { addLinks } from "../../core/notes/link-property";
import { nameKey } from "../../core/notes/names";
import { namesakesOf } from "../../core/notes/namesakes";
import { openingsOf } from "../../core/notes/note-openings";
import { metadataForm, type Metadata } from "../../core/notes/schema";
import { notesDefining } from "../../core/notes/types/definition";
import { describeType } from "../../core/notes/types/describe";
import { ProblemError } from "../../core/ports/problem";
import { foldPath } from "../../core/ports/vault";
import { contextChoiceSchema } from "../../core/queue/context-choice";
import { languageChoiceSchema } from "../../core/queue/language-choice";
import type { TaskRecord, TaskRequest } from "../../core/queue/task";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { conceptNotesIn } from "./concept-notes";
import { contentRequest, forecastContext } from "./content-task";
import {
  backgroundData,
  contextBytes,
  contextFor,
  GLIMPSE,
  lookupIn,
  type Context,
  type Subject,
} from "./context";
import { excerptedCard } from "./excerpting/excerpts";
import { credibleAliases, takesExcerpts } from "./excerpting/small-model";
import {
  languageAsTold,
  languageIn,
  languageOfPhrase,
  languageToAsk,
  settled,
  toldLanguage,
} from "./language";
import { distinctNames, isName, placeOf } from "./naming";
import { childLinkEdits, parentLinkEdits } from "./parent-link-task";
import { PROMPTS } from "./prompts";
import { stubText } from "./stub-text";

export const METADATA_SYNTHESIS = "MetadataSynthesis";

const payloadSchema = z.object({
  name: z.string(),
  nodeType: z.string(),
  /** The type that the model put first, if the user was shown one. */
  suggestedType: z.string().optional(),
  /** What the user typed, which may tell one sense of the name from another. */
  phrase: z.string().default(""),
  english: z.string().default(""),
  aliases: z.array(z.string()).readonly().default([]),
  /** The user chose the aliases, so the model adds none. */
  hasOwnAliases: z.boolean().default(false),
  fileName: z.string().nullable().default(null),
  sources: sourcesSchema,
  guidance: z.string().default(""),
  context: contextChoiceSchema,
  /** Open only if nothing identified the concept. */
  language: languageChoiceSchema.optional(),
  /** Paths of the notes above it, and of those to be put under it. */
  parents: z.array(z.string()).readonly().default([]),
  children: z.array(z.string()).readonly().default([]),
  /** The ids of those parents that are to be followed if they move, by path. */
  parentIds: z.record(z.string(), z.string()).default({}),
  stubOnly: z.boolean().default(false),
  /** The user knows of the notes in other folders that have this file name. */
  allowNamesakes: z.boolean().default(false),
  /** For an item of a list: nothing is asked or written if its concept has a note by then. */
  onlyIfNew: z.boolean().default(false),
  /** Its body is written even if it repeats another note. */
  isForced: z.boolean().optional(),
});

/** The note that the user confirmed. */
export type NewNote = z.input<typeof payloadSchema>;
type Payload = z.output<typeof payloadSchema>;

/** For a note that nobody will be asked about again. */
export const insisting = (isForced = false): Partial<NewNote> =>
  isForced ? { isForced, allowNamesakes: true } : { onlyIfNew: true };

const typedFor = ({ name, phrase = "" }: NewNote): string =>
  distinctNames([name, phrase]).join(" ");

export const metadataRequest = (note: NewNote): TaskRequest => ({
  taskType: METADATA_SYNTHESIS,
  label: note.name,
  targetId: crypto.randomUUID(),
  payload: payloadSchema.parse({
    ...note,
    ...(note.language && {
      language: languageOfPhrase(typedFor(note), languageChoiceSchema.parse(note.language)),
    }),
  }),
});

async function assertFree(razor: Razor, path: string, note: Payload): Promise<void> {
  const namesakes = pathsOf(namesakesOf(await razor.catalog.index(), path));
  const taken =
    namesakes.find((other) => foldPath(other) === foldPath(path)) ??
    (await razor.vault.spelling(path));
  if (taken) throw new ProblemError({ code: "name-taken", path: taken });
  const [namesake] = namesakes;
  if (namesake && !note.allowNamesakes)
    throw new ProblemError({ code: "name-in-use", path: namesake });
}

/** Where the parents are now. */
const parentsOf = ({ catalog }: Razor, note: Payload): Promise<string[]> =>
  Promise.all(
    note.parents.map(async (path) => {
      const nodeId = note.parentIds[path];
      return nodeId === undefined ? path : ((await catalog.open(nodeId))?.path ?? path);
    }),
  );

const notesRead = async (razor: Razor, note: Payload): Promise<string[]> => [
  ...pathsOf(await followSources(razor, note.sources)),
  ...(await parentsOf(razor, note)),
  ...note.children,
];

const subjectOf = (razor: Razor, note: Payload): Subject => ({
  words: [note.name, note.english, ...note.aliases, note.phrase],
  path: placeOf(razor, note).path,
  besides: [...pathsOf(note.sources), ...note.parents, ...note.children],
  choice: note.context,
});

const glimpseFor = (razor: Razor, note: Payload): Promise<Context> =>
  contextFor(razor, METADATA_SYNTHESIS, GLIMPSE, subjectOf(razor, note));

const REPLY_TOKENS = 1_000;

const MOST_RELATED = 10;

const relatedSchema = z.object({
  related: z
    .array(z.string())
    .catch([])
    .meta({
      maxItems: MOST_RELATED,
      description: `The usual names of up to ${MOST_RELATED} concepts that an explanation of this one must mention: what it rests on, belongs to or contrasts with. They are looked up in the user's notes.`,
    }),
});

const languageSchema = z.object({ language: toldLanguage });

type Card = Metadata & Partial<z.output<typeof relatedSchema>> & Readonly<{ language?: string }>;

/** The Stub's properties and, at no further call, what to look up for its body and the language that was typed. */
function cardForm(): ReplyForm<Card> {
  const told = replyOf(languageSchema).schema.properties;
  const { schema: own, check } = metadataForm();
  const added = replyOf(relatedSchema).schema;
  const properties = { ...told, ...own.properties, ...added.properties };
  return {
    schema: { ...own, properties, required: Object.keys(properties) },
    check(value) {
      const card = check(value);
      if (!card.ok) return card;
      const related = relatedSchema.parse(value).related.slice(0, MOST_RELATED);
      return { ok: true, value: { ...card.value, ...languageSchema.parse(value), related } };
    },
  };
}

async function askForCard(
  razor: Razor,
  context: TaskContext,
  note: Payload,
  path: string,
  { passages }: Context,
): Promise<Card> {
  const { catalog } = razor;
  const { name, phrase, children } = note;
  const type = await razor.types.forWriting(note.nodeType);
  const { words } = subjectOf(razor, note);
  const sources = await followSources(razor, note.sources);
  const { language, examplesIn } = languageToAsk(languageIn(razor, METADATA_SYNTHESIS, note));
  return razor.ask(context, {
    prompt: PROMPTS.metadata,
    step: "metadata",
    variables: { type: describeType(type), language },
    examplesIn,
    data: {
      ...backgroundData(passages),
      ...passageData("source", await sourcePassages(razor, sources, words, SOURCE_GLIMPSE)),
      ...(await openingsOf(catalog, "broader note", await parentsOf(razor, note))),
      ...(await openingsOf(catalog, "narrower note", children)),
      "user's phrase": nameKey(phrase) === nameKey(name) ? "" : phrase,
      concept: name,
    },
    notes: [...(await notesRead(razor, note)), ...pathsOf(passages)],
    picked: pathsOf(passages),
    typeNotes: notesDefining(type),
    newNote: path,
    ...cardForm(),
    maxOutputTokens: REPLY_TOKENS,
  });
}

/** Writes the Stub: properties only. */
export const metadataTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: METADATA_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],
  activity: "write",
  largestCall: {
    prompt: PROMPTS.metadata,
    extra: 2_800,
    context: contextBytes(GLIMPSE),
    reply: REPLY_TOKENS,
    isSole: true,
  },
  // The later of the two then finds the note that the earlier wrote.
  excludes: (note, other) => areOneConcept(note, other) || areSpeltApart(note.name, other.name),
  workload: (noteTokens) => ({ inputTokens: 700 + noteTokens, outputTokens: 160 }),
  sends: async (note) => [
    ...(await notesRead(razor, note)),
    ...pathsOf(notesDefining(await razor.types.forWriting(note.nodeType))),
  ],
  writesIn: async (note) => ({
    language: languageIn(razor, METADATA_SYNTHESIS, note),
    types: note.stubOnly ? [] : [await razor.types.forWriting(note.nodeType)],
  }),

  looksUp: async (note) =>
    note.stubOnly
      ? lookupIn({ ...(await glimpseFor(razor, note)), paths: [] })
      : forecastContext(razor, subjectOf(razor, note)),

  async run(note, context) {
    const { catalog } = razor;
    const { name, guidance, children } = note;
    const type = await razor.types.forWriting(note.nodeType);
    const { notesOf, placeFor } = await conceptNotesIn(razor);
    const place = placeFor(note);
    const { title, path } = place;
    const existing = pathsOf(notesOf(note));
    if (existing.length > 0 && note.onlyIfNew)
      return { changes: NO_CHANGES, result: { existingPaths: existing } };
    await assertFree(razor, path, note);
    for (const child of children) (await catalog.index()).assertWritable(child);

    const given = await followSources(razor, note.sources);
    const isExcerpted = takesExcerpts(razor, METADATA_SYNTHESIS, given);
    const own = note.hasOwnAliases ? note.aliases : [];
    const reply: Card = isExcerpted
      ? await excerptedCard(razor, context, { name, names: [name, ...own], type, path }, given)
      : await whileSendable(
          () => glimpseFor(razor, note),
          (glimpse) => askForCard(razor, context, note, path, glimpse),
        );

    const offered = [note.english, ...note.aliases, ...reply.aliases.filter(isName)];
    const language = languageAsTold(
      typedFor(note),
      languageIn(razor, METADATA_SYNTHESIS, note),
      reply.language,
    );
    const nodeId = context.task.targetId;
    const parents = await parentsOf(razor, note);
    const sources = await followSources(razor, note.sources);
    const index = await catalog.index();
    const aliases = note.hasOwnAliases ? own : credibleAliases(razor, METADATA_SYNTHESIS, offered);
    // With a type there was no identification, so these may be the first of its other names to be seen.
    const known = note.isForced || note.hasOwnAliases ? [] : pathsOf(notesOf({ ...note, aliases }));
    const met = known.filter((other) => !existing.includes(other));
    if (met.length > 0 && note.onlyIfNew)
      return { changes: NO_CHANGES, result: { existingPaths: met } };
    if (met[0]) throw new ProblemError({ code: "known-by-alias", name, path: met[0] });
    const names = [name, ...aliases];
    const bare = stubText(place, { ...reply, nodeId, nodeType: type.id, names, language });
    const text = addLinks(index, { path, text: bare }, "parents", parents);
    const after = addLinks(index, { path, text }, SOURCES_PROPERTY, pathsOf(sources));
    const content = contentRequest(name, {
      nodeId,
      nodeType: note.nodeType,
      guidance,
      sources,
      context: note.context,
      related: reply.related,
      language: settled(language),
      isForced: note.isForced,
    });
    return {
      changes: fileChanges(
        await takingFrom(razor.vault, await notesRead(razor, note), { path, before: null, after }),
        ...(await childLinkEdits(catalog, parents, { path, title })),
        ...(await parentLinkEdits(catalog, { parent: path, children })),
      ),
      next: note.stubOnly ? [] : [{ ...content, nodeState: "Stub" }],
    };
  },
});

/** The type that the user chose in place of the model's. */
export function typeCorrectedIn({ taskType }: TaskRecord, payload: unknown): Correction[] {
  if (taskType !== METADATA_SYNTHESIS) return [];
  const { suggestedType: before, nodeType: after } = payload as NewNote;
  return before && before !== after ? [{ kind: "type", before, after }] : [];
}
