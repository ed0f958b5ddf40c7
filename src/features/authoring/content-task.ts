import { LANGUAGE_NAMES } from "../../core/models/prompt";
import * as z from "zod";
import { fileChanges } from "../../core/changes/change-set";
import type { OpenNode } from "../../core/notes/catalog";
import { bodyStartOf, setProperties } from "../../core/notes/frontmatter";
import { noteNameOf } from "../../core/notes/names";
import type { NodeType } from "../../core/notes/node-types";
import type { NoteEntry, NoteIndex } from "../../core/notes/note-index";
import { parseBody } from "../../core/notes/parse";
import { renderBody } from "../../core/notes/render";
import { fieldsOf, partOfBody } from "../../core/notes/schema";
import { withoutVerification } from "../../core/notes/verification-section";
import { ProblemError } from "../../core/ports/problem";
import type { TaskRequest } from "../../core/queue/task";
import type { TaskHandler } from "../../core/queue/task-handler";
import { addSections } from "./add-sections";
import { placeOf, titleOf } from "./naming";
import { openTarget } from "./open-node";
import type { AuthoringParts, AuthoringSettings } from "./parts";
import { describeType } from "./prompt-words";
import { listNames, sendableRelated } from "./related-names";
import { listedSources, pathsOf, readSources, sourcesSchema } from "./sources";

export const CONTENT_SYNTHESIS = "ContentSynthesis";

const payloadSchema = z.object({
  nodeId: z.string(),
  guidance: z.string().default(""),
  sources: sourcesSchema,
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

/** A Stub gets every field, and any other node the sections that it lacks. Throws if there are none. */
export function fieldsToWrite({ path, text, node }: OpenNode): string[] {
  const { nodeType, nodeState: state } = node;
  if (state === "Stub") return fieldsOf(nodeType).map((field) => field.key);
  const { missing } = parseBody(nodeType, text);
  if (missing.length === 0) throw new ProblemError({ code: "not-a-stub", path, state });
  return missing;
}

const relatedTo = (parts: AuthoringParts, { path, node }: OpenNode): Promise<NoteEntry[]> =>
  sendableRelated(parts, CONTENT_SYNTHESIS, {
    path,
    words: [noteNameOf(path), ...node.aliases, ...node.tags, ...node.parents, node.definition],
  });

/** A child links to the note that has its name or alias, or else to the file it would get. */
const linkTargets =
  (index: NoteIndex, settings: AuthoringSettings) =>
  (name: string, nodeType: NodeType): string => {
    const { path } = placeOf({ name, nodeType }, settings);
    const named = [...index.named(name), ...index.named(noteNameOf(path))];
    const existing = named.find((entry) => !/[#^[\]|<]/.test(entry.path));
    return existing ? index.links.linkTextFor(existing.path) : noteNameOf(path);
  };

/** Writes a node's body from its type's schema, which makes it a Draft. It only ever adds text. */
export const contentTask = (parts: AuthoringParts): TaskHandler<Payload> => ({
  taskType: CONTENT_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],
  writesTarget: true,
  workload: (noteTokens) => ({ inputTokens: 1_100 + noteTokens, outputTokens: 1_200 }),

  async sends({ nodeId, sources }) {
    const note = await parts.catalog.open(nodeId);
    if (!note) return pathsOf(sources);
    // A source that cannot be found is for `run` to report.
    const listed = await listedSources(parts.catalog, note, sources).catch(() => sources);
    return [note.path, ...pathsOf(listed)];
  },

  async mentions({ nodeId }) {
    const note = await parts.catalog.open(nodeId);
    return note ? (await relatedTo(parts, note)).map((entry) => entry.path) : [];
  },

  async run({ nodeId, guidance, sources: chosen }, context) {
    const { catalog } = parts;
    const settings = parts.settings();
    const asked = await openTarget(catalog, context.task);
    const { nodeType, definition, aliases } = asked.node;
    const sources = await listedSources(catalog, asked, chosen);
    const related = await relatedTo(parts, asked);

    const body = await parts.ask(context, {
      prompt: "content",
      step: `body of ${nodeType}`,
      variables: { type: describeType(nodeType), language: LANGUAGE_NAMES[settings.language] },
      data: {
        ...(await readSources(catalog, sources)),
        "existing notes": listNames(related),
        "the note so far": withoutVerification(asked.text).slice(bodyStartOf(asked.text)).trim(),
        guidance,
        concept: [titleOf(asked.path, aliases), definition].filter(Boolean).join(": "),
      },
      notes: [asked.path, ...pathsOf([...sources, ...related])],
      picked: pathsOf(related),
      asIs: [guidance],
      ...partOfBody(nodeType, fieldsToWrite(asked)),
      maxOutputTokens: 6_000,
    });

    // The user may have typed in the note, or moved it, while the model was writing.
    const index = await catalog.index();
    const { path, text, node } = await openTarget(catalog, context.task);
    if (node.nodeType !== nodeType) throw new ProblemError({ code: "type-changed", path });
    const rendered = renderBody(nodeType, body, {
      title: titleOf(path, node.aliases),
      language: settings.language,
      beside: text,
      linkTarget: linkTargets(index, settings),
    });
    const draft = setProperties(path, text, { nodeState: "Draft" });
    const after = addSections(draft, nodeType, rendered, Object.keys(body));
    return { changes: fileChanges({ path, before: text, after }), modelWrote: nodeId };
  },
});
