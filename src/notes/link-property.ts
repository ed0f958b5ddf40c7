import { isRecord } from "../ports/json";
import { ProblemError } from "../ports/problem";
import { foldPath } from "../ports/vault";
import { readFrontmatter, setProperties, spellingOf } from "./frontmatter";
import { scanLinks } from "./links";
import { noteNameOf } from "./names";
import type { NoteIndex } from "./note-index";

function itemsAt(path: string, text: string, key: string): unknown[] {
  const { properties } = readFrontmatter(path, text);
  const items: unknown[] = [properties[spellingOf(properties, key)]].flat();
  // YAML reads an unquoted `[[X]]` as a list within a list.
  return items
    .filter((item) => item !== null && item !== undefined)
    .map((item) => (Array.isArray(item) ? `[[${item.flat().join(", ")}]]` : item));
}

/** The notes that a property's links reach. */
export const linkedIn = (index: NoteIndex, path: string, text: string, key: string): string[] =>
  itemsAt(path, text, key)
    .flatMap((item) => (typeof item === "string" ? scanLinks(item) : []))
    .flatMap(({ target }) => index.links.resolve(target, path) ?? []);

/** A link from a note, which need not exist yet. By name alone, one to its namesake would lead back to itself. */
function linkFrom(index: NoteIndex, from: string, to: string): string {
  const isNamesake = foldPath(noteNameOf(from)) === foldPath(noteNameOf(to));
  return `[[${isNamesake ? to.replace(/\.md$/i, "") : index.links.linkTextFor(to)}]]`;
}

/** Adds links to a list property, after whatever it holds. Notes that it links to already are left out. */
export function addLinks(
  index: NoteIndex,
  note: Readonly<{ path: string; text: string }>,
  key: string,
  paths: readonly string[],
): string {
  const { path, text } = note;
  const linked = linkedIn(index, path, text, key);
  const added = [...new Set(paths)].filter((other) => other !== path && !linked.includes(other));
  if (added.length === 0) return text;
  const items = itemsAt(path, text, key);
  // The user's records could only be written back as text.
  if (items.some(isRecord)) {
    throw new ProblemError({ code: "entangled-properties", path, keys: [key] });
  }
  return setProperties(path, text, {
    [key]: [...items.map(String), ...added.map((other) => linkFrom(index, path, other))],
  });
}
