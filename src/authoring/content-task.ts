import * as z from "zod";
import { fileChanges } from "../changes/change-set";
import type { OpenNode } from "../notes/catalog";
import { bodyStartOf, setProperties } from "../notes/frontmatter";
import { noteNameOf } from "../notes/names";
import type { NodeType } from "../notes/node-types";
import type { NoteEntry, NoteIndex } from "../notes/note-index";
import { renderBody } from "../notes/render";
import { bodySchema, checkBody } from "../notes/schema";
import { ProblemError } from "../ports/problem";
import type { TaskRequest } from "../queue/task";
import type { TaskHandler } from "../queue/task-handler";
import { relatedNotes } from "../similarity/related-notes";
import { addSections } from "./add-sections";
import { placeOf, titleOf } from "./naming";
import { openTarget } from "./open-node";
import type { AuthoringParts, AuthoringSettings } from "./parts";
import { describeType, LANGUAGE_NAMES } from "./prompt-words";

export const CONTENT_SYNTHESIS = "ContentSynthesis";

const RELATED_NOTES = 20;

const payloadSchema = z.object({ nodeId: z.string() });
type Payload = z.infer<typeof payloadSchema>;

export const contentRequest = (nodeId: string, label: string): TaskRequest => ({
  taskType: CONTENT_SYNTHESIS,
  label,
  targetId: nodeId,
  nodeState: "Stub",
  payload: { nodeId } satisfies Payload,
});

export function assertStub({ path, node }: OpenNode): void {
  if (node.nodeState !== "Stub") {
    throw new ProblemError({ code: "not-a-stub", path, state: node.nodeState });
  }
}

/** Only their names and types are sent, never their text. */
function describeRelated({ path, node }: OpenNode, index: NoteIndex): string {
  const about = [noteNameOf(path), ...node.aliases, ...node.tags, node.definition].join("\n");
  const others = index.all().filter((entry) => entry.path !== path);
  const line = (entry: NoteEntry): string =>
    `- ${titleOf(entry.path, entry.aliases)}${entry.node ? ` [${entry.node.nodeType}]` : ""}`;
  return relatedNotes(about, others, RELATED_NOTES).map(line).join("\n");
}

/** A child links to the note that has its name or alias, or else to the file it would get. */
const linkTargets =
  (index: NoteIndex, settings: AuthoringSettings) =>
  (name: string, nodeType: NodeType): string => {
    const { path } = placeOf({ name, english: "", nodeType }, settings);
    const [existing] = [...index.named(name), ...index.named(noteNameOf(path))];
    return (existing && index.links.linkTextFor(existing.path)) ?? noteNameOf(path);
  };

/** Writes a Stub's body from its type's schema, which makes it a Draft. */
export const contentTask = (parts: AuthoringParts): TaskHandler<Payload> => ({
  taskType: CONTENT_SYNTHESIS,
  payload: payloadSchema,
  needs: ["chat"],

  async run(_payload, context) {
    const { catalog } = parts;
    const settings = parts.settings();
    const stub = await openTarget(catalog, context.task);
    assertStub(stub);
    const { nodeType, definition, aliases } = stub.node;

    const body = await parts.ask(context, {
      prompt: "content",
      step: `body of ${nodeType}`,
      variables: { type: describeType(nodeType), language: LANGUAGE_NAMES[settings.language] },
      data: {
        "existing notes": describeRelated(stub, await catalog.index()),
        "user's jottings": stub.text.slice(bodyStartOf(stub.text)).trim(),
        concept: [titleOf(stub.path, aliases), definition].filter(Boolean).join(": "),
      },
      schema: bodySchema(nodeType),
      check: (value) => checkBody(nodeType, value),
      maxOutputTokens: 6_000,
    });

    // The user may have typed in the note, or moved it, while the model was writing.
    const index = await catalog.index();
    const note = await openTarget(catalog, context.task);
    assertStub(note);
    const { path, text, node } = note;
    if (node.nodeType !== nodeType) throw new ProblemError({ code: "type-changed", path });
    const rendered = renderBody(nodeType, body, {
      title: titleOf(path, node.aliases),
      language: settings.language,
      linkTarget: linkTargets(index, settings),
    });
    const after = addSections(
      setProperties(path, text, { nodeState: "Draft" }),
      nodeType,
      rendered,
    );
    return { changes: fileChanges({ path, before: text, after }) };
  },
});
