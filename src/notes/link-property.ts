import { readFrontmatter, setProperties, spellingOf } from "./frontmatter";
import { scanLinks } from "./links";
import type { NoteIndex } from "./note-index";

/** The notes that a property's links reach. */
export const linkedIn = (index: NoteIndex, path: string, text: string, key: string): string[] =>
  scanLinks(text)
    .filter(({ property }) => property?.toLowerCase() === key)
    .flatMap(({ target }) => index.links.resolve(target, path) ?? []);

/** Adds links to a list property, after whatever it holds. Notes that it links to already are left out. */
export function addLinks(
  index: NoteIndex,
  note: Readonly<{ path: string; text: string }>,
  key: string,
  paths: readonly string[],
): string {
  const { path, text } = note;
  const linked = linkedIn(index, path, text, key);
  const added = paths.filter((other) => other !== path && !linked.includes(other));
  if (added.length === 0) return text;
  const { properties } = readFrontmatter(path, text);
  const links = added.map((other) => `[[${index.links.linkTextFor(other)}]]`);
  return setProperties(path, text, {
    [key]: [...itemsOf(properties[spellingOf(properties, key)]), ...links],
  });
}

/** YAML reads an unquoted `[[X]]` as a list within a list. */
function itemsOf(value: unknown): string[] {
  if (value === null || value === undefined) return [];
  if (!Array.isArray(value)) return [typeof value === "string" ? value : JSON.stringify(value)];
  return value.flatMap((item: unknown) =>
    Array.isArray(item) ? `[[${item.flat().join(", ")}]]` : itemsOf(item),
  );
}
