import * as z from "zod";
import type { NoteEntry, NoteIndex } from "../notes/note-index";

export const memberSchema = z.object({ path: z.string(), nodeId: z.string().nullable() });

/** A note as a stored record names it. */
export type Member = z.infer<typeof memberSchema>;

export const memberOf = ({ path, node }: NoteEntry): Member => ({
  path,
  nodeId: node?.nodeId ?? null,
});

/** Where the note is now: at its path, or wherever its id has gone. Null when it is gone or archived. */
export function locate({ path, nodeId }: Member, index: NoteIndex): string | null {
  const byId = nodeId === null ? [] : index.withId(nodeId).map((entry) => entry.path);
  if (byId.length === 1) return byId[0] ?? null;
  return index.at(path) ? path : null;
}
