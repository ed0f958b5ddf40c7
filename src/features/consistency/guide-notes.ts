import { bodyStartOf } from "../../core/notes/frontmatter";
import { withoutComments } from "../../core/notes/hidden-text";
import type { LinkResolver } from "../../core/notes/link-resolver";
import { scanLinks } from "../../core/notes/links";
import { findNodes } from "../../core/notes/markdown";
import { noteNameOf } from "../../core/notes/names";
import { withoutVerification } from "../../core/notes/verification-section";

export type NamedText = Readonly<{ path: string; text: string }>;

/**
 * Without a BOM and with LF line ends, so that how a note was saved makes no difference. What a fact
 * check quoted is not what the note says, and nor is a comment, so those are left out too.
 */
export const ownText = (text: string): string =>
  withoutComments(withoutVerification(text))
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n");

export const bodyOf = (text: string): string => ownText(text.slice(bodyStartOf(text)));

/** Each list item's own text, on one line. Items in code and comments are left out. */
function listItems(text: string): string[] {
  const body = bodyOf(text);
  return findNodes(body, ["ListItem"]).map((item) =>
    item
      .getChildren("Paragraph")
      .flatMap(({ from, to }) => body.slice(from, to).split("\n"))
      .map((line) => line.replace(/^[\s>]+/, "").trimEnd())
      .join(" "),
  );
}

/** The items that are ticked with `[x]` or ✅. An empty box outweighs a ✅. */
export const confirmedPrinciples = (text: string): string[] =>
  listItems(text)
    .filter((item) => /^\[x\]/i.test(item) || (item.includes("✅") && !item.startsWith("[ ]")))
    .map((item) => item.replace(/^\[x\]|✅\uFE0F?/giu, "").trim())
    .filter(Boolean);

type MapEntry = Readonly<{ title: string; summary: string }>;

/** The items whose first link reaches the note. A link within a summary lists nothing. */
export const entriesFor = (path: string, map: NamedText, links: LinkResolver): MapEntry[] =>
  listItems(map.text).flatMap((item) => {
    const [link] = scanLinks(item);
    if (!link || links.resolve(link.target, map.path) !== path) return [];
    const summary = item.slice(link.end).replace(/^[*_=]*[\s:：,，、،|–—-]*/, "");
    return { title: link.display ?? noteNameOf(path), summary };
  });
