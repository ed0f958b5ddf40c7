import { blocksOf } from "./blocks";

/** A second-level heading and what stands under it. Offsets are into the text as given. */
export interface Section {
  readonly heading: string;
  readonly start: number;
  /** The start of the line after the heading. */
  readonly contentStart: number;
  /** The next heading of the first or second level, or the end of the text. */
  readonly end: number;
}

/** Headings in frontmatter, code, math, comments, quotes and lists start no section. */
export function splitSections(text: string): Section[] {
  const headings = blocksOf(text).filter(({ heading }) => heading && heading.level <= 2);
  return headings.flatMap(({ heading, start, end }, index) => {
    if (heading?.level !== 2) return [];
    return {
      heading: heading.title,
      start,
      contentStart: Math.min(text.length, end + (text.startsWith("\r\n", end) ? 2 : 1)),
      end: headings[index + 1]?.start ?? text.length,
    };
  });
}
