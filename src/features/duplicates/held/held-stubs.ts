// A Stub is half of our own work, so while its body is to come, and once that was held, it locks nothing.
import * as z from "zod";
import type { Razor } from "../../../core/engine/razor";
import { bodyOf } from "../../../core/notes/frontmatter";
import type { Format } from "../../../core/storage/json-store";

const PATH = "data/held_stubs.json";

const heldStubsFormat: Format<{ nodeIds: string[] }> = {
  name: "held-stubs",
  version: 1,
  schema: z.object({ nodeIds: z.array(z.string()) }),
};

const heldIds = async ({ store }: Razor): Promise<string[]> =>
  (await store.read(PATH, heldStubsFormat))?.nodeIds ?? [];

/** It outlasts the task, since a cancel or an undo leaves the Stub behind. Calls must take turns. */
export async function rememberHeld(razor: Razor, nodeId: string): Promise<void> {
  const nodeIds = await heldIds(razor);
  if (!nodeIds.includes(nodeId))
    await razor.store.write(PATH, heldStubsFormat, { nodeIds: [...nodeIds, nodeId] });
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
