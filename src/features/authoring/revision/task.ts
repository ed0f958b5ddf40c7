import * as z from "zod";
import { linesIn } from "../../../core/budget/largest-call";
import { fileChanges, NO_CHANGES } from "../../../core/changes/change-set";
import { takingFrom } from "../../../core/changes/file-modes";
import { withLinesOf } from "../../../core/changes/merge-text";
import type { RevisionRequest } from "../../../core/engine/hooks";
import type { Razor } from "../../../core/engine/razor";
import {
  followSources,
  pathsOf,
  SOURCES_PROPERTY,
  sourcesSchema,
} from "../../../core/engine/sources";
import { whileSendable } from "../../../core/engine/vault-passages";
import { blocksOf } from "../../../core/notes/blocks";
import { noteRefSchema, type NoteRef } from "../../../core/notes/catalog";
import { allNamesOf } from "../../../core/notes/concept-names";
import { bodyOf } from "../../../core/notes/frontmatter";
import { withGivenBody } from "../../../core/notes/given-body";
import { addLinks } from "../../../core/notes/link-property";
import { noteNameOf } from "../../../core/notes/names";
import type { NodeMeta } from "../../../core/notes/node";
import { startOf } from "../../../core/notes/note-openings";
import { OPENING, proseSectionsOf } from "../../../core/notes/prose-sections";
import { plainText } from "../../../core/notes/sentences";
import { withSilenceUpdated } from "../../../core/notes/silent-sections";
import type { Range } from "../../../core/notes/splices";
import { estimateTokens } from "../../../core/notes/token-estimate";
import { withoutVerification } from "../../../core/notes/verification-section";
import { ProblemError } from "../../../core/ports/problem";
import { contextChoiceSchema } from "../../../core/queue/context-choice";
import type { Review } from "../../../core/queue/reviews";
import type { TaskRecord, TaskRequest } from "../../../core/queue/task";
import type { TaskHandler, TaskOutcome } from "../../../core/queue/task-handler";
import { contextBytes, contextFor, lookupIn, READING, type Context } from "../context";
import { PROMPTS } from "../prompts";
import { followHeadings } from "./heading-links";
import { LABEL_TOKENS } from "./portions";
import { portionTokens, PROMPT_TOKENS, replyTokens, rewrite } from "./rewrite";

export const REVISION = "Revision";
export const TEXT_REVISION = "TextRevision";

const OPENING_CHARACTERS = 400;
/** What instructions say of the editing itself. In a search, "add links" would find linked lists. */
const EDITING_WORDS =
  /\b(?:add|link|cit(?:e|ation)|source|footnote|fix|typo|section|summar(?:y|i[sz]e)|shorten|rewrite|note)s?\b|添加|补充|链接|引用|来源|修改|错别字|小节|总结|笔记/gi;

const revisionPayloadSchema = noteRefSchema.extend({
  instruction: z.string(),
  /** The one passage to revise. Null for the whole note. */
  section: z.string().nullable(),
  sources: sourcesSchema,
  context: contextChoiceSchema,
});

const textPayloadSchema = noteRefSchema.extend({ body: z.string() });

const declinedSchema = z.object({ whyNone: z.string() });

type Payload = z.output<typeof revisionPayloadSchema>;
type TextPayload = z.output<typeof textPayloadSchema>;
type Note = Readonly<{ path: string; text: string }>;
/** `quoted` are the notes that it cites. */
type Revised = Readonly<{
  seen: Note;
  revised: string;
  quoted?: readonly string[];
  whyNone?: string;
}>;

/** `node` is null for an ordinary note. */
export const revisionRequest = (
  path: string,
  node: NodeMeta | null,
  asked: Omit<Payload, keyof NoteRef> | Omit<TextPayload, keyof NoteRef>,
): TaskRequest => ({
  taskType: "body" in asked ? TEXT_REVISION : REVISION,
  label: noteNameOf(path),
  targetId: node?.nodeId ?? path,
  payload: { path, nodeId: node?.nodeId ?? null, ...asked },
  nodeState: node?.nodeState,
});

/** What a held revision was asked to do. Null for any other task. */
export function revisionOf({ queue }: Razor, { task, path }: Review): RevisionRequest | null {
  if (task.taskType !== REVISION) return null;
  const { instruction, section, sources, context } = revisionPayloadSchema.parse(
    queue.requestOf(task.taskId).payload,
  );
  return { path, instruction, section: section ?? undefined, sources, context };
}

export const changedNothing = ({ taskType, status, paths }: TaskRecord): boolean =>
  [REVISION, TEXT_REVISION].includes(taskType) && status === "Completed" && paths.length === 0;

/** The model's own sentence on why such a revision had no edits, if it gave one. */
export const whyUnchanged = async (
  { log }: Razor,
  { taskId }: TaskRecord,
): Promise<string | undefined> =>
  declinedSchema.safeParse(await log.resultOf(taskId)).data?.whyNone;

