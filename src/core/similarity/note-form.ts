import { isQuestion } from "../notes/punctuation";
import type { NoteProse } from "./note-prose";
import { termsIn } from "./terms";

/** How plainly a note says that its name is its subject. A higher one says more. */
export const Voice = {
  /** It has only prompts, like a form that nobody has filled in. */
  blank: 0,
  /** The name may be its role in a folder, as with `Kickoff` or `Reset`. */
  silent: 1,
  /** It opens with its name, or is as brief as a glossary's entry. */
  introduces: 2,
  /** It says what its name is. */
  defines: 3,
} as const;

/** A note, parted into what a template could have given it and what its writer put in. */
export interface NoteForm {
  /** Its lines without headings, labels, questions and tasks. */
  readonly answers: readonly string[];
  /** The terms of its proper names, numbers and short values, which tell one record from the next. */
  readonly particulars: readonly string[];
  /** The terms of its first sentence. None if that is a question. */
  readonly opening: readonly string[];
  /** The terms of its first sentence, or of its first line if it has no full stop. */
  readonly definition: readonly string[];
  readonly voice: number;
}

/** Up to three words before a colon, or any that end in one. */
const LABELLED =
  /^([->\s]*[^\s:：]{1,20}(?: [^\s:：]{1,20}){0,2}|.*(?=[:：]$))(?:::|:(?=\s|$)|：)(.*)/;
const LABEL_TERMS = 5;
const VALUE_TERMS = 5;
const GLOSS_SENTENCES = 2;
const MAX_SENTENCE_LENGTH = 500;
/** Such as "In physics," before the name. */
const LEAD_IN_TERMS = 2;
const NAME_OR_NUMBER = /[\p{Ll}\d,] (?:\p{Lu}[\p{L}\d]+ ?)+|\d+/gu;
const NUMBER = /\d+/g;
/** German gives every noun a capital. */
const GERMAN = /\b(?:der|das|und|ist|eine?)\b/;
/** A point ends a sentence only before a space. */
const SENTENCE = /.{1,500}?(?:\.(?=\s|$)|(?!\.)\p{Sentence_Terminal})/guy;
const REFERENCE = /\]\(|\[\[|:\/\//;
const DEFINITION_HEADING = /^[#\s]+(?:definition|定[义義]|определение)\s*$/i;
const COPULA =
  /\b(?:(?:is|are|was|were) (?:an?|the)|refers? to|means|(?:ist|sind) (?:eine?|der|die|das))\b|是(?:指|一[种个类门项]|.*的\D{1,6}[。，])|指的是|とは|это/;
/** As a dictionary defines: "the movement of…", "a layer that…". */
const NOUN_PHRASE =
  /^(?:(?:an?|the) )?(?:(?!(?:the|is|are) )[a-z-]+ ){1,3}(?:of|that|which|who|(?:by|in) which) |的(?:过程|现象|方法)。/i;

export function formOf(prose: NoteProse, names: readonly string[]): NoteForm {
  const answers: string[] = [];
  const values = [...prose.values];
  for (const line of prose.lines) {
    const [, label, value = ""] = LABELLED.exec(line) ?? [];
    if (isQuestion(line) || prose.tasks.has(line)) continue;
    if (label === undefined || termsIn(label).length > LABEL_TERMS) answers.push(line);
    else {
      values.push(value);
      if (termsIn(value).length > 0) answers.push(value);
    }
  }
  const text = answers.join("\n");
  const particulars = [
    ...values.map(termsIn).filter(({ length }) => length <= VALUE_TERMS),
    ...(text.match(GERMAN.test(text) ? NUMBER : NAME_OR_NUMBER) ?? []).map((found) =>
      termsIn(found.replace(/^. /, "")),
    ),
  ].flat();
  const sentences = prose.lines.slice(0, 3).join(" ").match(SENTENCE) ?? [];
  const [first = ""] = sentences;
  const isBlank = answers.length === 0 && !prose.hasCode && !REFERENCE.test(prose.body);
  const definition = first || (prose.lines[0]?.slice(0, MAX_SENTENCE_LENGTH) ?? "");
  return {
    answers,
    particulars,
    opening: isQuestion(first) ? [] : termsIn(first),
    definition: termsIn(definition),
    voice: isBlank ? Voice.blank : voiceOf(prose, definition, sentences.length, names),
  };
}

function voiceOf(
  { lines, headings, hasDefinition }: NoteProse,
  opening: string,
  sentences: number,
  names: readonly string[],
): number {
  const openingTerms = termsIn(opening);
  const isNamed = names.some((name) => leadsWith(openingTerms, termsIn(name)));
  const isGloss = lines.length === 1 && sentences <= GLOSS_SENTENCES;
  if (hasDefinition || DEFINITION_HEADING.test(headings[0] ?? "")) return Voice.defines;
  if (isNamed ? COPULA.test(opening) : isGloss && NOUN_PHRASE.test(opening)) return Voice.defines;
  return isNamed || isGloss ? Voice.introduces : Voice.silent;
}

const leadsWith = (terms: readonly string[], name: readonly string[]): boolean =>
  name.length > 0 &&
  name.every((term) => terms.slice(0, name.length + LEAD_IN_TERMS).includes(term));
