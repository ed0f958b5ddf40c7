// The text of the type notes that we write: a shipped type, a copy of a built-in one, or a blank one.
import { setProperties } from "../../core/notes/frontmatter";
import { nameKey } from "../../core/notes/names";
import { isBuiltIn, type BuiltInType, type NodeType } from "../../core/notes/node-types";
import { builtInType } from "../../core/notes/types/built-in";
import { fieldsOf, type Field } from "../../core/notes/types/definition";
import { TYPE_PROPERTY } from "../../core/notes/types/mark";
import { formOf } from "../../core/notes/types/section-schema";
import { fieldMark } from "../../core/notes/types/type-note";
import { LANGUAGES, translated, type Language } from "../../core/ports/language";
import { en } from "./shipped/en";
import { zh } from "./shipped/zh";

const texts = translated({ en, zh });

export const SHIPPED_TYPES = ["Person", "Work", "Method"] as const;
export type ShippedType = (typeof SHIPPED_TYPES)[number];

/** By its name in any language. */
export const shippedAs = (name: string): ShippedType | undefined =>
  SHIPPED_TYPES.find((id) =>
    LANGUAGES.some((language) => nameKey(texts(language).shipped[id].name) === nameKey(name)),
  );

/** What a type that has no note yet is called. */
export function nameFor(id: NodeType, language: Language): string {
  const own = SHIPPED_TYPES.find((one) => one === id);
  return own
    ? texts(language).shipped[own].name
    : isBuiltIn(id)
      ? builtInType(id).name[language]
      : id;
}

const MARKERS = { none: "", bullets: "- ", numbers: "1. " };

function sectionFor({ key, heading, schema }: Field, language: Language): string {
  const { list, childType } = formOf(schema);
  const lead = MARKERS[list] + (childType ? `[[${nameFor(childType, language)}]] ` : "");
  return `## ${heading[language]}\n${fieldMark(key)}\n\n${lead}${schema.descriptionIn?.[language] ?? schema.description ?? ""}\n`;
}

function copyOf(id: BuiltInType, language: Language): string {
  const type = builtInType(id);
  const sections = fieldsOf(type).map((field) => sectionFor(field, language));
  return [`${type.meaning[language]}\n`, ...sections].join("\n");
}

export function typeNoteText(id: NodeType, language: Language): string {
  const { help, blank, shipped } = texts(language);
  const own = SHIPPED_TYPES.find((one) => one === id);
  const { name, body } = own
    ? shipped[own]
    : { name: id, body: isBuiltIn(id) ? copyOf(id, language) : blank };
  return setProperties("", `${help}\n\n${body}`, {
    [TYPE_PROPERTY]: id,
    ...(name !== id && { name }),
  });
}
