import * as z from "zod";
import type { Host } from "../ports/host";
import { folderOf, type Vault } from "../ports/vault";
import { recalled } from "../storage/device-memory";
import { hashJson } from "../storage/hash";
import type { Covers } from "./folder-rules";

const MEMORY = "folders.json";
const idsSchema = z.record(z.string(), z.string());

export type Replacement = Readonly<{ folder: string; now: string }>;

/** Where the folder with this id lies, of those that hold a file. */
async function findFolder(vault: Vault, id: string): Promise<string | null> {
  const met = new Set([""]);
  for (const path of await vault.list()) {
    for (let folder = folderOf(path); !met.has(folder); folder = folderOf(folder)) {
      met.add(folder);
      if ((await vault.folderId?.(folder)) === id) return folder;
    }
  }
  return null;
}

/**
 * Finds a folder that was renamed behind our back while another took its name, as a daily note makes
 * one do. The device remembers which folder each of `places` was, by a hash of its name.
 */
export async function findReplaced(
  { vault, memory }: Pick<Host, "vault" | "memory">,
  places: readonly string[],
  isCovered: Covers,
): Promise<Replacement | null> {
  const remembered = await memory.read(MEMORY).catch(() => null);
  const before = recalled(remembered, idsSchema) ?? {};
  const ids: Record<string, string> = {};
  for (const folder of places) {
    const key = hashJson(folder).slice(0, 16);
    const [was, is] = [before[key], await vault.folderId?.(folder)];
    const now = was && was !== is ? await findFolder(vault, was) : null;
    if (now !== null && !isCovered(now)) return { folder, now };
    if (is) ids[key] = is;
  }
  const text = JSON.stringify(ids);
  // Where nothing can be remembered, the rules still hold by name.
  if (text !== (remembered ?? "{}")) await memory.write(MEMORY, text).catch(() => undefined);
  return null;
}
