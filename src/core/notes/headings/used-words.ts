// A note records the translations that it was written with. So it is read by field wherever it is
// copied to, and whatever becomes of the headings note.
import { tagOf, writtenForm, type LanguageTag } from "../../ports/language-tag";
import { unlessProblem } from "../../ports/problem";
import type { Properties } from "../../ports/vault";
import { findFrontmatter, readFrontmatter, setProperties, spellingOf } from "../frontmatter";
import { BODY_WORDS, readTranslation, spelt, wordKey } from "./words";
import type { Translation, Wording } from "../types/definition";

export const WORDS_PROPERTY = "razorWords";

const MARK = new RegExp(WORDS_PROPERTY, "i");

/** The property as it is written, or empty. */
function usedWordsText(properties: Properties): string {
  const value = properties[spellingOf(properties, WORDS_PROPERTY)];
  return typeof value === "string" ? value : "";
}

/** The property begins with the words' language, unless they are of several. */
export function usedWordsOf(
  properties: Properties,
): { text: string; language: LanguageTag } | undefined {
  const text = usedWordsText(properties);
  const language = text === "" ? null : tagOf(text.split("|", 1)[0] ?? "");
  return language ? { text, language } : undefined;
}

export const readUsedWords = (text: string): Translation[] =>
  text
    .split("|")
    .map(readTranslation)
    .filter((one) => one !== null);

export function usedWordsIn(note: string): Translation[] {
  if (!MARK.test(note.slice(0, findFrontmatter(note)?.yamlEnd ?? 0))) return [];
  const properties = unlessProblem(() => readFrontmatter("", note).properties, {});
  return readUsedWords(usedWordsText(properties));
}

export function withUsedWords(
  path: string,
  note: string,
  added: readonly Translation[],
  tag: LanguageTag,
): string {
  if (added.length === 0) return note;
  const [earlier, form] = [usedWordsIn(note), writtenForm(tag)];
  const isOne =
    earlier.length === 0 || usedWordsOf(readFrontmatter(path, note).properties)?.language === form;
  const all = new Set([...(isOne ? [form] : []), ...[...earlier, ...added].map(spelt)]);
  return setProperties(path, note, { [WORDS_PROPERTY]: [...all].join(" | ") });
}

function formsIn(note: string, word: Wording): string[] {
  const used = usedWordsIn(note).filter(([source]) => wordKey(source) === wordKey(word.en));
  return [...Object.values(word), ...used.map(([, translated]) => translated)];
}

/** Tells the note's sentences that are our remark on an empty field, and state nothing of the subject. */
export function silenceIn(note: string): (sentence: string) => boolean {
  const remarks = formsIn(note, BODY_WORDS.silent);
  return (sentence) => remarks.some((remark) => sentence.endsWith(`*${remark}*`));
}

/** Tells those, and the word for an empty list, alone or after its label. */
export function emptinessIn(note: string): (sentence: string) => boolean {
  const [isSilent, nones] = [silenceIn(note), formsIn(note, BODY_WORDS.none)];
  return (sentence) =>
    isSilent(sentence) || nones.includes(sentence.replace(/^\*\*[^*]+\*\*[:：] ?/, ""));
}

/** The paragraphs by which this note may say that its sources are silent on a section. */
export function silenceMarksIn(note: string): string[] {
  const { silent } = BODY_WORDS;
  const translated = usedWordsIn(note).filter(([word]) => wordKey(word) === wordKey(silent.en));
  return [...Object.values(silent), ...translated.map(([, words]) => words)].map(
    (words) => `*${words}*`,
  );
}
