import type { LinkResolver } from "../link-resolver";
import { scanLinks, type Link } from "../links";
import { findNodes } from "../markdown";
import { withoutMd } from "../names";
import { applySplices, type Splice } from "../splices";
import { folderOf, foldPath, isNote } from "../../ports/vault";
import type { LiveLink } from "./live-links";

/** A file's path before and after. */
export type Move = Readonly<{ was: string; is: string }>;

interface Retargeting {
  /** The file that holds the link. */
  readonly from: Move;
  /** The file that the link reaches. */
  readonly to: Move;
  /** For the vault as it will be. */
  readonly resolver: LinkResolver;
}

export function relativePath(from: string, to: string): string {
  const [source, target] = [folderOf(from).split("/").filter(Boolean), to.split("/")];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).map(() => ".."), ...target.slice(shared)].join("/");
}

/** The targets that reach the new file. First come those in the old link's manner: relative, by name or by path. */
export function targetsFor(
  { target, syntax }: Pick<Link, "target" | "syntax">,
  { from, to, resolver }: Retargeting,
): string[] {
  const isOwnPath =
    foldPath(withoutMd(target)) === foldPath(withoutMd(relativePath(from.was, to.was)));
  const wasRelative = /^\.\.?\//.test(target) || (syntax === "markdown" && isOwnPath);
  const relative = relativePath(from.is, to.is);
  const paths = [
    ...(wasRelative ? [relative, `./${relative}`] : []),
    ...(target.includes("/") ? [] : [resolver.linkTextFor(to.is)]),
    to.is,
    `/${to.is}`,
  ];
  const extensions = isNote(target) && isNote(to.is) ? [".md"] : ["", ".md"];
  return (
    paths
      // Obsidian knows every file by its composed name, however the disk spells it.
      .flatMap((path) => extensions.map((extension) => withoutMd(path).normalize() + extension))
      .filter((candidate) => resolver.resolve(candidate, from.is) === to.is)
  );
}

/** What a link is to name. */
export type LinkAddress = Pick<Link, "target" | "subpath">;

/**
 * The least change to a link's source that gives it a new address, with a display text if it `keepsReading`.
 * Null when its syntax cannot hold that address.
 */
export function retarget(
  link: LiveLink,
  address: LinkAddress,
  keepsReading = true,
): Splice[] | null {
  const splices =
    link.syntax === "markdown"
      ? retargetMarkdown(link, address)
      : retargetWikilink(link, address, keepsReading);
  const [result] = scanLinks(applySplices(link.source, splices));
  return result?.target === address.target && result.subpath === address.subpath ? splices : null;
}

export const percentEncoded = (sign: string): string =>
  ({ "(": "%28", ")": "%29" })[sign] ?? encodeURIComponent(sign);

function retargetMarkdown(link: LiveLink, address: LinkAddress): Splice[] {
  const { source } = link;
  const { from = 0, to = 0 } = findNodes(source, ["URL"]).at(-1) ?? {};
  const isAngled = source[from] === "<";
  const [start, end] = isAngled ? [from + 1, to - 1] : [from, to];
  return addressSplices(link, address, start, source.slice(start, end), (text) =>
    text.replace(isAngled ? /[%<>]/g : /[%<>\s()]/g, percentEncoded),
  );
}

function retargetWikilink(link: LiveLink, address: LinkAddress, keepsReading: boolean): Splice[] {
  const { source } = link;
  const opening = source.indexOf("[[") + 2;
  const closing = source.length - 2;
  const inner = source.slice(opening, closing);
  const [written = ""] = inner.split(/\\?\|/);
  const renamed = addressSplices(link, address, opening, written, (text) => text);
  if (link.isEmbed || inner.includes("|") || !keepsReading) return renamed;
  // This is how Obsidian shows a link that has no display text.
  const shown = inner.split("#").flatMap((part) => part.trim() || []);
  const text = (link.isInTable() ? "\\|" : "|") + shown.join(" > ");
  return [...renamed, { start: closing, end: closing, text }];
}

/** Replaces the parts that differ of the address that is `written` at `offset`. */
function addressSplices(
  old: LinkAddress,
  { target, subpath }: LinkAddress,
  offset: number,
  written: string,
  encode: (text: string) => string,
): Splice[] {
  const [name = ""] = written.split("#");
  return [
    ...(target === old.target ? [] : [nameSplice(offset, name, encode(target))]),
    ...(subpath === old.subpath
      ? []
      : [nameSplice(offset + name.length, written.slice(name.length), encode(subpath))]),
  ];
}

/** Replaces the name that is written at `offset`, and not the spaces around it. */
function nameSplice(offset: number, written: string, text: string): Splice {
  const start = offset + written.length - written.trimStart().length;
  return { start, end: start + written.trim().length, text };
}
