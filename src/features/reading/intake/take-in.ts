import { isUnder } from "../../../core/engine/picked";
import type { Razor } from "../../../core/engine/razor";
import { isNote } from "../../../core/ports/vault";
import type { SkippedSource, SourceInput, SourceRef } from "./source";

export type TakenIn = Readonly<{ sources: SourceRef[]; skipped: SkippedSource[] }>;

export type IntakeProgress = Readonly<{ name: string; done: number; total: number }>;

export async function takeIn(
  razor: Razor,
  inputs: readonly SourceInput[],
  signal: AbortSignal,
  onProgress?: (progress: IntakeProgress) => void,
): Promise<TakenIn> {
  const taken: TakenIn = { sources: [], skipped: [] };
  const folders = inputs.flatMap((input) => ("path" in input ? input.path : []));
  const paths = (await razor.vault.list())
    .filter((path) => isNote(path) && folders.some((folder) => isUnder(path, folder)))
    .sort();
  for (const [done, path] of paths.entries()) {
    signal.throwIfAborted();
    onProgress?.({ name: path, done, total: paths.length });
    const problem = await razor.privacy.objection(path, true);
    if (problem) taken.skipped.push({ name: path, problem });
    else taken.sources.push({ path });
  }
  return taken;
}
