import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import { takingFrom } from "../../core/changes/file-modes";
import type { Razor } from "../../core/engine/razor";
import { languageName } from "../../core/models/prompt";
import type { NoteCatalog, OpenNode } from "../../core/notes/catalog";
import { displayNameOf } from "../../core/notes/concept-names";
import { bodyStartOf, setProperties } from "../../core/notes/frontmatter";
import { noteNameOf } from "../../core/notes/names";
import type { NodeType } from "../../core/notes/node-types";
import type { NoteEntry, NoteIndex } from "../../core/notes/note-index";
import { parseBody } from "../../core/notes/parse";
import { renderBody } from "../../core/notes/render";
import { fieldsOf, partOfBody } from "../../core/notes/schema";
import { withoutVerification } from "../../core/notes/verification-section";
import { ProblemError } from "../../core/ports/problem";
import type { TaskRecord, TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { relatedNotes } from "../../core/similarity/related-notes";
import { addSections } from "./add-sections";
import { notesNamed, placeOf } from "./naming";
import { describeType, PROMPTS } from "./prompts";
import { listedSources, pathsOf, readSources, sourcesSchema } from "./sources";

export const CONTENT_SYNTHESIS = "ContentSynthesis";

const RELATED_NOTES = 20;

/** Existing notes on the same subject, whose names may go to the model that writes a body. */
async function sendableRelated(
  razor: Razor,
  words: readonly string[],
  own?: string,
): Promise<NoteEntry[]> {
  const others = (await razor.catalog.index())
    .all()
    .filter(({ path, fault }) => path !== own && !fault);
  const sendable: NoteEntry[] = [];
  for (const entry of relatedNotes(words.join("\n"), others, RELATED_NOTES)) {
    if (await razor.maySend(CONTENT_SYNTHESIS, entry.path)) sendable.push(entry);
  }
  return sendable;
}

/** The notes that the body of a note yet to be written, with these names, is likely to be told of. */
export const forecastMentions = async (razor: Razor, words: readonly string[]): Promise<string[]> =>
  pathsOf(await sendableRelated(razor, words));

const listNames = (notes: readonly NoteEntry[]): string =>
  notes
    .map((note) => `- ${displayNameOf(note)}${note.node ? ` [${note.node.nodeType}]` : ""}`)
    .join("\n");

const payloadSchema = z.object({
  nodeId: z.string(),
  guidance: z.string().default(""),
  sources: sourcesSchema,
  isForced: z.boolean().optional(),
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
export function fieldsToWrite({ path, text, node }: OpenNode): string[] {
  const { nodeType, nodeState: state } = node;
  if (state === "Stub") return fieldsOf(nodeType).map((field) => field.key);
  const { missing } = parseBody(nodeType, text);
  if (missing.length === 0) throw new ProblemError({ code: "not-a-stub", path, state });
  return missing;
}

function relatedTo(razor: Razor, { path, node }: OpenNode): Promise<NoteEntry[]> {
  const words = [noteNameOf(path), ...node.aliases, ...node.tags, ...node.parents, node.definition];
  return sendableRelated(razor, words, path);
}

/** A child links to the note that has its name or alias, or else to the file it would get. */
function linkTarget(razor: Razor, index: NoteIndex, name: string, nodeType: NodeType): string {
  const fileName = noteNameOf(placeOf(razor, { name, nodeType }).path);
  const existing = notesNamed(index, [name, fileName]).find(({ path }) => !/[#^[\]|<]/.test(path));
  return existing ? index.links.linkTextFor(existing.path) : fileName;
}

const REPLY_TOKENS = 6_000;

/** Writes a node's body from its type's schema, which makes it a Draft. It only ever adds text. */
export const contentTask = (razor: Razor): TaskHandler<Payload> => ({
  taskType: CONTENT_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],
  writesTarget: true,
  produces: "body",
  activity: "write",
  largestCall: { prompt: PROMPTS.content, extra: 7_500, reply: REPLY_TOKENS, isSole: true },
  workload: (noteTokens) => ({ inputTokens: 1_100 + noteTokens, outputTokens: 1_200 }),

  async sends({ nodeId, sources }) {
    const note = await razor.catalog.open(nodeId);
    if (!note) return pathsOf(sources);
    // A source that cannot be found is for `run` to report.
    const listed = await listedSources(razor.catalog, note, sources).catch(() => sources);
    return [note.path, ...pathsOf(listed)];
  },

  async mentions({ nodeId }) {
    const note = await razor.catalog.open(nodeId);
    return note ? pathsOf(await relatedTo(razor, note)) : [];
  },

  async run({ nodeId, guidance, sources: chosen, isForced }, context) {
    const { catalog } = razor;
    const asked = await openTarget(catalog, context.task);
    const { nodeType, definition } = asked.node;
    const sources = await listedSources(catalog, asked, chosen);
    const related = await relatedTo(razor, asked);

    const body = await razor.ask(context, {
      prompt: PROMPTS.content,
      step: `body of ${nodeType}`,
      variables: { type: describeType(nodeType), language: languageName(razor.noteLanguage) },
      data: {
        ...(await readSources(catalog, sources)),
        "existing notes": listNames(related),
        "the note so far": withoutVerification(asked.text).slice(bodyStartOf(asked.text)).trim(),
        guidance,
        concept: [displayNameOf({ path: asked.path, ...asked.node }), definition]
          .filter(Boolean)
          .join(": "),
      },
      notes: [asked.path, ...pathsOf([...sources, ...related])],
      picked: pathsOf(related),
      asIs: [guidance],
      ...partOfBody(nodeType, fieldsToWrite(asked)),
      mayLeaveOut: true,
      maxOutputTokens: REPLY_TOKENS,
    });

    // The user may have typed in the note, or moved it, while the model was writing.
    const index = await catalog.index();
    const { path, text, node } = await openTarget(catalog, context.task);
    if (node.nodeType !== nodeType) throw new ProblemError({ code: "type-changed", path });
    const rendered = renderBody(nodeType, body, {
      title: displayNameOf({ path, ...node }),
      language: razor.noteLanguage,
      beside: text,
      linkTarget: (name, type) => linkTarget(razor, index, name, type),
    });
    const draft = setProperties(path, text, { nodeState: "Draft" });
    const after = addSections(draft, nodeType, rendered, Object.keys(body));
    const edit = await takingFrom(razor.vault, pathsOf(sources), { path, before: text, after });
    return { changes: fileChanges(edit), modelWrote: nodeId, isForced };
  },
});
