import { inertLine } from "../../core/notes/inert-text";
import { lineEndOf } from "../../core/notes/line-ends";
import { noteNameOf } from "../../core/notes/names";
import type { Language } from "../../core/ports/language";
import type { Lesson } from "./lesson-note";
import { lessonWords } from "./words";

const START = "%% lessons: start. What stands between these two marks is rebuilt. %%";
const END = "%% lessons: end %%";

const entryFor = ({ path, whenToLoad }: Lesson): string =>
  `- [[${path.replace(/\.md$/i, "")}|${noteNameOf(path)}]]: ${inertLine(whenToLoad)}`;

/** The index with its list made anew. Whatever the user wrote around the list stays. */
export function withIndex(
  before: string | null,
  lessons: readonly Lesson[],
  language: Language,
): string {
  const { active, deprecated } = lessonWords(language).index;
  const sections = [true, false].flatMap((isActive) => {
    const entries = lessons.filter((lesson) => lesson.isActive === isActive).map(entryFor);
    return entries.length === 0 ? [] : [`## ${isActive ? active : deprecated}`, entries.join("\n")];
  });
  const text = before ?? "";
  const lineEnd = lineEndOf(text);
  const list = [START, ...sections, END].join("\n\n").replaceAll("\n", lineEnd);
  const end = text.lastIndexOf(END);
  const start = end === -1 ? -1 : text.lastIndexOf(START, end);
  if (start !== -1) return text.slice(0, start) + list + text.slice(end + END.length);
  return text + (text === "" ? "" : lineEnd + lineEnd) + list + lineEnd;
}
