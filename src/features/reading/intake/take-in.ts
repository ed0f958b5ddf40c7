import { pdfsEmbeddedIn } from "../../../core/engine/embedded-pdfs";
import type { Razor } from "../../../core/engine/razor";
import { pruneBinaries } from "../../../core/engine/retention";
import { bareAddress } from "../../../core/models/address";
import { ProblemError, problemOf } from "../../../core/ports/problem";
import { assertComesAlong, filesAt } from "./folders";
import { Intake } from "./intake";
import type { SkippedSource, SourceInput, SourceRef } from "./source";

export type TakenIn = Readonly<{ sources: SourceRef[]; skipped: SkippedSource[] }>;

export type IntakeProgress = Readonly<{ name: string; done: number; total: number }>;

/** What a message calls it. An address is without the parts that could hold a key. */
export const nameOfInput = (input: SourceInput): string =>
  "path" in input ? input.path : "address" in input ? bareAddress(input.address) : input.name;

/**
 * Finds that each source can and may be read, and stages what is not in the vault yet. A note brings
 * the PDFs that it embeds. One that cannot be read is skipped, and the rest goes on. Throws while a privacy rule cannot be read.
 */
export async function takeIn(
  razor: Razor,
  inputs: readonly SourceInput[],
  signal: AbortSignal,
  onProgress?: (progress: IntakeProgress) => void,
): Promise<TakenIn> {
  const fault = await razor.privacy.look();
  if (fault) throw new ProblemError(fault);
  await pruneBinaries(razor);

  const skipped: SkippedSource[] = [];
  const skip =
    (input: SourceInput) =>
    (error: unknown): [] => {
      signal.throwIfAborted();
      if (!(error instanceof ProblemError)) throw error;
      skipped.push({ name: nameOfInput(input), problem: error.problem });
      return [];
    };
  const singles: SourceInput[] = [];
  for (const input of inputs) {
    if (!("path" in input)) singles.push(input);
    else
      for (const path of await filesAt(razor, input.path).catch(skip(input)))
        singles.push({ path });
  }

  const intake = new Intake(razor, signal);
  const named = new Set(
    inputs.flatMap((input) => ("path" in input && !input.comesAlong ? input.path : [])),
  );
  const listed = new Set(singles.flatMap((one) => ("path" in one ? one.path : [])));
  const bringEmbedded = async (note: string): Promise<boolean> => {
    const embedded = await pdfsEmbeddedIn(razor, note);
    for (const path of embedded) if (!listed.has(path)) singles.push({ path });
    for (const path of embedded) listed.add(path);
    return embedded.length > 0;
  };
  const take = async (input: SourceInput): Promise<SourceRef[]> => {
    try {
      const ref = await intake.take(input);
      if ("path" in input && !named.has(input.path)) await assertComesAlong(razor, input.path);
      if (!ref.staged) await bringEmbedded(ref.path);
      return [ref];
    } catch (error) {
      // A note that only embeds PDFs stands for them.
      const isEmpty = "path" in input && problemOf(error).code === "source-without-text";
      if (isEmpty && (await bringEmbedded(input.path))) return [];
      throw error;
    }
  };
  const sources = new Map<string, SourceRef>();
  for (const [done, input] of singles.entries()) {
    signal.throwIfAborted();
    onProgress?.({ name: nameOfInput(input), done, total: singles.length });
    for (const ref of await take(input).catch(skip(input)))
      sources.set(ref.path, { ...sources.get(ref.path), ...ref });
  }
  return { sources: [...sources.values()], skipped };
}
