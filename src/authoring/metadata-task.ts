import * as z from "zod";
import { fileChanges } from "../changes/change-set";
import { setProperties } from "../notes/frontmatter";
import { inertProperty } from "../notes/inert-text";
import { nameKey, noteNameOf } from "../notes/names";
import { toTag } from "../notes/node";
import { NODE_TYPES } from "../notes/node-types";
import { checkMetadata, metadataSchema } from "../notes/schema";
import { ProblemError } from "../ports/problem";
import { foldPath } from "../ports/vault";
import type { TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import { contentRequest } from "./content-task";
import { distinctNames, namesakesOf, placeOf } from "./naming";
import type { AuthoringParts } from "./parts";
import { describeType, LANGUAGE_NAMES } from "./prompt-words";

export const METADATA_SYNTHESIS = "MetadataSynthesis";

const payloadSchema = z.object({
  name: z.string(),
  nodeType: z.enum(NODE_TYPES),
  /** What the user typed, which may tell one sense of the name from another. */
  phrase: z.string().default(""),
  english: z.string().default(""),
  aliases: z.array(z.string()).readonly().default([]),
  stubOnly: z.boolean().default(false),
  /** The user knows of the notes in other folders that have this file name. */
  allowNamesakes: z.boolean().default(false),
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

/** Writes the Stub: properties only. */
export const metadataTask = (parts: AuthoringParts): TaskHandler<Payload> => ({
  taskType: METADATA_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],

  async run(note, context) {
    const { name, nodeType, phrase } = note;
    const settings = parts.settings();
    const { title, path } = placeOf(note, settings);
    await assertFree(parts, path, note);

    const reply = await parts.ask(context, {
      prompt: "metadata",
      step: "metadata",
      variables: { type: describeType(nodeType), language: LANGUAGE_NAMES[settings.language] },
      data: { "user's phrase": nameKey(phrase) === nameKey(name) ? "" : phrase, concept: name },
      schema: metadataSchema(),
      check: checkMetadata,
      maxOutputTokens: 1_000,
    });

    const nodeId = context.task.targetId;
    const after = setProperties(path, "", {
      nodeId,
      nodeType,
      nodeState: "Stub",
      definition: inertProperty(reply.definition),
      aliases: aliasesFor(path, title, [name, note.english, ...note.aliases, ...reply.aliases]),
      tags: distinctNames(reply.tags.flatMap((tag) => toTag(tag) ?? [])),
      parents: [],
    });
    return {
      changes: fileChanges({ path, before: null, after }),
      next: note.stubOnly ? [] : [contentRequest(nodeId, name)],
    };
  },
});
