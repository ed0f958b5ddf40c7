import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import { askCiting, passageData, type Cited } from "../../core/engine/ask-citing";
import type { Razor } from "../../core/engine/razor";
import { sourceBytes, sourcePassages } from "../../core/engine/source-passages";
import { listedSources, pathsOf, sourcesSchema, type Source } from "../../core/engine/sources";
import { VaultHeadings } from "../../core/engine/vault-headings";
import { whileSendable } from "../../core/engine/vault-passages";
import type { NoteCatalog, OpenNode } from "../../core/notes/catalog";
import { allNamesOf, displayNameOf } from "../../core/notes/concept-names";
import { bodyOf } from "../../core/notes/frontmatter";
import type { NoteEntry } from "../../core/notes/note-index";
import { parseBody, silentFieldsOf } from "../../core/notes/parse";
import { bodyForm, type NodeBody } from "../../core/notes/schema";
import { fieldsOf, notesDefining, type TypeDefinition } from "../../core/notes/types/definition";
import { describeType } from "../../core/notes/types/describe";
import { withoutVerification } from "../../core/notes/verification-section";
import { languageName, writtenForm, type LanguageTag } from "../../core/ports/language-tag";
import { ProblemError } from "../../core/ports/problem";
import { contextChoiceSchema, type Lookup } from "../../core/queue/context-choice";
import { languageChoiceSchema, type LanguageChoice } from "../../core/queue/language-choice";
import type { TaskRecord, TaskRequest } from "../../core/queue/task";
import type { TaskContext, TaskHandler } from "../../core/queue/task-handler";
import { hashJson } from "../../core/storage/hash";
import {
  backgroundData,
  contextBytes,
  contextFor,
  listNames,
  lookupIn,
  notesShown,
  READING,
  type Context,
  type Subject,
} from "./context";
import { EXCERPTED, excerptedBody } from "./excerpting/excerpts";
import { knowsLanguages, takesExcerpts } from "./excerpting/small-model";
import { partOffered, withHeadings, withOffered } from "./headings-form";
import { languageBeside } from "./language";
import { NOTES_MEANT, partMeant, withMeant, withMeantNotes } from "./meant-form";
import { basisOfBody, PROMPTS } from "./prompts";
import { saysNothing, supportedPart } from "./support";
import { withBody } from "./write-body";

export const CONTENT_SYNTHESIS = "ContentSynthesis";

/** What the body of a note that is yet to be written is likely to be shown. Its definition will shape that. */
export const forecastContext = async (razor: Razor, subject: Subject): Promise<Lookup> =>
  lookupIn(await contextFor(razor, CONTENT_SYNTHESIS, READING, subject), READING);

const payloadSchema = z.object({
  nodeId: z.string(),
  guidance: z.string().default(""),
  sources: sourcesSchema,
  isForced: z.boolean().optional(),
  context: contextChoiceSchema,
  language: languageChoiceSchema.optional(),
  /** As it was when the task was queued. */
  nodeType: z.string().optional(),
  /** Neighbouring concepts, as the model that wrote the Stub named them. */
  related: z.array(z.string()).readonly().optional(),
});

type Payload = z.output<typeof payloadSchema>;

export const contentRequest = (
  label: string,
  payload: z.input<typeof payloadSchema>,
): TaskRequest => ({
  taskType: CONTENT_SYNTHESIS,
  label,
  targetId: payload.nodeId,
  payload: payloadSchema.parse(payload),
});

/** A task's note as it is now, wherever the user has moved it. */
export async function openTarget(catalog: NoteCatalog, task: TaskRecord): Promise<OpenNode> {
  const note = await catalog.open(task.targetId);
  if (!note) throw new ProblemError({ code: "note-not-found", name: task.label });
  return note;
}

/** A Stub gets every field, and any other node the sections that it lacks. Throws if there are none. */
export function fieldsToWrite(type: TypeDefinition, { path, text, node }: OpenNode): string[] {
  const { nodeState: state } = node;
  if (state === "Stub") return fieldsOf(type).map((field) => field.key);
  const { missing } = parseBody(type, text);
  if (missing.length > 0) return missing;
  const silent = silentFieldsOf(type, text).map(({ heading }) => heading);
  throw new ProblemError({ code: "not-a-stub", path, state, ...(silent.length > 0 && { silent }) });
}

