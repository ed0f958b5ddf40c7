import { getScalarValue } from "js-yaml";
import { bodyStartOf, findFrontmatter } from "./frontmatter";
import { findNodes, type MarkdownNode } from "./markdown";
import { readableEntriesOf } from "./yaml-entries";

export interface LinkParts {
  /** The file as named, decoded; empty for a link within the note. */
  readonly target: string;
  /** `#Heading` or `#^block`; empty if there is none. */
  readonly subpath: string;
  readonly display: string | null;
}

/** A link to something in the vault. Offsets are into the text as given, and cover an embed's `!`. */
export interface Link extends LinkParts {
  readonly syntax: "wikilink" | "markdown";
  readonly isEmbed: boolean;
  readonly start: number;
  readonly end: number;
  /** The key of the property that holds the link; null in the body. */
  readonly property: string | null;
}

const URL_SCHEME = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

/** Links in order, leaving out web links, code, math, HTML comments and properties that do not parse. */
export const scanLinks = (text: string): Link[] => {
  const bodyStart = bodyStartOf(text);
  return [...scanProperties(text), ...scanMarkdown(text.slice(bodyStart), bodyStart)];
};

/** A text that was cut, less a link that the cut may have parted: half of one could not be told, and so withheld. */
export const beforeOpenLink = (cut: string): string =>
  cut.replace(/\[\[[^[\]\n]*\]?$|\[[^[\]\n]*(?:\](?:\([^)\n]*)?)?$/, "");

/** Takes a whole wikilink, brackets included. In a table its pipe is written `\|`. */
export function splitWikilink(source: string): LinkParts {
  const inner = source.slice(source.indexOf("[[") + 2, -2);
  // To Obsidian, a pipe with nothing before it is part of the name.
  const pipe = inner.startsWith("|") ? null : /\\?\|/.exec(inner);
  const display = pipe && inner.slice(pipe.index + pipe[0].length).trim();
  return { ...splitSubpath(inner.slice(0, pipe?.index)), display: display === "" ? null : display };
}

function splitSubpath(destination: string): Omit<LinkParts, "display"> {
  const hash = destination.includes("#") ? destination.indexOf("#") : destination.length;
  return { target: destination.slice(0, hash).trim(), subpath: destination.slice(hash).trim() };
}

function scanMarkdown(markdown: string, offset: number): Link[] {
  if (!markdown.includes("[")) return [];
  return findNodes(markdown, ["Wikilink", "Link", "Image"]).flatMap((node) => {
    const source = markdown.slice(node.from, node.to);
    const syntax = node.name === "Wikilink" ? "wikilink" : "markdown";
    const parts = syntax === "wikilink" ? splitWikilink(source) : splitMarkdownLink(markdown, node);
    if (!parts || parts.target + parts.subpath === "") return [];
    const place = { start: offset + node.from, end: offset + node.to, property: null };
    return { ...parts, ...place, syntax, isEmbed: source.startsWith("!") };
  });
}

function splitMarkdownLink(markdown: string, node: MarkdownNode): LinkParts | null {
  const url = node.getChild("URL");
  const [opening, closing] = node.getChildren("LinkMark");
  if (!url || !opening || !closing) return null;
  const destination = markdown
    .slice(url.from, url.to)
    .replace(/^<(.*)>$/, "$1")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1");
  if (URL_SCHEME.test(destination)) return null;
  const display = markdown.slice(opening.to, closing.from);
  return { ...splitSubpath(decodeDestination(destination)), display };
}

/** A name such as `100%.md` is no valid encoding, and stands for itself. */
function decodedBy(decode: (text: string) => string, text: string): string {
  try {
    return decode(text);
  } catch {
    return text;
  }
}

export const decodePercents = (text: string): string => decodedBy(decodeURIComponent, text);

/** In a link's destination, an escaped `#` or `/` stays escaped. */
export const decodeDestination = (text: string): string => decodedBy(decodeURI, text);

function scanProperties(text: string): Link[] {
  const block = findFrontmatter(text);
  if (!block) return [];
  const yaml = text.slice(block.yamlStart, block.yamlEnd);
  return (readableEntriesOf(yaml) ?? []).flatMap(({ key, scalars }) =>
    scalars.flatMap((scalar) => {
      // Offsets come from the value as written, names from the value with YAML's escapes undone.
      const source = yaml.slice(scalar.valueStart, scalar.valueEnd);
      const written = scanMarkdown(unindented(source), block.yamlStart + scalar.valueStart);
      const meant = scanMarkdown(unindented(getScalarValue(yaml, scalar)), 0);
      return written.map((link, index) => {
        const parts = meant.length === written.length ? meant[index] : link;
        return { ...link, ...parts, start: link.start, end: link.end, property: key };
      });
    }),
  );
}

/** Indentation marks no code in YAML, HTML or a footnote. Filling it keeps every offset. */
export const unindented = (text: string): string => text.replace(/^[ \t]/gm, ".");
