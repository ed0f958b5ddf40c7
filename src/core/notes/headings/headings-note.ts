// A note with `razorHeadings` holds one language's translations of our words, one to a line.
import { translated, type Language } from "../../ports/language";
import { knownTagOf, writtenForm, type LanguageTag } from "../../ports/language-tag";
import { problemOf, type Problem } from "../../ports/problem";
import {
  assertPropertiesInPlace,
  readFrontmatter,
  bodyStartOf,
  setProperties,
} from "../frontmatter";
import { inLineEndsOf, withLf } from "../line-ends";
import type { Translation, TypeNote } from "../types/definition";
import { HEADINGS_PROPERTY } from "../types/mark";
import { lineOfProperty, speltValue } from "../types/type-note";
import { readTranslation, spelt } from "./words";

export interface HeadingsNote extends TypeNote {
  /** Its written form. Null if the note names no language. */
  readonly language: LanguageTag | null;
  readonly translations: readonly Translation[];
  readonly faults: readonly Problem[];
}

const BULLET = /^\s*[-+*]\s/;

/** A fault costs only its own line, so the rest is read even if the properties are broken. */
export function readHeadingsNote(note: TypeNote): HeadingsNote {
  const { path, text } = note;
  const faults: Problem[] = [];
  try {
    assertPropertiesInPlace(path, text);
    readFrontmatter(path, text);
  } catch (error) {
    faults.push(problemOf(error));
  }
  const tag = knownTagOf(speltValue(text, HEADINGS_PROPERTY));
  if (!tag) {
    const line = lineOfProperty(text, HEADINGS_PROPERTY);
    faults.push({ code: "bad-headings-note", path, line, flaw: "language" });
  }
  const translations: Translation[] = [];
  const linesAbove = withLf(text.slice(0, bodyStartOf(text))).split("\n").length - 1;
  for (const [at, line] of withLf(text).split("\n").entries()) {
    if (at < linesAbove || !(BULLET.test(line) || /[=＝]/.test(line))) continue;
    const translation = readTranslation(line.replace(BULLET, ""));
    if (translation) translations.push(translation);
    else faults.push({ code: "bad-headings-note", path, line: at + 1, flaw: "line" });
  }
  return { ...note, language: tag && writtenForm(tag), translations, faults };
}

const opening = translated({
  en: "The headings of new notes in this language, and the other words that Cognitive Razor puts in them. To correct one, change what stands after the equals sign. Notes that are already written stay as they are.",
  zh: "这种语言的新笔记所用的标题，以及 Cognitive Razor 写入其中的其他词语。要更正某一项，请修改等号后面的文字。已经写好的笔记保持不变。",
});

export const emptyHeadingsNote = (path: string, tag: LanguageTag, reader: Language): string =>
  setProperties(path, `${opening(reader)}\n\n`, { [HEADINGS_PROPERTY]: writtenForm(tag) });

export function withTranslations(text: string, added: readonly Translation[]): string {
  const lines = added.map((one) => `- ${spelt(one)}\n`).join("");
  return text + inLineEndsOf(text)((/[\r\n]$/.test(text) ? "" : "\n") + lines);
}
