import type { Razor } from "../../../core/engine/razor";
import { blocksOf } from "../../../core/notes/blocks";
import { scanLinks } from "../../../core/notes/links";
import { headingKey, noteNameOf } from "../../../core/notes/names";
import type { Loss } from "../../../core/queue/task-handler";

const headingsOf = (text: string): Set<string> =>
  new Set(blocksOf(text).flatMap(({ heading }) => (heading ? headingKey(heading.title) : [])));

/** The links, in any note, to headings that a revision renames or removes. Reads the vault only if one goes. */
export async function strandedLinks(
  { catalog }: Razor,
  { path, before, after }: Readonly<{ path: string; before: string; after: string }>,
): Promise<Loss[]> {
  const gone = headingsOf(before);
  for (const heading of headingsOf(after)) gone.delete(heading);
  if (gone.size === 0) return [];

  const index = await catalog.index();
  const losses: Loss[] = [];
  for (const source of [...index.paths()].sort()) {
    const text = source === path ? after : await catalog.textAt(source).catch(() => "");
    const links = /\[\[[^[\]\n#]*#|\]\([^()\n#]*#/.test(text) ? scanLinks(text) : [];
    const subpaths = links
      .filter(({ subpath }) => subpath.split("#").some((part) => gone.has(headingKey(part))))
      .filter(({ target }) => index.links.resolve(target, source) === path)
      .map(({ subpath }) => subpath);
    for (const subpath of new Set(subpaths))
      losses.push({ kind: "anchor", path: source, text: noteNameOf(path) + subpath });
  }
  return losses;
}
