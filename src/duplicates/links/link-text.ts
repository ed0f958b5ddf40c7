import type { LinkResolver } from "../../notes/link-resolver";
import type { Link } from "../../notes/links";
import { noteNameOf } from "../../notes/names";
import { folderOf, foldPath } from "../../ports/vault";

/** Text to put in place of a range of a file. */
export type Splice = Readonly<{ start: number; end: number; text: string }>;

/** The ranges must not overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const sorted = [...splices].sort((a, b) => a.start - b.start);
  const pieces = sorted.map(
    (splice, index) => text.slice(sorted[index - 1]?.end, splice.start) + splice.text,
  );
  return pieces.join("") + text.slice(sorted.at(-1)?.end);
}

export function relativePath(from: string, to: string): string {
  const [source, target] = [folderOf(from).split("/").filter(Boolean), to.split("/")];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).map(() => ".."), ...target.slice(shared)].join("/");
}

const withoutMd = (path: string): string => path.replace(/\.md$/i, "");

export interface Retargeting {
  /** The file that holds the link, before and after. */
  readonly from: Readonly<{ was: string; is: string }>;
  /** The file that the link reaches, before and after. */
  readonly to: Readonly<{ was: string; is: string }>;
  readonly resolver: LinkResolver;
}

/** A target that reaches the new file, in the old link's manner: relative, by name or by path. Null if none can. */
export function targetFor(
  link: Pick<Link, "target" | "syntax">,
  { from, to, resolver }: Retargeting,
): string | null {
  const { target, syntax } = link;
  const isOwnPath =
    foldPath(withoutMd(target)) === foldPath(withoutMd(relativePath(from.was, to.was)));
  const wasRelative = /^\.\.?\//.test(target) || (syntax === "markdown" && isOwnPath);
  const relative = relativePath(from.is, to.is);
  const byName = target.includes("/") ? [] : [resolver.linkTextFor(to.is)];
  const candidates = [
    ...(wasRelative ? [relative, `./${relative}`] : []),
    ...byName,
    to.is,
    `/${to.is}`,
  ];
  const extension = /\.md$/i.test(target) && /\.md$/i.test(to.is) ? ".md" : "";
  return (
    candidates
      .map((candidate) => withoutMd(candidate) + extension)
      .find((candidate) => resolver.resolve(candidate, from.is) === to.is) ?? null
  );
}

export interface Spelling {
  /** A pipe must be escaped in a table. */
  readonly inTable: boolean;
  /** Escapes new text for the YAML scalar that holds the link. */
  readonly quote: (text: string) => string;
}

/** The least change that gives a link a new target and leaves it reading as before. */
export function retarget(
  text: string,
  link: Link,
  target: string,
  { inTable, quote }: Spelling,
): Splice[] {
  const source = text.slice(link.start, link.end);
  const splice = (offset: number, length: number, replacement: string): Splice => ({
    start: link.start + offset,
    end: link.start + offset + length,
    text: replacement,
  });

  if (link.syntax === "markdown") {
    const opening = source.lastIndexOf("](") + 2;
    const [, lead = "", angled, bare = ""] =
      /^(\s*)(?:<([^#>]*)|([^#\s]*))/.exec(source.slice(opening, -1)) ?? [];
    const unsafe = angled === undefined ? /[%\s()<>]/g : /[%<>]/g;
    const encoded = target.replace(
      unsafe,
      (sign) => ({ "(": "%28", ")": "%29" })[sign] ?? encodeURIComponent(sign),
    );
    const offset = opening + lead.length + (angled === undefined ? 0 : 1);
    return [splice(offset, (angled ?? bare).length, quote(encoded))];
  }

  const opening = source.indexOf("[[") + 2;
  const inner = source.slice(opening, -2);
  const oldName = inner.split(/#|\\?\|/)[0] ?? "";
  const renamed = splice(opening, oldName.length, quote(target));
  const readsTheSame = noteNameOf(oldName) === target;
  if (link.isEmbed || inner.includes("|") || readsTheSame) return [renamed];
  // This is how Obsidian shows a link that has no display text.
  const shown = inner
    .split("#")
    .map((part) => part.trim())
    .join(" > ");
  return [renamed, splice(source.length - 2, 0, `${inTable ? "\\|" : "|"}${shown}`)];
}
