import { Linking } from "../../../core/engine/linking";
import type { Razor } from "../../../core/engine/razor";
import { ifLink, inTableCell } from "../../../core/notes/linking/link-writer";
import { linkableIn } from "../../../core/notes/linking/linkable";
import { scanLinks, type Link } from "../../../core/notes/links";
import { nameKey, noteNameOf, withoutMd } from "../../../core/notes/names";
import { Anchors } from "../../../core/notes/relinking/anchors";
import { retarget, targetsFor } from "../../../core/notes/relinking/link-text";
import { plainText } from "../../../core/notes/sentences";
import { applySplices, shifted, type Splice } from "../../../core/notes/splices";
import { fileNameOf, folderOf, joinPath } from "../../../core/ports/vault";
import type { WorkflowNote } from "./reading-tools";

/** A step read the note `from`, and its text goes into the one at `to`. `proposed` are the paths of the run's new notes, by `nameKey` of their titles. */
type LinkPlaces = Readonly<{
  from: WorkflowNote;
  to: string;
  proposed: ReadonlyMap<string, string>;
}>;

const ATTACHMENT = /\.(?!md$)[a-z]\w{1,5}$/i;

const labelOf = ({ target, subpath, display }: Link): string =>
  plainText(display ?? [withoutMd(target), ...subpath.split("#")].filter(Boolean).join(" > "));

/** For a property's sentence, in which Obsidian neither follows a link nor updates it. */
export const withLinksAsWords = (text: string): string =>
  applySplices(
    text,
    scanLinks(text).map((link) => ({ start: link.start, end: link.end, text: labelOf(link) })),
  );

/**
 * A step's text, with its links to notes in the vault's own style. A step is told only of `[[name]]`.
 * A link that the note has already is the user's, and stays in it as written.
 */
export async function withVaultLinks(
  razor: Razor,
  text: string,
  { from, to, proposed }: LinkPlaces,
): Promise<string> {
  const own = new Set(
    scanLinks(from.path === to ? from.text : "").map(({ start, end }) =>
      from.text.slice(start, end),
    ),
  );
  const links = scanLinks(text).filter(
    ({ isEmbed, start, end }) => !isEmbed && !own.has(text.slice(start, end)),
  );
  if (links.length === 0) return text;
  const [index, write] = [await razor.catalog.index(), await razor.get(Linking).writer(to)];
  const { isInTable } = linkableIn(text);
  const anchors = new Anchors(text);
  /** A link to a block keeps its form, and names its note anew if it would miss that from `to`. */
  const toBlock = (link: Link, path: string): Splice[] => {
    const { subpath, start, end } = link;
    if (index.links.resolve(link.target, to) === path) return [];
    const moves = { from: { was: from.path, is: to }, to: { was: path, is: path } };
    const named = link.target || (link.syntax === "markdown" ? fileNameOf(path) : "");
    const [target = path] = targetsFor(
      { ...link, target: named },
      { ...moves, resolver: index.links },
    );
    const live = { ...link, source: text.slice(start, end), isInTable: () => isInTable(start) };
    return shifted(retarget(live, { target, subpath }) ?? [], start);
  };
  const splices = links.flatMap((one): Splice[] => {
    const { target, subpath, syntax, start, end } = one;
    if (target === "" && (from.path === to || anchors.has(subpath))) return [];
    const found =
      index.links.resolve(target, from.path) ??
      proposed.get(nameKey(withoutMd(target))) ??
      proposed.get(nameKey(noteNameOf(target)));
    // A step could only have copied these from the note.
    if (subpath.startsWith("#^")) return found ? toBlock(one, found) : [];
    if (!found && ATTACHMENT.test(target)) return [];
    // Without what stands before its slash, it might lead to some other note.
    if (!found && target.includes("/")) return [];
    const path = found ?? joinPath(folderOf(to), `${noteNameOf(target)}.md`);
    const headings = subpath.split("#").slice(1);
    const label = labelOf(one);
    const link = ifLink(write({ path, heading: headings.pop(), under: headings.pop() }, label));
    // One that leads nowhere has no place to be named by, and so takes only the syntax.
    if (!link || (!found && scanLinks(link)[0]?.syntax === syntax)) return [];
    return [{ start, end, text: isInTable(start) ? inTableCell(link) : link }];
  });
  return applySplices(text, splices);
}