/** What a model may change: the whole note, or one section with its heading. Throws if that is nothing. */
export function revisableRange({ path, text }: Note, section: string | null): Range {
  if (bodyOf(withoutVerification(text)).trim() === "")
    throw new ProblemError({ code: "nothing-to-revise", path });
  if (section === null) return { start: 0, end: text.length };
  const all = proseSectionsOf(text);
  const named = all.find(({ name }) => name === section);
  if (!named) {
    const sections = all.map(({ name }) => name);
    throw new ProblemError({ code: "section-not-found", path, section, sections });
  }
  const heading = blocksOf(text).findLast(({ end }) => end < named.start);
  return { start: section === OPENING ? 0 : (heading?.start ?? named.start), end: named.end };
}

/** Many an instruction names no subject, so the note's own opening leads the search. */
async function contextOf(razor: Razor, { path, text }: Note, payload: Payload): Promise<Context> {
  const { instruction, section, sources, context: choice } = payload;
  const entry = (await razor.catalog.index()).at(path);
  const opening = plainText(startOf(bodyOf(text), OPENING_CHARACTERS));
  const words = [
    ...(entry ? allNamesOf(entry) : []),
    opening,
    section ?? "",
    instruction.replace(EDITING_WORDS, " "),
  ];
  return contextFor(razor, REVISION, READING, { words, path, besides: pathsOf(sources), choice });
}

async function proposal(
  razor: Razor,
  { path, text: before }: Note,
  after: string,
  { nodeId }: NoteRef,
  sources: readonly string[] = [],
): Promise<TaskOutcome> {
  if (after === before) return { changes: NO_CHANGES };
  const edit = { path, before, after };
  const { files, stranded } = await followHeadings(razor, edit);
  const repairs = files.slice(1).map((repair) => repair.path);
  return {
    changes: fileChanges(await takingFrom(razor.vault, sources, edit)),
    review: { path, losses: stranded, repairs },
    modelWrote: nodeId ?? undefined,
  };
}

/** Links and records follow only what is really changed, once the user has chosen. */
const keepingLinks = (razor: Razor): Pick<TaskHandler, "withRepairs" | "strandedBy"> => ({
  async withRepairs(edit) {
    const { before } = edit;
    if (before === null || edit.after === null) return [edit];
    const after = razor
      .hooks("revised")
      .reduce((text, update) => update(before, text), withSilenceUpdated(edit.path, edit.after));
    return (await followHeadings(razor, { ...edit, after })).files;
  },
  strandedBy: async (edit) =>
    (await followHeadings(razor, edit)).stranded.filter(({ kind }) => kind === "anchor"),
});

/** Proposes a model's edits to a note's prose, for the user to review. */
export const revisionTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: REVISION,
  payload: revisionPayloadSchema,
  needs: ["chat"],
  writesTarget: true,
  produces: "revision",
  activity: "revise",
  ...keepingLinks(razor),
  largestCall: {
    prompt: PROMPTS.revision,
    extra: 5_000,
    context: contextBytes(READING),
    reply: (texts) =>
      replyTokens(
        texts.reduce((sum, text) => sum + estimateTokens(text), LABEL_TOKENS * linesIn(texts)),
      ),
    numbers: true,
    isForeseeable: true,
  },
  workload(noteTokens) {
    const { contextTokens } = razor.providers.profileFor(REVISION);
    const calls = Math.ceil(noteTokens / portionTokens(contextTokens, 0));
    const inputTokens = calls * PROMPT_TOKENS + noteTokens;
    return { inputTokens, outputTokens: calls * 150 + noteTokens / 5 };
  },
  sends: async (payload) => [
    (await razor.catalog.openNote(payload)).path,
    ...pathsOf(await followSources(razor, payload.sources)),
  ],

  looksUp: async (payload) =>
    lookupIn(await contextOf(razor, await razor.catalog.openNote(payload), payload)),

  async run(payload, context) {
    const { instruction, section } = payload;
    // The proposal stays a change to the text that the model saw, so later typing is merged, not replaced.
    const {
      seen,
      revised,
      quoted = [],
      whyNone,
    } = await context.once<Revised>("revision", async () => {
      const note = await razor.catalog.openNote(payload);
      const scope = revisableRange(note, section);
      const sources = await followSources(razor, payload.sources);
      const rewritten = await whileSendable(
        () => contextOf(razor, note, payload),
        (found) => rewrite(razor, context, { ...note, scope, instruction, sources, found }),
      );
      return { seen: note, ...rewritten };
    });
    if (revised === seen.text) return { changes: NO_CHANGES, result: { whyNone } };
    const sources = pathsOf(await followSources(razor, payload.sources));
    const index = await razor.catalog.index();
    const after = addLinks(index, { ...seen, text: revised }, SOURCES_PROPERTY, sources);
    return proposal(razor, seen, after, payload, [...sources, ...quoted]);
  },
});

/** Proposes a body that was written elsewhere. It is trusted no more than a model's. */
export const textRevisionTask = (razor: Razor): TaskHandler<TextPayload> => ({
  taskType: TEXT_REVISION,
  payload: textPayloadSchema,
  needs: [],
  writesTarget: true,
  produces: "revision",
  ...keepingLinks(razor),

  async run(payload, context) {
    const seen = await context.once("note", () => razor.catalog.openNote(payload));
    const revised = withGivenBody(seen.text, payload.body, [bodyOf(seen.text)]);
    return proposal(razor, seen, withLinesOf(seen.text, revised), payload);
  },
});
