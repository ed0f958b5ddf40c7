import { bodyStartOf } from "./frontmatter";
import { CODE_AND_MATH, findNodes, isTopLevel, type MarkdownNode } from "./markdown";

/** A second-level heading and what stands under it. Offsets are into the text as given. */
export interface Section {
  readonly heading: string;
  readonly start: number;
  /** The start of the line after the heading. */
  readonly contentStart: number;
  /** The next heading of the first or second level, or the end of the text. */
  readonly end: number;
}

const HEADINGS = ["ATXHeading1", "ATXHeading2", "SetextHeading1", "SetextHeading2"];
const NOT_PROSE = [...CODE_AND_MATH, "CommentBlock", "Comment", "Escape"];

/** Headings in frontmatter, code, math, comments, quotes and lists start no section. */
export function splitSections(text: string): Section[] {
  const offset = bodyStartOf(text);
  const body = text.slice(offset);
  const headings = findHeadings(body);
  const lineStartOf = (node: MarkdownNode): number => body.lastIndexOf("\n", node.from) + 1;

  return headings.flatMap((node, index) => {
    if (!node.name.endsWith("2")) return [];
    const next = headings[index + 1];
    return {
      heading: headingText(body, node),
      start: offset + lineStartOf(node),
      contentStart: offset + (body.indexOf("\n", node.to) + 1 || body.length),
      end: offset + (next ? lineStartOf(next) : body.length),
    };
  });
}

/** A `%%` comment may span blocks, so it is followed here and not by the parser. */
function findHeadings(body: string): MarkdownNode[] {
  const headings: MarkdownNode[] = [];
  const lastCommentMark = body.lastIndexOf("%%");
  let commentMarks = 0;
  let position = 0;
  for (const node of findNodes(body, [...HEADINGS, ...NOT_PROSE])) {
    commentMarks += body.slice(position, node.from).split("%%").length - 1;
    const isHeading = HEADINGS.includes(node.name);
    position = isHeading ? node.from : node.to;
    // A mark that nothing closes, as in "100%%", hides nothing.
    const isHidden = commentMarks % 2 === 1 && node.from < lastCommentMark;
    if (isHeading && isTopLevel(node) && !isHidden) headings.push(node);
  }
  return headings;
}

function headingText(body: string, node: MarkdownNode): string {
  const [first, second] = node.getChildren("HeaderMark");
  const text = node.name.startsWith("ATX")
    ? body.slice(first?.to, second?.from ?? node.to)
    : body.slice(node.from, first?.from);
  return text.trim();
}
