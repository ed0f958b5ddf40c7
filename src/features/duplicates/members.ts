import * as z from "zod";
import type { NoteCatalog } from "../../core/notes/catalog";
import type { NoteEntry, NoteIndex } from "../../core/notes/note-index";

export const memberSchema = z.object({ path: z.string(), nodeId: z.string().nullable() });

/** A note as a stored record names it. */
type Member = z.infer<typeof memberSchema>;

export const memberOf = ({ path, node }: NoteEntry): Member => ({
  path,
  nodeId: node?.nodeId ?? null,
});

export const pathsOf = (notes: readonly Pick<Member, "path">[]): string[] =>
  notes.map(({ path }) => path);

/** Where the note is now: at its path, or wherever its id has gone. Null when it is gone or archived. */
export function locate({ path, nodeId }: Member, index: NoteIndex): string | null {
  const byId = nodeId === null ? [] : index.withId(nodeId).map((entry) => entry.path);
  if (byId.length === 1) return byId[0] ?? null;
  return index.at(path) ? path : null;
}

/** A member of a merge or keep as it is now, wherever it has been renamed to. Throws when it is gone. */
export async function openMember(
  catalog: NoteCatalog,
  { path, nodeId }: Member,
): Promise<Readonly<{ path: string; text: string }>> {
  const index = await catalog.index();
  // A copy shares its original's id, so only the file itself tells the two apart.
  if (nodeId !== null && index.withId(nodeId).length < 2) {
    const node = await catalog.open(nodeId);
    if (node) return { path: node.path, text: node.text };
  }
  return catalog.openTracked(path);
}
