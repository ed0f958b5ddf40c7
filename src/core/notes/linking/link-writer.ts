import { fileNameOf, isNote } from "../../ports/vault";
import type { LinkResolver } from "../link-resolver";
import { scanLinks } from "../links";
import { CONTROLS } from "../live/marks";
import { liveSyntaxIn } from "../live/scan";
import { noteNameOf, withoutMd } from "../names";
import { asSubpath } from "../relinking/anchors";
import { percentEncoded, relativePath } from "../relinking/link-text";
import type { LinkStyle } from "./link-style";

/** A file, and perhaps a place in it. Pages count from 1. */
export type LinkTarget = Readonly<{ path: string; heading?: string | null; page?: number | null }>;

/**
 * A link that shows `label` as plain text. Obsidian cannot link to a file with `#` in its path, so
 * for such a file it gives the label alone.
 */
export type LinkWriter = (target: LinkTarget, label: string) => string;

/** A wikilink has no escapes, so whatever holds one of these is written as a Markdown link. */
const UNFIT_FOR_WIKILINK = /[[\]|\\`<]|%%|\$.*\$|:\/\//;
const MARKDOWN_SIGN = /[[\]|\\<*$~^#]|%(?=%)|=(?==)|&(?=#?\w+;)|:(?=\/\/)|\b_+|_+\b/g;

const escaped = (label: string): string =>
  label
    .replace(MARKDOWN_SIGN, (signs) => signs.replace(/./g, "\\$&"))
    .replace(/\\%%/g, "\\%\\%")
    .replaceAll("`", "&#96;");

const encoded = (address: string): string => address.replace(/[%<>\s()[\]|\\`"^]/g, percentEncoded);

/** Ways to name the file, those of the style first. */
function namesFor(
  path: string,
  from: string,
  { format }: LinkStyle,
  links: LinkResolver,
): string[] {
  const relative = relativePath(from, path);
  const shortest = links.linkTextFor(path).includes("/") ? path : fileNameOf(path);
  const inStyle = { shortest: [shortest], relative: [relative, `./${relative}`], absolute: [] };
  // Obsidian knows every file by its composed name, however the disk spells it.
  return [...inStyle[format], path, `./${relative}`].map((name) => name.normalize());
}

/** Writes links for the note at `from`, which need not exist. Each is read back before it is given. */
export function linkWriter(from: string, style: LinkStyle, links: LinkResolver): LinkWriter {
  const reaches = (link: string, path: string): boolean => {
    const [read] = scanLinks(link);
    const isWhole = read?.start === 0 && read.end === link.length;
    return isWhole && links.resolve(read.target, from) === path && liveSyntaxIn(link).length === 0;
  };
  return ({ path, heading, page }, label) => {
    const shown = label.replace(/\s+/g, " ").replace(CONTROLS, "").trim() || noteNameOf(path);
    const place = page ? `page=${page}` : asSubpath(isNote(path) ? (heading ?? "") : "");
    const subpath = place && `#${place.replace(/[`<]/g, " ").trim()}`;
    const isKnown = links.resolve(`/${path}`, from) === path;
    if (!isKnown) links.add(path);
    const names = namesFor(path, from, style, links);
    const wikilinks = names
      .flatMap((name) => [withoutMd(name) + subpath, name + subpath])
      .filter((address) => !UNFIT_FOR_WIKILINK.test(address + shown))
      .map((address) =>
        address === shown && !subpath ? `[[${shown}]]` : `[[${address}|${shown}]]`,
      );
    const link = [
      ...(style.syntax === "wikilink" ? wikilinks : []),
      ...names.map((name) => `[${escaped(shown)}](${encoded(name + subpath)})`),
    ].find((candidate) => reaches(candidate, path));
    if (!isKnown) links.remove(path);
    return link ?? escaped(shown);
  };
}
