// The call that writes a body also says which of the notes that it was shown are about what it mentions.
import type { Meant } from "../../core/engine/link-witnesses";
import { goesBy } from "../../core/notes/concept-names";
import type { NoteEntry } from "../../core/notes/note-index";
import type { NodeBody } from "../../core/notes/schema";
import { isRecord, type JsonSchema } from "../../core/ports/json";

/** No field's key has a capital. */
const KEY = "notesMeant";

export function withMeantNotes(body: JsonSchema, shown: readonly NoteEntry[]): JsonSchema {
  if (shown.length === 0) return body;
  const meant: JsonSchema = {
    type: "array",
    description:
      "Not a section. Of the existing notes and the notes that the passages link to, the name of each that your fields mention in the very sense that it has in the user's notes. Only these become links. Leave out a note that uses the name for something else, even for its counterpart in another subject.",
    items: { type: "string" },
  };
  const properties = { ...body.properties, [KEY]: meant };
  return { ...body, properties, required: Object.keys(properties) };
}

/** The body, to be saved with the reply's list. A bad list is not worth a second body. */
export function withMeant(body: NodeBody | null, reply: unknown): NodeBody | null {
  const given: unknown = isRecord(reply) ? reply[KEY] : null;
  if (!body || !Array.isArray(given)) return body;
  return { ...body, [KEY]: given.filter((name) => typeof name === "string") };
}

/** Parts the two again. A reply with no list has said nothing of any note. */
export function partMeant(
  saved: NodeBody | null,
  shown: readonly NoteEntry[],
): { body: NodeBody; meant: Meant } {
  const { [KEY]: given, ...body } = saved ?? {};
  const names = given as readonly string[] | undefined;
  const said =
    names && shown.map((note) => [note.path, names.some((name) => goesBy(note, name))] as const);
  return { body, meant: new Map(said) };
}
