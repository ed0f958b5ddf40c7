import { blocksOf } from "../../../core/notes/blocks";
import { withoutComments } from "../../../core/notes/hidden-text";
import { inLineEndsOf, withLf } from "../../../core/notes/line-ends";

/**
 * A note with new blocks after the one that ends at `end`, or as further items of its list. If a fence,
 * formula or comment that the user left open would swallow them, they go above that. No byte is removed.
 */
export function withBlocksAt(note: string, end: number, added: string, joinsList = false): string {
  const spliced = (at: number, text: string): string =>
    note.slice(0, at) + inLineEndsOf(note)(text) + note.slice(at);
  // A line that follows at once, such as a footnote's, must not become part of them.
  const gapBelow = /^\n[^\n]/.test(withLf(note.slice(end, end + 3))) ? "\n" : "";
  const gapAbove = end === 0 ? "" : joinsList ? "\n" : "\n\n";
  const below = spliced(end, gapAbove + added + gapBelow);

  const [firstLine = ""] = added.split("\n", 1);
  const countIn = (text: string): number =>
    blocksOf(withoutComments(text)).filter((block) => block.text.startsWith(firstLine)).length;
  const count = countIn(note);
  if (countIn(below) > count) return below;
  for (const { top } of blocksOf(note).reverse()) {
    const above = top.start < end && spliced(top.start, `${added}\n\n`);
    if (above && countIn(above) > count) return above;
  }
  return below;
}
