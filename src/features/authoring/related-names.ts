import type { NoteEntry } from "../../core/notes/note-index";
import { relatedNotes } from "../../core/similarity/related-notes";
import { titleOf } from "./naming";
import type { AuthoringParts } from "./parts";

const RELATED_NOTES = 20;

/** Existing notes on the same subject, whose names may go to the model of this task type. */
export async function sendableRelated(
  { catalog, maySend }: AuthoringParts,
  taskType: string,
  subject: Readonly<{ path: string; words: readonly string[] }>,
): Promise<NoteEntry[]> {
  const others = (await catalog.index())
    .all()
    .filter(({ path, fault }) => path !== subject.path && !fault);
  const sendable: NoteEntry[] = [];
  for (const entry of relatedNotes(subject.words.join("\n"), others, RELATED_NOTES)) {
    if (await maySend(taskType, entry.path)) sendable.push(entry);
  }
  return sendable;
}

export const listNames = (notes: readonly NoteEntry[]): string =>
  notes
    .map(
      ({ path, aliases, node }) =>
        `- ${titleOf(path, aliases)}${node ? ` [${node.nodeType}]` : ""}`,
    )
    .join("\n");
