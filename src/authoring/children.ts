import type { OpenNode } from "../notes/catalog";
import { nameKey } from "../notes/names";
import type { NoteEntry, NoteIndex } from "../notes/note-index";
import { parseBody, type Child } from "../notes/parse";

/** A child that a note's body names. */
export interface NamedChild extends Child {
  /** The note that its link reaches or that has its name, if there is one. */
  readonly existing: NoteEntry | null;
}

/** In the order of the body, each once, and never the note itself. */
export function childrenOf({ path, text, node }: OpenNode, index: NoteIndex): NamedChild[] {
  const byName = new Map<string, NamedChild>();
  for (const child of parseBody(node.nodeType, text).children) {
    const linked = index.at(index.links.resolve(child.target, path) ?? "");
    const existing = linked ?? index.named(child.name)[0] ?? null;
    const key = existing?.path ?? nameKey(child.name);
    if (existing?.path !== path && !byName.has(key)) byName.set(key, { ...child, existing });
  }
  return [...byName.values()];
}