const wordsFor = ({ path, node }: OpenNode, guidance: string): string[] => [
  ...allNamesOf({ path, ...node }),
  node.definition,
  guidance,
];

async function contextOf(
  razor: Razor,
  note: OpenNode,
  { guidance, related, context: choice }: Payload,
  sources: readonly Source[],
): Promise<Context> {
  const { path, node } = note;
  const { links } = await razor.catalog.index();
  const parents = node.parents.flatMap((target) => links.resolve(target, path) ?? []);
  const subject = {
    words: wordsFor(note, guidance),
    names: allNamesOf({ path, ...node }),
    related,
    path,
    parents,
    choice,
  };
  return contextFor(razor, CONTENT_SYNTHESIS, READING, { ...subject, besides: pathsOf(sources) });
}

/** A task that an earlier version queued follows its note. */
const languageOf = async (razor: Razor, { language, nodeId }: Payload): Promise<LanguageChoice> =>
  language ?? languageBeside(razor, (await razor.catalog.open(nodeId))?.text ?? "");

/** The written form of its language, while that lacks some of its headings. */
function translatesInto(razor: Razor, { language, nodeType }: Payload): LanguageTag | null {
  if (!language || !nodeType) return null;
  const type = razor.types.current.find(nodeType);
  const lacksAny = !type || razor.get(VaultHeadings).unsaved(type, language.tag).length > 0;
  return lacksAny ? writtenForm(language.tag) : null;
}

const REPLY_TOKENS = 6_000;
/** What a source usually has on one of its concepts. */
const FOCUS_TOKENS = 900;

/** With sources, the body holds only what they support, and is null if it quotes none. Without, it may cite the vault. */
async function askForBody(
  razor: Razor,
  task: TaskContext,
  note: OpenNode,
  {
    guidance,
    sources,
    found,
    known,
    type,
    language,
  }: Readonly<{
    type: TypeDefinition;
    guidance: string;
    sources: readonly Source[];
    found: Context;
    known: readonly NoteEntry[];
    language: LanguageTag;
  }>,
): Promise<Cited<NodeBody | null>> {
  const { path, text, node } = note;
  const isFromSources = sources.length > 0;
  const room = sourceBytes(razor, CONTENT_SYNTHESIS);
  const read = await sourcePassages(razor, sources, wordsFor(note, guidance), room);
  const { schema, check } = bodyForm(type, fieldsToWrite(type, note), isFromSources);
  const words = knowsLanguages(razor, CONTENT_SYNTHESIS)
    ? await razor.get(VaultHeadings).untranslated(type, language)
    : [];
  const said = read.map((passage) => passage.text);
  return askCiting<NodeBody | null>(
    razor,
    task,
    {
      prompt: PROMPTS.content,
      step: `body of ${type.id}${type.note ? ` ${hashJson(type.body).slice(0, 12)}` : ""}`,
      variables: { type: describeType(type), language: languageName(language) },
      aboutPassages: basisOfBody(isFromSources),
      data: {
        ...(isFromSources && backgroundData(found.passages)),
        ...passageData("broader note", found.parents),
        "existing notes": await listNames(razor, found.paths),
        "the note so far": bodyOf(withoutVerification(text)).trim(),
        guidance,
        concept: [displayNameOf({ path, ...node }), node.definition].filter(Boolean).join(": "),
      },
      notes: [path, ...pathsOf(sources), ...found.paths],
      picked: found.paths,
      typeNotes: notesDefining(type),
      asIs: [guidance],
      schema: withHeadings(withMeantNotes(schema, known), words, language),
      check(value, citations = []) {
        const body = check(value);
        if (!body.ok) return body;
        const kept = isFromSources ? supportedPart(body.value, citations, said) : body.value;
        return { ok: true, value: withOffered(withMeant(kept, value), value, words) };
      },
      unwritten: [NOTES_MEANT],
      mayLeaveOut: true,
      noticeIn: language,
      maxOutputTokens: REPLY_TOKENS,
    },
    isFromSources ? read : found.passages,
  );
}

