// A note from sources has no section on which they say nothing. One property names those, so that they
// do not count as missing.
import { unlessProblem } from "../ports/problem";
import { findFrontmatter, readFrontmatter, setProperties, spellingOf } from "./frontmatter";
import { nameKey } from "./names";
import { splitSections } from "./sections";

const SILENT_PROPERTY = "notInSources";

const MARK = new RegExp(SILENT_PROPERTY, "i");

/** Their headings, as the note would have them. */
export function silentHeadingsIn(note: string): string[] {
  if (!MARK.test(note.slice(0, findFrontmatter(note)?.yamlEnd ?? 0))) return [];
  const properties = unlessProblem(() => readFrontmatter("", note).properties, {});
  const value = properties[spellingOf(properties, SILENT_PROPERTY)];
  return [value].flat().filter((heading) => typeof heading === "string");
}

export const withSilentHeadings = (path: string, note: string, headings: string[]): string =>
  headings.length + silentHeadingsIn(note).length === 0
    ? note
    : setProperties(path, note, { [SILENT_PROPERTY]: headings });

/** After an accepted change, the property no longer names a section that the note has gained. */
export function withSilenceUpdated(path: string, note: string): string {
  const listed = silentHeadingsIn(note);
  if (listed.length === 0) return note;
  const present = new Set(splitSections(note).map(({ heading }) => nameKey(heading)));
  const silent = listed.filter((heading) => !present.has(nameKey(heading)));
  if (silent.length === listed.length) return note;
  return unlessProblem(() => withSilentHeadings(path, note, silent), note);
}

/** Properties in which this one names no heading. */
export const withoutSilentHeadings = (properties: string): string =>
  unlessProblem(() => withSilentHeadings("", properties, []), properties);
