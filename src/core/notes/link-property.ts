import { foldPath } from "../ports/vault";
import { scanLinks } from "./links";
import { noteNameOf, withoutMd } from "./names";
import type { NoteIndex } from "./note-index";
import { appendItems, itemsOf, textItem } from "./spelt-properties";

/** The notes that a property's links reach. */
export const linkedIn = (index: NoteIndex, path: string, text: string, key: string): string[] =>
  itemsOf(path, text, key)
    .flatMap((item) => scanLinks(item.text))
    .flatMap(({ target }) => index.links.resolve(target, path) ?? []);

/** A link from a note, which need not exist yet. By name alone, one to its namesake would lead back to itself. */
function linkFrom(index: NoteIndex, from: string, to: string): string {
  const isNamesake = foldPath(noteNameOf(from)) === foldPath(noteNameOf(to));
  return `[[${isNamesake ? withoutMd(to) : index.links.linkTextFor(to)}]]`;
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
  const links = added.map((other) => textItem(linkFrom(index, path, other)));
  return appendItems(path, text, key, links);
}