/** Writes a node's body from its type's schema, which makes it a Draft. It only ever adds text. */
export const contentTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: CONTENT_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],
  writesTarget: true,
  writesHeadings: true,
  // The later of the two then finds the headings that the earlier saved.
  excludes(payload, other) {
    const language = translatesInto(razor, payload);
    return language !== null && language === translatesInto(razor, other);
  },
  produces: "body",
  activity: "write",
  largestCall: {
    prompt: PROMPTS.content,
    extra: 9_500,
    context: contextBytes(READING, true),
    reply: REPLY_TOKENS,
    isSole: true,
  },
  workload(noteTokens, payload) {
    const focused = payload?.sources.filter(({ focus }) => focus).length ?? 0;
    return focused > 0
      ? { inputTokens: 1_300 + focused * FOCUS_TOKENS, outputTokens: 900 }
      : { inputTokens: 1_300 + noteTokens, outputTokens: 1_400 };
  },

  async sends({ nodeId, sources }) {
    const note = await razor.catalog.open(nodeId);
    if (!note) return pathsOf(sources);
    // A source that cannot be found is for `run` to report.
    const listed = await listedSources(razor, note, sources).catch(() => sources);
    const type = await razor.types.forWriting(note.node.nodeType);
    return [note.path, ...pathsOf([...listed, ...notesDefining(type)])];
  },

  async writesIn(payload) {
    const note = await razor.catalog.open(payload.nodeId);
    const type = note && razor.types.current.find(note.node.nodeType);
    return { language: await languageOf(razor, payload), types: type ? [type] : [] };
  },

  async looksUp(payload) {
    const note = await razor.catalog.open(payload.nodeId);
    if (!note) return { named: [], passages: [] };
    return lookupIn(await contextOf(razor, note, payload, payload.sources));
  },

  async run(payload, task) {
    const { catalog } = razor;
    const asked = await openTarget(catalog, task.task);
    const type = await razor.types.forWriting(asked.node.nodeType);
    const sources = await listedSources(razor, asked, payload.sources);
    const { tag: language } = await languageOf(razor, payload);
    const composed = takesExcerpts(razor, CONTENT_SYNTHESIS, sources)
      ? null
      : await whileSendable(
          () => contextOf(razor, asked, payload, sources),
          async (found) => {
            const known = await notesShown(razor, found);
            const asking = { ...payload, sources, found, known, type, language };
            const shown = [...found.passages, ...found.parents];
            return { ...(await askForBody(razor, task, asked, asking)), shown, known };
          },
        );
    const { body: worded, meant } = partMeant(composed?.reply ?? null, composed?.known ?? []);
    const { fields, offered } = partOffered(worded);
    // A model that quoted nothing is not paid again: code takes the sources' own sentences.
    const isExcerpted = !fields;
    const body =
      composed && fields
        ? { ...composed, reply: fields }
        : await excerptedBody(
            razor,
            task,
            { ...asked, type },
            fieldsToWrite(type, asked),
            sources,
            !composed,
          );

    // The user may have typed in the note, or moved it, while the model was writing.
    const note = await openTarget(catalog, task.task);
    const { path, text: before, node } = note;
    if (node.nodeType !== asked.node.nodeType)
      throw new ProblemError({ code: "type-changed", path });
    if (node.nodeState === "Stub" && saysNothing(body.reply))
      throw new ProblemError({ code: "sources-silent", path });
    const { glossary, edits } = await razor.get(VaultHeadings).plan(type, language, offered);
    const after = await withBody(razor, { ...note, type }, body, {
      isFromSources: sources.length > 0,
      isExcerpted,
      language,
      glossary,
      meant,
    });
    const read = pathsOf([...sources, ...(composed?.shown ?? []), ...body.citations]);
    const edit = await takingFrom(razor.vault, read, { path, before, after });
    return {
      changes: fileChanges(edit, ...edits),
      modelWrote: payload.nodeId,
      isForced: payload.isForced,
      ...(isExcerpted && { result: EXCERPTED }),
    };
  },
});
