import { blocksOf } from "../notes/blocks";
import { headingKey } from "../notes/names";
import { sentenceFinder, wordingsOf } from "./quotable-text";

/**
 * Gives the headings by which a link reaches a quotation. One that an earlier heading repeats needs the
 * heading above it too, and with none such the link can only name the note.
 */
export function headingsIn(note: string): (heading: string, quote: string) => string[] {
  const all = blocksOf(note).flatMap((block) =>
    block.heading ? { ...block.heading, start: block.start } : [],
  );
  return (heading, quote) => {
    const [first, ...later] = all.filter(({ title }) => headingKey(title) === headingKey(heading));
    if (!first || later.length === 0) return [heading];
    const own = [first, ...later].find((one) => {
      const section = note.slice(one.start, all[all.indexOf(one) + 1]?.start);
      return wordingsOf(quote).some(sentenceFinder(section));
    });
    if (own === first) return [heading];
    const above = own && all.findLast(({ level, start }) => level < own.level && start < own.start);
    return above && above.start > first.start && !above.title.includes("[")
      ? [above.title, heading]
      : [];
  };
}
