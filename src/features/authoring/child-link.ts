import type { NoteCatalog } from "../../core/notes/catalog";
import { LinkResolver } from "../../core/notes/link-resolver";
import { scanLinks } from "../../core/notes/links";
import { nameKey, noteNameOf } from "../../core/notes/names";
import type { FileEdit } from "../../core/ports/vault";

/**
 * Mends the links by which parents name a new child but could not reach it: those with another
 * folder, or with a character that no file name may hold. They read as before.
 */
export async function childLinkEdits(
  catalog: NoteCatalog,
  parents: readonly string[],
  child: Readonly<{ path: string; title: string }>,
): Promise<FileEdit[]> {
  const { links } = await catalog.index();
  const toChild = new LinkResolver([child.path]);
  const edits: FileEdit[] = [];
  for (const path of parents) {
    const before = await catalog.textAt(path);
    const strays = scanLinks(before).filter(
      ({ target, syntax, property, isEmbed }) =>
        syntax === "wikilink" &&
        property === null &&
        !isEmbed &&
        nameKey(noteNameOf(target)) === nameKey(child.title) &&
        (links.resolve(target, path) ?? toChild.resolve(target, path)) === null,
    );
    const after = strays.reduceRight((text, { start, end, target, subpath, display }) => {
      const isInTable = /^[ \t>]*\|/.test(text.slice(text.lastIndexOf("\n", start) + 1, start));
      const link = `${links.linkTextFor(child.path)}${subpath}${isInTable ? "\\|" : "|"}${display ?? target}`;
      return `${text.slice(0, start)}[[${link}]]${text.slice(end)}`;
    }, before);
    if (after !== before) edits.push({ path, before, after });
  }
  return edits;
}
