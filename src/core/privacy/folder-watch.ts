import * as z from "zod";
import type { Host } from "../ports/host";
import { lazy } from "../ports/lazy";
import { folderOf, type Vault } from "../ports/vault";
import { recalled } from "../storage/device-memory";
import { hashJson } from "../storage/hash";
import { findPlace, type Covers } from "./folder-rules";

const idsSchema = z.record(z.string(), z.string());

/** `now` is null where the folder cannot be found. */
type Move = Readonly<{ folder: string; now: string | null }>;

/** The folders that hold any of these files, by their ids on the disk. */
export async function foldersById(
  vault: Vault,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const met = new Set([""]);
  const byId = new Map<string, string>();
  for (const path of paths) {
    for (let folder = folderOf(path); !met.has(folder); folder = folderOf(folder)) {
      met.add(folder);
      const id = await vault.folderId?.(folder);
      if (id) byId.set(id, folder);
    }
  }
  return byId;
}

/**
 * Finds one of `folders` that has left its place since the last look: it is gone, or another has taken
 * its name, as a daily note makes one do. In the file `name`, the device remembers which folder on the
 * disk each was, by a hash of its path.
 */
export async function findMoved(
  { vault, memory }: Pick<Host, "vault" | "memory">,
  name: string,
  folders: readonly string[],
  isCovered: Covers,
): Promise<Move | null> {
  const remembered = await memory.read(name).catch(() => null);
  const before = recalled(remembered, idsSchema) ?? {};
  const ids: Record<string, string> = {};
  const byId = lazy(async () => foldersById(vault, await vault.list()));
  let first: Move | null = null;
  for (const folder of folders) {
    const key = hashJson(folder).slice(0, 16);
    const place = await findPlace(vault, folder);
    const was = before[key];
    // A phone knows that a folder is there, but not which it is.
    const is = place === null ? undefined : ((await vault.folderId?.(place)) ?? "");
    const now = was && was !== is ? ((await byId()).get(was) ?? null) : null;
    const isLost = now === null ? was !== undefined && is === undefined : !isCovered(now);
    if (isLost) first ??= { folder, now };
    const id = isLost ? was : is;
    if (id !== undefined) ids[key] = id;
  }
  const text = JSON.stringify(ids);
  // Where nothing can be remembered, the rules still hold by name.
  if (text !== (remembered ?? "{}")) await memory.write(name, text).catch(() => undefined);
  return first;
}
