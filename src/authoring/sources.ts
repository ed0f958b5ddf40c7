import * as z from "zod";
import type { NoteCatalog } from "../notes/catalog";
import { bodyStartOf } from "../notes/frontmatter";
import { noteNameOf } from "../notes/names";
import { withoutVerification } from "../notes/verification-section";

export const SOURCES_PROPERTY = "sources";

const sourceSchema = z.object({
  path: z.string(),
  /** The part that the user selected. Without it, the whole note is the source. */
  excerpt: z.string().optional(),
});

export const sourcesSchema = z.array(sourceSchema).readonly().default([]);

/** A note of the user's own reading, to write from instead of the model's memory. */
export type Source = z.infer<typeof sourceSchema>;

export const pathsOf = (sources: readonly Source[]): string[] => sources.map(({ path }) => path);

/** The sources as a prompt's data. One that is gone fails the task, which would otherwise write from memory. */
export async function readSources(
  catalog: NoteCatalog,
  sources: readonly Source[],
): Promise<Record<string, string>> {
  const data: Record<string, string> = {};
  for (const [index, { path, excerpt }] of sources.entries()) {
    const text = withoutVerification(await catalog.textAt(path));
    data[`source ${index + 1}`] =
      `${noteNameOf(path)}\n\n${excerpt ?? text.slice(bodyStartOf(text)).trim()}`;
  }
  return data;
}
