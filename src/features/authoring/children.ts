import type { NotesOf } from "../../core/engine/concept-finder";
import type { OpenNode } from "../../core/notes/catalog";
import { conceptKey } from "../../core/notes/concept-names";
import { noteNameOf } from "../../core/notes/names";
import type { NoteEntry, NoteIndex } from "../../core/notes/note-index";
import { parseBody, type Child } from "../../core/notes/parse";
import type { TypeRegistry } from "../../core/notes/types/registry";

/** How many children are written at once, unless the user says. */
export const DEFAULT_CHILD_LIMIT = 8;

/** A child that a note's body names. */
export interface NamedChild extends Child {
  /** The note that its link reaches or that has its name, if there is one. */
  readonly existing: NoteEntry | null;
}

/** In the order of the body, each once, and never the note itself. */
export function childrenOf(
  { path, text, node }: OpenNode,
  index: NoteIndex,
  notesOf: NotesOf,
  types: TypeRegistry,
): NamedChild[] {
  const children: NamedChild[] = [];
  const seen = new Set<string>();
  for (const child of parseBody(types.find(node.nodeType), text).children) {
    const linked = index.at(index.links.resolve(child.target, path) ?? "");
    const existing = linked ?? notesOf({ name: child.name })[0] ?? null;
    // Two links to one missing file are one child, whatever each is shown as.
    const keys = existing
      ? [existing.path]
      : [child.name, noteNameOf(child.target)].map(conceptKey);
    if (existing?.path === path || keys.some((key) => seen.has(key))) continue;
    for (const key of keys) seen.add(key);
    children.push({ ...child, existing });
  }
  return children;
}
