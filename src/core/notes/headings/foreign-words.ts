import {
  scriptOfTag,
  shippedLanguage,
  writtenForm,
  type LanguageTag,
} from "../../ports/language-tag";
import { languageOfNote, languageOfText } from "../note-language";
import {
  fieldsOf,
  membersOf,
  type NodeSchema,
  type TypeDefinition,
  type Wording,
} from "../types/definition";
import { BODY_WORDS, wordKey } from "./words";

/** One of our words, and where it stands, for whoever translates it. */
export type ForeignWord = Readonly<{ word: string; use: string }>;

const USES: Readonly<Record<keyof typeof BODY_WORDS, string>> = {
  none: "stands in place of an empty list",
  silent: "stands in an empty section",
  excerpted: "title of a notice",
  leftOut: "a notice",
  conflict: "title of a warning",
};

/** The labels of a group's members, and of a record's choices. A record's members have none on show. */
const labelsIn = (schema: NodeSchema): Wording[] => [
  ...membersOf(schema).map(([, { label }]) => label),
  ...membersOf(schema.items ?? schema).flatMap(([, one]) => Object.values(one.enumLabels ?? {})),
];

/** The words of a type's notes that we do not have in this language, each once. */
export function foreignWordsOf(type: TypeDefinition, tag: LanguageTag): ForeignWord[] {
  const typesOwn = type.note ? languageOfNote(type.note.text, tag) : tag;
  const isForeign = ({ en, zh }: Wording): boolean => {
    // Only what the user wrote is the same in both.
    if (en !== zh) return !shippedLanguage(tag);
    const own = languageOfText(en, typesOwn);
    // Words in Latin letters may be borrowed by the type's language.
    const fitting = scriptOfTag(own) === "Latn" ? [own, typesOwn] : [own];
    return !fitting.map(writtenForm).includes(writtenForm(tag));
  };
  const all = [
    ...fieldsOf(type).flatMap(({ key, heading, schema }) => [
      [heading, `heading of the field ${key}`] as const,
      ...labelsIn(schema).map((label) => [label, `label within the field ${key}`] as const),
    ]),
    ...Object.entries(BODY_WORDS).map(
      ([name, word]) => [word, USES[name as keyof typeof USES]] as const,
    ),
  ];
  const foreign = all.filter(([wording]) => isForeign(wording));
  return [...new Map(foreign.map(([{ en }, use]) => [wordKey(en), { word: en, use }])).values()];
}
