import * as z from "zod";
import type { Razor } from "../../core/engine/razor";
import type { Source } from "../../core/engine/sources";
import { languageOfNote, languageOfText } from "../../core/notes/note-language";
import { spellingClue, type SpellingClue } from "../../core/notes/spelling-clues";
import {
  knownTagOf,
  languageName,
  writtenForm,
  type LanguageTag,
} from "../../core/ports/language-tag";
import { onProblem } from "../../core/ports/problem";
import type { LanguageChoice } from "../../core/queue/language-choice";
import { knowsLanguages } from "./excerpting/small-model";

export const settled = (tag: LanguageTag): LanguageChoice => ({ tag, isOpen: false });

/** A task that an earlier version queued has no language of its own. */
export function languageIn(
  razor: Razor,
  taskType: string,
  { language = settled(razor.noteLanguage) }: Readonly<{ language?: LanguageChoice }>,
): LanguageChoice {
  return language.isOpen && !knowsLanguages(razor, taskType) ? settled(language.tag) : language;
}

/**
 * The language of new notes, before their phrases are looked at. `chosen` takes the place of the
 * setting. Under `input` it is that of the first attached note, or else the interface's.
 */
export async function languageOfJob(
  razor: Razor,
  chosen: string | undefined,
  [source]: readonly Source[],
): Promise<LanguageChoice> {
  const setting = chosen ?? razor.settings.current.noteLanguage;
  const usual = razor.options.language;
  if (setting !== "input") return settled(setting === "auto" ? usual : setting);
  // A source that is gone is for the task to report.
  const text = source ? await razor.catalog.textAt(source.path).catch(onProblem("")) : "";
  const whole = languageOfNote(text, usual);
  const tag = source?.excerpt ? languageOfText(source.excerpt, whole) : whole;
  return { tag, isOpen: true };
}

/** For what is added to a note, or made from it: its own language, unless a tag or `auto` is chosen. */
export async function languageBeside(
  razor: Razor,
  text: string,
  chosen?: string,
): Promise<LanguageChoice> {
  return chosen === undefined || chosen === "input"
    ? settled(languageOfNote(text, razor.noteLanguage))
    : languageOfJob(razor, chosen, []);
}

/** As SARSA, mRNA and GPT-4 are. */
const isAcronym = (phrase: string): boolean =>
  /^\S{1,12}$/.test(phrase) && /\p{L}\p{Lu}/u.test(phrase) && !/-\p{Lu}?\p{Ll}{3}/u.test(phrase);

/** So many words in Latin letters are the phrase itself, and any others a gloss. */
const LATIN_WORDS = 3;

/** Null for a phrase of no language. A few Latin letters beside others, as in "Transformer模型", are a name. */
function clueIn(phrase: string, expected: LanguageTag): SpellingClue | null {
  const latin = phrase.match(/\p{sc=Latin}+/gu) ?? [];
  const others = phrase.replace(/\p{sc=Latin}+/gu, " ");
  const foreign = latin.length < LATIN_WORDS && spellingClue(others, expected);
  if (foreign) return foreign;
  const clue = isAcronym(phrase.trim()) ? null : spellingClue(latin.join(" "), expected);
  // Any language may borrow a name in Latin letters, so they alone do not rule the expected one out.
  return clue?.allows("en") ? { ...clue, likeliest: expected } : clue;
}

/** Settles an open choice as far as the phrase's letters can. */
export function languageOfPhrase(phrase: string, choice: LanguageChoice): LanguageChoice {
  const clue = choice.isOpen ? clueIn(phrase, choice.tag) : null;
  return clue ? { tag: clue.likeliest, isOpen: clue.isShared } : settled(choice.tag);
}

/** The field of a reply that settles the rest. */
export const toldLanguage = z.string().catch("").meta({
  maxLength: 12,
  description:
    'The BCP 47 tag of the language that the user typed in, such as "de" for "Wärmekraftmaschine" or "en" for "heat engine". Empty if they typed only an acronym, a proper name, or a name of a method or product that other languages use untranslated, such as "PCR", "Niels Bohr" or "Dropout".',
});

/** For a prompt's `{{language}}`, and the language of its examples. */
export const languageToAsk = ({
  tag,
  isOpen,
}: LanguageChoice): { language: string; examplesIn: string } => ({
  language: isOpen
    ? `the language that you give as "language" or, if you leave that empty, in ${languageName(tag)}`
    : languageName(tag),
  examplesIn: languageName(tag),
});

/** What the model told counts only if it is a language, and one that is written in the phrase's letters. */
export function languageAsTold(phrase: string, choice: LanguageChoice, told = ""): LanguageTag {
  const tag = choice.isOpen ? knownTagOf(told) : null;
  const isBelieved = tag && clueIn(phrase, choice.tag)?.allows(tag);
  // One English word is a term that any language may borrow.
  if (tag && writtenForm(tag) === "en" && !/\s/.test(phrase.trim())) return choice.tag;
  // A word shows no region.
  return isBelieved && writtenForm(tag) !== writtenForm(choice.tag) ? writtenForm(tag) : choice.tag;
}
