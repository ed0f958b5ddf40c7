import type { NoteCatalog } from "../notes/catalog";
import { bodyStartOf } from "../notes/frontmatter";
import { noteNameOf } from "../notes/names";
import { nodeInText } from "../notes/node-text";

const OPENING_CHARACTERS = 1_000;
const OPEN_LINK = /\[\[[^[\]\n]*\]?$|\[[^[\]\n]*(?:\](?:\([^)\n]*)?)?$/;

/** A note's name and what it is about: its definition or, without one, the start of its text. */
export async function openingOf(catalog: NoteCatalog, path: string): Promise<string> {
  const text = await catalog.textAt(path);
  const start = Array.from(
    text
      .slice(bodyStartOf(text))
      .trim()
      .slice(0, 2 * OPENING_CHARACTERS),
  );
  const cut = start.slice(0, OPENING_CHARACTERS).join("");
  // Half a link could not be recognised, and so not withheld.
  const whole = start.length > OPENING_CHARACTERS ? cut.replace(OPEN_LINK, "") : cut;
  const gist = nodeInText(path, text)?.definition || whole;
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
