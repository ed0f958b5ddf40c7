import { readFrontmatter, setProperties, spellingOf } from "../../core/notes/frontmatter";
import { inertLine, inertText } from "../../core/notes/inert-text";
import { inLineEndsOf } from "../../core/notes/line-ends";
import { nameKey, noteNameOf } from "../../core/notes/names";
import { splitSections, type Section } from "../../core/notes/sections";
import { LANGUAGES, type Language } from "../../core/ports/language";
import type { Properties } from "../../core/ports/vault";
import type { Draft, PlanItem } from "./draft";
import { lessonWords, type LessonWords } from "./words";

type Word = keyof LessonWords["parts"];

const PROSE = ["whenToLoad", "symptom", "rootCause", "fix", "verify"] as const;

/** A lesson as its note has it now. */
export interface Lesson {
  readonly path: string;
  readonly isActive: boolean;
  readonly whenToLoad: string;
  readonly fix: string;
  readonly candidateId: string;
}

const linesOf = (text: string): string[] =>
  text.split(/\r?\n/).filter((line) => line.trim() !== "");

/** Each section's blocks: a paragraph, or the items of a list. */
function blocksOf(draft: Draft, language: Language): [Word, string[]][] {
  const { parts: names, colon } = lessonWords(language);
  const item = (part: Word, text: string): string =>
    `- **${names[part]}**${colon}${inertLine(text)}`;
  const items = (...parts: (Word & keyof Draft)[]): string[] =>
    parts.flatMap((part) =>
      (part === "rejected" ? linesOf(draft[part]) : [draft[part]]).map((text) => item(part, text)),
    );
  return [
    ...PROSE.map((part): [Word, string[]] => [part, [inertText(draft[part])]]),
    ["pointers", linesOf(draft.pointers).map((pointer) => `- ${inertLine(pointer)}`)],
    ["shape", items("decision", "rejected", "signal")],
    ["capsule", items("usedToThink", "nowBelieve", "decisiveVariable")],
  ];
}

export function lessonText(
  path: string,
  { draft, inferred, candidateId }: PlanItem,
  language: Language,
  day: string,
): string {
  const sections = blocksOf(draft, language).map(
    ([part, blocks]) => `\n## ${lessonWords(language).parts[part]}\n\n${blocks.join("\n")}\n`,
  );
  const properties = {
    status: "active",
    created: day,
    candidate: candidateId,
    ...(inferred.length > 0 && { inferred }),
  };
  return setProperties(path, "", properties) + sections.join("");
}

const sectionFor = (sections: readonly Section[], part: Word): Section | undefined =>
  sections.find(({ heading }) =>
    LANGUAGES.some(
      (language) =>
        nameKey(lessonWords(language).parts[part]) === nameKey(heading.replace(/[:：]$/, "")),
    ),
  );

/** Adds to each section what the draft says and the note does not. Nothing is taken out. */
export function mergedText(text: string, draft: Draft, language: Language): string {
  const asSaved = inLineEndsOf(text);
  return blocksOf(draft, language).reduce((note, [part, blocks]) => {
    const section = sectionFor(splitSections(note), part);
    const own = section ? note.slice(section.contentStart, section.end) : "";
    const added = blocks.filter((block) => !nameKey(own).includes(nameKey(block)));
    if (added.length === 0) return note;
    const end = note.slice(0, section?.end).trimEnd().length;
    const heading = section ? "" : `\n\n## ${lessonWords(language).parts[part]}`;
    const gap = own.trim() !== "" && added[0]?.startsWith("- ") ? "\n" : "\n\n";
    return note.slice(0, end) + asSaved(heading + gap + added.join("\n")) + note.slice(end);
  }, text);
}

/** With a list of further subjects at the end of "When to load". */
export function withSubjects(text: string, subjects: readonly string[]): string {
  const section = sectionFor(splitSections(text), "whenToLoad");
  const end = text.slice(0, section?.end).trimEnd().length;
  const list = inertLine(subjects.join(/\p{sc=Han}/u.test(subjects.join()) ? "、" : ", "));
  return text.slice(0, end) + inLineEndsOf(text)(`\n\n${list}`) + text.slice(end);
}

const DEPRECATED = /^(?:deprecated|已?废弃|已?弃用)$/i;

function textProperty(properties: Properties, key: string): string {
  const [value]: unknown[] = [properties[spellingOf(properties, key)]].flat();
  return typeof value === "string" ? value.trim() : "";
}

/** Null for a note that does not say when to load it. Throws `broken-frontmatter`. */
export function readLesson(path: string, text: string): Lesson | null {
  const sections = splitSections(text);
  const textOf = (part: Word): string => {
    const section = sectionFor(sections, part);
    return section
      ? text.slice(section.contentStart, section.end).replaceAll("\r\n", "\n").trim()
      : "";
  };
  const whenToLoad = textOf("whenToLoad");
  if (whenToLoad === "") return null;
  const { properties } = readFrontmatter(path, text);
  return {
    path,
    isActive: !DEPRECATED.test(textProperty(properties, "status")),
    whenToLoad,
    fix: textOf("fix"),
    candidateId: textProperty(properties, "candidate"),
  };
}

/** The part of a lesson that a model reads. */
export type LessonGist = Pick<Lesson, "path" | "whenToLoad" | "fix">;

export const lessonBrief = ({ path, whenToLoad, fix }: LessonGist): string =>
  `${noteNameOf(path)}\nWhen: ${whenToLoad}\nDo: ${fix}`;
