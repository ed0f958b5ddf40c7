import { LANGUAGE_NAMES } from "../../core/models/prompt";
import * as z from "zod";
import { fileChanges, NO_CHANGES } from "../../core/changes/change-set";
import { setProperties } from "../../core/notes/frontmatter";
import { inertProperty } from "../../core/notes/inert-text";
import { addLinks } from "../../core/notes/link-property";
import { nameKey, noteNameOf } from "../../core/notes/names";
import { toTag } from "../../core/notes/node";
import { NODE_TYPES } from "../../core/notes/node-types";
import { checkMetadata, metadataSchema } from "../../core/notes/schema";
import { ProblemError } from "../../core/ports/problem";
import { foldPath } from "../../core/ports/vault";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { childLinkEdits } from "./child-link";
import { CONTENT_SYNTHESIS, contentRequest } from "./content-task";
import { areOneConcept, distinctNames, isName, namesakesOf, notesOf, placeOf } from "./naming";
import { openingsOf } from "../../core/notes/note-openings";
import { parentLinkEdits } from "./parent-link-task";
import type { AuthoringParts } from "./parts";
import { describeType } from "./prompt-words";
import { sendableRelated } from "./related-names";
import { followSources, pathsOf, readSources, sourcesSchema, SOURCES_PROPERTY } from "./sources";

export const METADATA_SYNTHESIS = "MetadataSynthesis";

const payloadSchema = z.object({
  name: z.string(),
  nodeType: z.enum(NODE_TYPES),
  /** The type that the model put first, if the user was shown one. */
  suggestedType: z.enum(NODE_TYPES).optional(),
  /** What the user typed, which may tell one sense of the name from another. */
  phrase: z.string().default(""),
  english: z.string().default(""),
  aliases: z.array(z.string()).readonly().default([]),
  /** The user chose the aliases, so the model adds none. */
  hasOwnAliases: z.boolean().default(false),
  fileName: z.string().nullable().default(null),
  sources: sourcesSchema,
  guidance: z.string().default(""),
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
});

/** The note that the user confirmed. */
export type NewNote = z.input<typeof payloadSchema>;
type Payload = z.output<typeof payloadSchema>;

export const metadataRequest = (note: NewNote): TaskRequest => ({
  taskType: METADATA_SYNTHESIS,
  label: note.name,
  targetId: crypto.randomUUID(),
  payload: payloadSchema.parse(note),
});

async function assertFree(parts: AuthoringParts, path: string, note: Payload): Promise<void> {
  const namesakes = namesakesOf(await parts.catalog.index(), path).map((entry) => entry.path);
  const taken =
    namesakes.find((other) => foldPath(other) === foldPath(path)) ??
    (await parts.vault.spelling(path));
  if (taken) throw new ProblemError({ code: "name-taken", path: taken });
  const [namesake] = namesakes;
  if (namesake && !note.allowNamesakes)
    throw new ProblemError({ code: "name-in-use", path: namesake });
}

/** The title leads whenever the file name could not spell it. */
function aliasesFor(path: string, title: string, names: readonly string[]): string[] {
  const fileName = noteNameOf(path);
  const others = distinctNames([title, ...names]).filter(
    (name) => nameKey(name) !== nameKey(title),
  );
  return (title === fileName ? others : [title, ...others]).map(inertProperty);
}

/** Where the parents are now. */
const parentsOf = ({ catalog }: AuthoringParts, note: Payload): Promise<string[]> =>
  Promise.all(
    note.parents.map(async (path) => {
      const nodeId = note.parentIds[path];
      return nodeId === undefined ? path : ((await catalog.open(nodeId))?.path ?? path);
    }),
  );

const notesRead = async (parts: AuthoringParts, note: Payload): Promise<string[]> => [
  ...pathsOf(await followSources(parts.catalog, note.sources)),
  ...(await parentsOf(parts, note)),
  ...note.children,
];

/** The notes that the body of a note yet to be written, with these names, is likely to be told of. */
export async function forecastMentions(
  parts: AuthoringParts,
  words: readonly string[],
): Promise<string[]> {
  const related = await sendableRelated(parts, CONTENT_SYNTHESIS, { path: "", words });
  return related.map((entry) => entry.path);
}

/** Writes the Stub: properties only. */
export const metadataTask = (parts: AuthoringParts): TaskHandler<Payload> => ({
  taskType: METADATA_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],
  // The later of the two then finds the note that the earlier wrote.
  excludes: areOneConcept,
  workload: (noteTokens) => ({ inputTokens: 700 + noteTokens, outputTokens: 120 }),
  sends: (note) => notesRead(parts, note),

  mentions: async ({ name, aliases, stubOnly }) =>
    stubOnly ? [] : forecastMentions(parts, [name, ...aliases]),

  async run(note, context) {
    const { catalog } = parts;
    const { name, nodeType, phrase, guidance, children } = note;
    const settings = parts.settings();
    const { title, path } = placeOf(note, settings);
    const existing = note.onlyIfNew ? notesOf(await catalog.index(), note) : [];
    if (existing.length > 0)
      return { changes: NO_CHANGES, result: { existingPaths: existing.map((one) => one.path) } };
    await assertFree(parts, path, note);

    const reply = await parts.ask(context, {
      prompt: "metadata",
      step: "metadata",
      variables: { type: describeType(nodeType), language: LANGUAGE_NAMES[settings.language] },
      data: {
        ...(await readSources(catalog, await followSources(catalog, note.sources))),
        ...(await openingsOf(catalog, "broader note", await parentsOf(parts, note))),
        ...(await openingsOf(catalog, "narrower note", children)),
        "user's phrase": nameKey(phrase) === nameKey(name) ? "" : phrase,
        concept: name,
      },
      notes: await notesRead(parts, note),
      newNote: path,
      schema: metadataSchema(),
      check: checkMetadata,
      maxOutputTokens: 1_000,
    });

    const nodeId = context.task.targetId;
    const parents = await parentsOf(parts, note);
    const sources = await followSources(catalog, note.sources);
    const index = await catalog.index();
    const bare = setProperties(path, "", {
      nodeId,
      nodeType,
      nodeState: "Stub",
      definition: inertProperty(reply.definition),
      aliases: aliasesFor(path, title, [
        name,
        ...(note.hasOwnAliases
          ? note.aliases
          : [note.english, ...note.aliases, ...reply.aliases.filter(isName)]),
      ]),
      tags: distinctNames(reply.tags.flatMap((tag) => toTag(tag) ?? [])),
      parents: [],
    });
    const text = addLinks(index, { path, text: bare }, "parents", parents);
    const after = addLinks(index, { path, text }, SOURCES_PROPERTY, pathsOf(sources));
    const content = contentRequest(name, { nodeId, guidance, sources });
    return {
      changes: fileChanges(
        { path, before: null, after },
        ...(await childLinkEdits(catalog, parents, { path, title })),
        ...(await parentLinkEdits(catalog, { parent: path, children })),
      ),
      next: note.stubOnly ? [] : [{ ...content, nodeState: "Stub" }],
    };
  },
});
