import type { JsonSchema } from "../../ports/json";
import type { Language } from "../../ports/language";
import { nameKey } from "../names";
import type { NodeType } from "../node-types";

/** One of our words, in English or as its type note has it, and the same in another language. */
export type Translation = readonly [word: string, translated: string];

export type Wording = Readonly<Record<Language, string>>;

/** JSON Schema, with the keywords that node_schemas.json adds. */
export interface NodeSchema extends JsonSchema {
  readonly properties?: Readonly<Record<string, LabelledSchema>>;
  readonly items?: NodeSchema;
  readonly enumLabels?: Readonly<Record<string, Wording>>;
  /** The description for a user to read and edit. The model is given the English. */
  readonly descriptionIn?: Partial<Wording>;
  /** The list names child notes of this type, by the first member of each record. */
  readonly childType?: NodeType;
  /** The list is a sequence of steps. */
  readonly numbered?: boolean;
  /** Blank text is a valid answer. */
  readonly mayBeBlank?: boolean;
  /** Further headings that are read as this field and never written. */
  readonly formerHeadings?: readonly string[];
}

export interface LabelledSchema extends NodeSchema {
  /** A field's heading, or the name of a record's member. */
  readonly label: Wording;
}

/** A note that defines a type, as it is saved. */
export type TypeNote = Readonly<{ path: string; text: string }>;

/** What a type of note is, and which sections it has. */
export interface TypeDefinition {
  /** What its notes have as their `nodeType`. */
  readonly id: NodeType;
  readonly name: Wording;
  readonly meaning: Wording;
  /** A concept of this type, or empty. */
  readonly example: string;
  readonly body: NodeSchema;
  /** Null for a built-in type that the user has not copied. */
  readonly note: TypeNote | null;
  /** What the vault's headings notes hold, in any language. */
  readonly translations?: readonly Translation[];
  /** Where its new notes go, if its note says. */
  readonly folder: string | null;
}

export type Field = Readonly<{ key: string; heading: Wording; schema: LabelledSchema }>;

/** A record's members in order, as key and schema. */
export const membersOf = (schema: NodeSchema): [string, LabelledSchema][] =>
  Object.entries(schema.properties ?? {});

/** In the order of the note's sections. */
export const fieldsOf = ({ body }: TypeDefinition): readonly Field[] =>
  membersOf(body).map(([key, schema]) => ({ key, heading: schema.label, schema }));

export const notesDefining = (...types: readonly TypeDefinition[]): TypeNote[] =>
  types.flatMap(({ note }) => note ?? []);

/** In any language and letter case. */
export const isCalled = (type: TypeDefinition, name: string): boolean =>
  Object.values(type.name).some((own) => nameKey(own) === nameKey(name));
