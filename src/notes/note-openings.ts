import type { NoteCatalog } from "./catalog";
import { bodyStartOf } from "./frontmatter";
import { withoutComments } from "./hidden-text";
import { noteNameOf } from "./names";
import { nodeInText } from "./node-text";

const OPENING_CHARACTERS = 1_000;
const OPEN_LINK = /\[\[[^[\]\n]*\]?$|\[[^[\]\n]*(?:\](?:\([^)\n]*)?)?$/;

/** The start of a text, without comments. It ends before a link, since half of one may not be recognised and withheld. */
export function startOf(text: string, characters: number): string {
  const start = Array.from(
    withoutComments(text)
      .trim()
      .slice(0, 2 * characters + 2),
  );
  const cut = start.slice(0, characters).join("");
  return start.length > characters ? cut.replace(OPEN_LINK, "") : cut;
}

/** A note's name and what it is about: its definition or, without one, the start of its text. */
export async function openingOf(
  catalog: NoteCatalog,
  path: string,
  characters = OPENING_CHARACTERS,
): Promise<string> {
  const text = await catalog.textAt(path);
  const gist =
    nodeInText(path, text)?.definition || startOf(text.slice(bodyStartOf(text)), characters);
  return `${noteNameOf(path)}\n\n${gist}`;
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
