// The call that writes a body also says which of the notes that it was shown are about what it mentions.
import type { Meant } from "../../core/engine/link-witnesses";
import { goesBy } from "../../core/notes/concept-names";
import { scanLinks } from "../../core/notes/links";
import { noteNameOf } from "../../core/notes/names";
import type { NoteEntry } from "../../core/notes/note-index";
import type { NodeBody } from "../../core/notes/schema";
import { isRecord, type JsonSchema } from "../../core/ports/json";

/** No field's key has a capital. */
export const NOTES_MEANT = "notesMeant";

export function withMeantNotes(body: JsonSchema, shown: readonly NoteEntry[]): JsonSchema {
  if (shown.length === 0) return body;
  const meant: JsonSchema = {
    type: "array",
    description:
      "Not a section. Of the existing notes and the notes that the passages link to, the name of each that your fields mention in the very sense that it has in the user's notes. Only these become links. Leave out a note that uses the name for something else, even for its counterpart in another subject.",
    items: { type: "string" },
  };
  const properties = { ...body.properties, [NOTES_MEANT]: meant };
  return { ...body, properties, required: Object.keys(properties) };
}

/** A model may give a note as the link by which a passage showed it. */
function nameIn(given: string): string {
  const [link] = scanLinks(given);
  return link ? noteNameOf(link.target) : given;
}

/** The body, to be saved with the reply's list. A bad list is not worth a second body. */
export function withMeant(body: NodeBody | null, reply: unknown): NodeBody | null {
  const given: unknown = isRecord(reply) ? reply[NOTES_MEANT] : null;
  if (!body || !Array.isArray(given)) return body;
  return { ...body, [NOTES_MEANT]: given.filter((name) => typeof name === "string").map(nameIn) };
}

/** Parts the two again. A reply with no list has said nothing of any note. */
export function partMeant(
  saved: NodeBody | null,
  shown: readonly NoteEntry[],
): { body: NodeBody; meant: Meant } {
  const { [NOTES_MEANT]: given, ...body } = saved ?? {};
  const names = given as readonly string[] | undefined;
  const said =
    names && shown.map((note) => [note.path, names.some((name) => goesBy(note, name))] as const);
  return { body, meant: new Map(said) };
}
