import { foldPath, isPdf } from "../ports/vault";
import { scanLinks } from "./links";
import { noteNameOf, withoutMd } from "./names";
import type { NoteIndex } from "./note-index";
import { appendItems, itemsOf, textItem } from "./spelt-properties";

/** A link from a note, which need not exist yet. By name alone, one to its namesake would lead back to itself. */
function linkFrom(index: NoteIndex, from: string, to: string): string {
  const isNamesake = foldPath(noteNameOf(from)) === foldPath(noteNameOf(to));
  const target = isNamesake ? withoutMd(to) : index.linksLike(to).linkTextFor(to);
  // Without its ending, a link to paper.pdf.md would reach the paper.
  const isTaken = !isPdf(to) && isPdf(index.reach(target, from) ?? "");
  return `[[${target}${isTaken ? ".md" : ""}]]`;
}

/** Adds links to a list property, after whatever it holds. Notes that it links to already are left out. */
export function addLinks(
  index: NoteIndex,
  { path, text }: Readonly<{ path: string; text: string }>,
  key: string,
  paths: readonly string[],
): string {
  const linked = itemsOf(path, text, key)
    .flatMap((item) => scanLinks(item.text))
    .map(({ target }) => index.reach(target, path));
  const added = [...new Set(paths)].filter((other) => other !== path && !linked.includes(other));
  const links = added.map((other) => textItem(linkFrom(index, path, other)));
  return appendItems(path, text, key, links);
}
