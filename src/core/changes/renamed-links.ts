// When a file is renamed, Obsidian rewrites the links to it. That is nobody's writing.
import { scanLinks, type Link } from "../notes/links";
import { noteNameOf } from "../notes/names";
import { applySplices, BLANK } from "../notes/splices";
import { append } from "../ports/lists";
import type { FileEdit } from "../ports/vault";

/** The file that a link in this note reaches now, if any. */
export type LinkReach = (target: string, from: string) => Promise<string | null>;

type SpeltLink = Link & Readonly<{ source: string }>;

/** Without one that stands within another, as a picture may. */
function linksIn(text: string): SpeltLink[] {
  const links: SpeltLink[] = [];
  for (const link of scanLinks(text).sort((a, b) => a.start - b.start))
    if (link.start >= (links.at(-1)?.end ?? 0))
      links.push({ ...link, source: text.slice(link.start, link.end) });
  return links;
}

/** The links of a text, by what their line says without its links. */
function byLine(text: string, links: readonly SpeltLink[]): Map<string, SpeltLink[]> {
  const blanked = applySplices(
    text,
    links.map((link) => ({ ...link, text: BLANK })),
  );
  const found = new Map<string, SpeltLink[]>();
  let next = 0;
  for (const line of blanked.split("\n")) {
    const count = line.split(BLANK).length - 1;
    for (const link of links.slice(next, (next += count))) append(found, line.trim(), link);
  }
  return found;
}

/** A label that was the file's name follows it. */
const readsAlike = (was: Link, now: Link): boolean =>
  was.subpath === now.subpath &&
  (was.display === now.display ||
    (was.display === noteNameOf(was.target) && now.display === noteNameOf(now.target)));

/**
 * The edit as it would be, had it been made after the renames that `current` shows. A link counts as
 * renamed where its line is otherwise the same, it leads to a file, and its old target leads to no other.
 * A rename leaves no link in the old spelling, as a change of order does.
 */
export async function afterRenames(
  edit: FileEdit,
  current: Readonly<{ path: string; text: string }>,
  reach: LinkReach,
): Promise<FileEdit> {
  const { before, after } = edit;
  if (before === null) return edit;
  const [linksNow, linksBefore] = [linksIn(current.text), linksIn(before)];
  const lines = byLine(current.text, linksNow);
  const remaining = new Set(linksNow.map(({ source }) => source));
  const renamed = new Map<string, string>();
  for (const [line, earlier] of byLine(before, linksBefore)) {
    const later = lines.get(line) ?? [];
    for (const [at, was] of later.length === earlier.length ? earlier.entries() : []) {
      const now = later[at];
      if (!now || was.target === now.target || !readsAlike(was, now)) continue;
      if (remaining.has(was.source)) continue;
      const [old, reached] = [
        await reach(was.target, current.path),
        await reach(now.target, current.path),
      ];
      if (reached !== null && (old === null || old === reached))
        renamed.set(was.source, now.source);
    }
  }
  const relinked = (text: string, links = linksIn(text)): string =>
    applySplices(
      text,
      links.map((link) => ({ ...link, text: renamed.get(link.source) ?? link.source })),
    );
  return renamed.size === 0
    ? edit
    : { ...edit, before: relinked(before, linksBefore), after: after && relinked(after) };
}
