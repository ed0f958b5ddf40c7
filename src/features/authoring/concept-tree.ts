import { conceptFinder } from "../../core/engine/concept-finder";
import { rolesIn } from "../../core/engine/note-roles";
import type { Razor } from "../../core/engine/razor";
import type { NodeState, NodeType } from "../../core/notes/node-types";
import type { NoteEntry, NoteIndex } from "../../core/notes/note-index";
import { append } from "../../core/ports/lists";
import { childrenOf } from "./children";

export interface Branch {
  readonly name: string;
  /** Null for a child that is named but not written. */
  readonly path: string | null;
  /** Null for an ordinary note. */
  readonly nodeType: NodeType | null;
  readonly nodeState: NodeState | null;
  readonly children: Branch[];
}

/** A Canvas of more cards is too slow to open. The levels nearest the root are kept. */
const MAX_BRANCHES = 300;

const branchOf = ({ name, path, node }: NoteEntry): Branch => ({
  name,
  path,
  nodeType: node?.nodeType ?? null,
  nodeState: node?.nodeState ?? null,
  children: [],
});

function notesByParent(index: NoteIndex): Map<string | null, NoteEntry[]> {
  const byParent = new Map<string | null, NoteEntry[]>();
  for (const entry of index.all().sort((a, b) => (a.path < b.path ? -1 : 1))) {
    for (const target of entry.parents)
      append(byParent, index.links.resolve(target, entry.path), entry);
  }
  return byParent;
}

/** The children that a note names and the notes that name it as a parent, and so on down. Each appears once. */
export async function conceptTree(razor: Razor, topPath: string): Promise<Branch> {
  const { catalog } = razor;
  const top = await catalog.find(topPath);
  const index = await catalog.index();
  const [notesOf, roleOf] = [await conceptFinder(razor), await rolesIn(razor)];
  const byParent = notesByParent(index);
  const root = branchOf(top);
  const branches = new Map([[top.path, root]]);
  // A map's iterator also visits what is added on the way, which makes this breadth first.
  for (const { path, nodeType, children } of branches.values()) {
    if (path === null) continue;
    const named =
      nodeType === null
        ? []
        : childrenOf(await catalog.openAt(path), index, notesOf, razor.types.current);
    const found = [
      ...named.map(({ name, type, existing }): Branch =>
        existing
          ? branchOf(existing)
          : { name, path: null, nodeType: type, nodeState: null, children: [] },
      ),
      ...(byParent.get(path) ?? [])
        .filter((note) => roleOf(note.path) !== "template")
        .map(branchOf),
    ];
    for (const branch of found) {
      const key = branch.path ?? branch.name;
      if (branches.has(key) || branches.size >= MAX_BRANCHES) continue;
      branches.set(key, branch);
      children.push(branch);
    }
  }
  return root;
}
