import type { NoteCatalog } from "./catalog";
import { bodyOf } from "./frontmatter";
import { nameToShow, withoutComments } from "./hidden-text";
import { beforeOpenLink } from "./links";
import { nodeInText } from "./node";

const OPENING_CHARACTERS = 1_000;

/** The start of a text, without comments. */
export function startOf(text: string, characters: number): string {
  const start = Array.from(
    withoutComments(text)
      .trim()
      .slice(0, 2 * characters + 2),
  );
  const cut = start.slice(0, characters).join("");
  return start.length > characters ? beforeOpenLink(cut) : cut;
}

/** A note's name and what it is about: its definition or, without one, the start of its text. */
export async function openingOf(
  catalog: NoteCatalog,
  path: string,
  characters = OPENING_CHARACTERS,
): Promise<string> {
  const text = await catalog.textAt(path);
  const gist = nodeInText(path, text)?.definition || startOf(bodyOf(text), characters);
  return `${nameToShow(path)}\n\n${gist}`;
}

/** The openings of several notes, as a prompt's data. */
export async function openingsOf(
  catalog: NoteCatalog,
  label: string,
  paths: readonly string[],
): Promise<Record<string, string>> {
  const data: Record<string, string> = {};
  for (const [index, path] of paths.entries())
    data[`${label} ${index + 1}`] = await openingOf(catalog, path);
  return data;
}
