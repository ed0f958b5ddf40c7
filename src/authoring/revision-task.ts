import * as z from "zod";
import { fileChanges } from "../changes/change-set";
import type { NoteCatalog } from "../notes/catalog";
import { addLinks } from "../notes/link-property";
import { noteNameOf } from "../notes/names";
import { nodeInText } from "../notes/node-text";
import { parseBody } from "../notes/parse";
import { passagesOf, replacePassages, type Passage } from "../notes/passages";
import { droppedMarks, inertRevision } from "../notes/revised-text";
import { ProblemError } from "../ports/problem";
import type { TaskRequest } from "../queue/task";
import type { TaskContext, TaskHandler } from "../queue/task-handler";
import { checkWith, objectOf } from "../models/reply-schema";
import { estimateTokens } from "../notes/token-estimate";
import { hashJson } from "../storage/hash";
import type { AuthoringParts } from "./parts";
import { pathsOf, readSources, sourcesSchema, SOURCES_PROPERTY } from "./sources";

export const REVISION = "Revision";

export const revisionPayloadSchema = z.object({
  path: z.string(),
  /** Null for an ordinary note. */
  nodeId: z.string().nullable(),
  instruction: z.string(),
  /** The one passage to revise. Null for the whole note. */
  section: z.string().nullable(),
  sources: sourcesSchema,
});

type Payload = z.output<typeof revisionPayloadSchema>;
type Note = Readonly<{ path: string; text: string }>;

export const revisionRequest = (payload: Payload): TaskRequest => ({
  taskType: REVISION,
  label: noteNameOf(payload.path),
  targetId: payload.nodeId ?? payload.path,
  payload,
});

/**
 * What the model may rewrite. In a note that has its type's sections, those that the user added are
 * left alone unless named. Throws when that leaves nothing.
 */
export function revisablePassages({ path, text }: Note, section: string | null): Passage[] {
  const all = passagesOf(text);
  if (all.length === 0) throw new ProblemError({ code: "nothing-to-revise", path });
  if (section !== null) {
    const named = all.filter(({ name }) => name === section);
    if (named.length > 0) return named;
    throw new ProblemError({
      code: "section-not-found",
      path,
      section,
      sections: all.map(({ name }) => name),
    });
  }
  const type = nodeInText(path, text)?.nodeType;
  const ours = all.filter(
    ({ name }) => type && Object.keys(parseBody(type, `## ${name}\n\n.`).fields).length > 0,
  );
  return ours.length > 0 ? ours : all;
}

async function openNote(catalog: NoteCatalog, { path, nodeId }: Payload): Promise<Note> {
  if (nodeId === null) return catalog.openTracked(path);
  const node = await catalog.open(nodeId);
  if (!node) throw new ProblemError({ code: "note-not-found", name: path });
  return node;
}

/** Gives the note as the model saw it, and its text with the model's changes. */
async function rewrite(
  parts: AuthoringParts,
  payload: Payload,
  context: TaskContext,
): Promise<{ seen: Note; revised: string }> {
  const { path, text } = await openNote(parts.catalog, payload);
  const passages = revisablePassages({ path, text }, payload.section);
  const names = passages.map(({ name }) => name);
  const shown = passages
    .map(({ name, start, end }) => `## ${name}\n\n${text.slice(start, end)}`)
    .join("\n\n");

  const { sections } = await parts.ask(context, {
    prompt: "revision",
    step: `sections of ${hashJson(text)}`,
    variables: {},
    data: {
      ...(await readSources(parts.catalog, payload.sources)),
      note: `# ${noteNameOf(path)}\n\n${shown.replaceAll("\r\n", "\n")}`,
      request: payload.instruction,
    },
    notes: [path, ...pathsOf(payload.sources)],
    schema: objectOf({
      sections: {
        type: "array",
        description: "The sections that change.",
        minItems: 1,
        maxItems: names.length,
        items: objectOf({
          heading: { type: "string", enum: names },
          text: { type: "string", minLength: 1, description: "Its whole new text, in Markdown." },
        }),
      },
    }),
    check: checkWith(
      z.object({
        sections: z.array(
          z.object({
            heading: z.enum(names, "is not one of the note's headings"),
            text: z.string().regex(/\S/, "is blank"),
          }),
        ),
      }),
    ),
    maxOutputTokens: 2_000 + 2 * estimateTokens(shown),
  });

  const originals = passages.map(({ start, end }) => text.slice(start, end));
  const replacements = sections.map(({ heading, text: written }): [string, string] => {
    const body = written.startsWith(`## ${heading}\n`)
      ? written.slice(heading.length + 4)
      : written;
    return [heading, inertRevision(body, originals)];
  });
  return { seen: { path, text }, revised: replacePassages(text, new Map(replacements)) };
}

/** Proposes a change to a note's prose, for the user to review. */
export const revisionTask = (parts: AuthoringParts): TaskHandler<Payload> => ({
  taskType: REVISION,
  payload: revisionPayloadSchema,
  needs: ["chat"],
  writesTarget: true,
  workload: (noteTokens) => ({ inputTokens: 500 + noteTokens, outputTokens: 100 + noteTokens / 2 }),
  sends: async (payload) => [
    (await openNote(parts.catalog, payload)).path,
    ...pathsOf(payload.sources),
  ],

  async run(payload, context) {
    // The proposal stays a change to the text that the model saw, so later typing is merged, not replaced.
    const { seen, revised } = await context.once("revision", () =>
      rewrite(parts, payload, context),
    );
    const { path, text: before } = seen;
    if (revised === before) return { changes: fileChanges() };
    const index = await parts.catalog.index();
    const after = addLinks(
      index,
      { path, text: revised },
      SOURCES_PROPERTY,
      pathsOf(payload.sources),
    );
    const losses = droppedMarks(before, after).map((mark) => ({ ...mark, path }));
    return {
      changes: fileChanges({ path, before, after }),
      review: losses.length > 0 ? { path, losses, drops: true } : { path },
      modelWrote: payload.nodeId ?? undefined,
    };
  },
});
