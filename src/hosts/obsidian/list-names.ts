import type { DataAdapter } from "obsidian";
import { fileNameOf } from "../../core/ports/vault";

/** What a folder holds on disk, hidden entries included. Empty when there is no such folder. */
export async function listNames(adapter: DataAdapter, folder: string): Promise<string[]> {
  if (folder !== "" && (await adapter.stat(folder))?.type !== "folder") return [];
  const { files, folders } = await adapter.list(folder || "/");
  return [...files, ...folders].map(fileNameOf);
}
