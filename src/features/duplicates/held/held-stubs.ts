// A Stub is half of our own work, so while its body is to come, and once that was held, it locks nothing.
import type { Razor } from "../../../core/engine/razor";
import { bodyOf } from "../../../core/notes/frontmatter";

const COLLECTION = "spared_stubs";

const heldIds = async ({ records }: Razor): Promise<string[]> => [
  ...(await records.all(COLLECTION)).keys(),
];

/**
 * It outlasts the task, since a cancel or an undo leaves the Stub behind. Those that are no longer
 * Stubs are forgotten here and no sooner, so that undoing a body just written locks nothing.
 */
export async function rememberHeld(razor: Razor, nodeId: string): Promise<void> {
  const index = await razor.catalog.index();
  const gone = (await heldIds(razor)).filter(
    (id) => !index.withId(id).some(({ node }) => node.nodeState === "Stub"),
  );
  await razor.records.setMany([
    ...gone.map((key) => ({ collection: COLLECTION, key, after: null })),
    { collection: COLLECTION, key: nodeId, after: true },
  ]);
}

/** Those of these notes that are such Stubs. One in which the user has written is a note like any other. */
export async function sparedStubs(razor: Razor, paths: readonly string[]): Promise<Set<string>> {
  const { catalog, queue, handlers, vault } = razor;
  const index = await catalog.index();
  const stubs = [...new Set(paths)].filter((path) => index.at(path)?.node?.nodeState === "Stub");
  const spared = new Set<string>();
  if (stubs.length === 0) return spared;
  const writing = handlers.filter(({ activity }) => activity === "write");
  const underWay = queue
    .view()
    .tasks.filter(({ taskType }) => writing.some((handler) => handler.taskType === taskType));
  const ids = new Set([...underWay.map(({ targetId }) => targetId), ...(await heldIds(razor))]);
  for (const path of stubs.filter((stub) => ids.has(index.at(stub)?.node?.nodeId ?? "")))
    if (bodyOf((await vault.read(path)) ?? "").trim() === "") spared.add(path);
  return spared;
}
