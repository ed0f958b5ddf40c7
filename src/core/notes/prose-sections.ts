import { bodyStartOf } from "./frontmatter";
import { splitSections } from "./sections";
import { verificationSections } from "./verification-section";

/** A stretch of a note's prose that can be rewritten alone. Offsets leave out the blank space around it. */
export interface ProseSection {
  /** Its heading, numbered if that repeats. The text above the first heading is `OPENING`. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

export const OPENING = "(opening)";

const TITLE = /^\s*# (.*)(?:\r\n?|\n|$)/;

/** The opening, below the title, and the text under each later `#` or `##` heading, less any fact checks. */
export function proseSectionsOf(text: string): ProseSection[] {
  const sections = splitSections(text);
  const bodyStart = bodyStartOf(text);
  const openingEnd = sections[0]?.start ?? text.length;
  const title = TITLE.exec(text.slice(bodyStart, openingEnd))?.[0] ?? "";
  const opening = { heading: OPENING, contentStart: bodyStart + title.length, end: openingEnd };

  const checksEnds = new Map(verificationSections(text).map(({ start, end }) => [start, end]));
  const headed = sections.flatMap((section, index) => {
    const end = sections[index + 1]?.start ?? text.length;
    const [line, heading = ""] = TITLE.exec(text.slice(section.end, end)) ?? [];
    const own = { ...section, contentStart: checksEnds.get(section.start) ?? section.contentStart };
    if (line === undefined) return [own];
    return [own, { heading: heading.trim(), contentStart: section.end + line.length, end }];
  });

  const seen = new Map<string, number>();
  return [opening, ...headed].flatMap(({ heading, contentStart, end }) => {
    const content = text.slice(contentStart, end);
    if (content.trim() === "") return [];
    const count = (seen.get(heading) ?? 0) + 1;
    seen.set(heading, count);
    const indent = content.length - content.trimStart().length;
    const blankEnd = Math.max(content.lastIndexOf("\n", indent), content.lastIndexOf("\r", indent));
    return {
      name: count === 1 ? heading : `${heading} (${count})`,
      start: contentStart + blankEnd + 1,
      end: contentStart + content.trimEnd().length,
    };
  });
}

/** The passage that an offset lies in or, from a heading or a blank line, leads to. */
export function proseSectionAt(text: string, offset: number): ProseSection | undefined {
  const passages = proseSectionsOf(text);
  return passages.find(({ end }) => offset <= end) ?? passages.at(-1);
}
