import type { DefinedError } from "ajv";
import source from "../../../docs/schemas/node_schemas.json";
import { isRecord, type Checked, type JsonSchema } from "../ports/json";
import type { Language } from "../ports/language";
import type { NodeType } from "./node-types";
import * as validators from "./node-validators.generated.js";

export type Wording = Readonly<Record<Language, string>>;

/** JSON Schema, with the keywords that node_schemas.json adds. */
export interface NodeSchema extends JsonSchema {
  readonly properties?: Readonly<Record<string, LabelledSchema>>;
  readonly items?: NodeSchema;
  readonly enumLabels?: Readonly<Record<string, Wording>>;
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

export type TypeInfo = Readonly<{ name: Wording; meaning: Wording; example: string }>;

export type Field = Readonly<{ key: string; heading: Wording; schema: LabelledSchema }>;

type TextRecord = Readonly<Record<string, string>>;
type FieldGroup = Readonly<Record<string, string | readonly string[]>>;
type FieldValue = string | readonly string[] | readonly TextRecord[] | FieldGroup;
export type NodeBody = Readonly<Record<string, FieldValue>>;

export type Metadata = Readonly<{
  definition: string;
  aliases: readonly string[];
  tags: readonly string[];
}>;

const { types, metadata } = source as unknown as {
  types: Record<NodeType, TypeInfo & { body: NodeSchema }>;
  metadata: NodeSchema;
};

export const typeInfo = (type: NodeType): TypeInfo => types[type];

/** A record's members in order, as key and schema. */
export const membersOf = (schema: NodeSchema): [string, LabelledSchema][] =>
  Object.entries(schema.properties ?? {});

/** In the order of the note's sections. */
export const fieldsOf = (type: NodeType): readonly Field[] =>
  membersOf(types[type].body).map(([key, schema]) => ({ key, heading: schema.label, schema }));

export const metadataSchema = (): JsonSchema => toJsonSchema(metadata);

/** The value comes back trimmed, in schema order and without unknown keys. */
export const checkBody = (type: NodeType, value: unknown): Checked<NodeBody> =>
  check(validators[type], types[type].body, value);

/** The schema and check of a reply that holds only some of a type's fields. With `mayBeEmpty`, any of them may be. */
export function partOfBody(
  type: NodeType,
  keys: readonly string[],
  mayBeEmpty = false,
): { schema: JsonSchema; check: (value: unknown) => Checked<NodeBody> } {
  const { body } = types[type];
  const part = {
    ...body,
    properties: Object.fromEntries(membersOf(body).filter(([key]) => keys.includes(key))),
  };
  const isOutside = (fault: string): boolean =>
    membersOf(body).some(([key]) => !keys.includes(key) && /^\w+/.exec(fault)?.[0] === key);
  // An item of a list is never blank: it is left out instead.
  const isAllowed = (fault: string): boolean => mayBeEmpty && /^[\w.]+: is blank$/.test(fault);
  return {
    schema: mayBeEmpty ? withoutMinimums(toJsonSchema(part)) : toJsonSchema(part),
    check: (value) => {
      const whole = checkBody(type, value);
      const errors = whole.ok
        ? []
        : whole.errors.filter((one) => !isOutside(one) && !isAllowed(one));
      return errors.length > 0
        ? { ok: false, errors }
        : { ok: true, value: tidy(part, value) as NodeBody };
    },
  };
}

function withoutMinimums(schema: JsonSchema): JsonSchema {
  const members = Object.entries(schema.properties ?? {});
  return {
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => !key.startsWith("min"))),
    type: schema.type,
    ...(schema.properties && {
      properties: Object.fromEntries(members.map(([key, one]) => [key, withoutMinimums(one)])),
    }),
  };
}

export const checkMetadata = (value: unknown): Checked<Metadata> =>
  check(validators.metadata, metadata, value);

const STANDARD_KEYWORDS = new Set([
  "description",
  "enum",
  "minItems",
  "maxItems",
  "minLength",
  "maxLength",
]);

function toJsonSchema(schema: NodeSchema): JsonSchema {
  const members = membersOf(schema);
  return {
    type: schema.type,
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => STANDARD_KEYWORDS.has(key))),
    ...(schema.items && { items: toJsonSchema(schema.items) }),
    ...(schema.properties && {
      properties: Object.fromEntries(members.map(([key, member]) => [key, toJsonSchema(member)])),
      required: members.map(([key]) => key),
      additionalProperties: false,
    }),
  };
}

function check<T>(validate: validators.Validator, schema: NodeSchema, value: unknown): Checked<T> {
  return validate(value)
    ? { ok: true, value: tidy(schema, value) as T }
    : { ok: false, errors: (validate.errors ?? []).map(describeFault) };
}

function tidy(schema: NodeSchema, value: unknown): unknown {
  const { items } = schema;
  if (items && Array.isArray(value)) return value.map((item) => tidy(items, item));
  if (!isRecord(value)) return String(value).trim();
  return Object.fromEntries(
    membersOf(schema).map(([key, member]) => [key, tidy(member, value[key])]),
  );
}

function describeFault(fault: DefinedError): string {
  const missing = fault.keyword === "required" ? `/${fault.params.missingProperty}` : "";
  const path = (fault.instancePath + missing).replace(/\/(\d+)/g, "[$1]").replaceAll("/", ".");
  return `${path.slice(1) || "reply"}: ${complaintOf(fault)}`;
}

function complaintOf(fault: DefinedError): string {
  switch (fault.keyword) {
    case "required":
      return "is missing";
    case "pattern":
      return "is blank";
    case "enum":
      return `must be one of ${fault.params.allowedValues.join(", ")}`;
    case "type":
      return `must be a JSON ${fault.params.type}`;
    default:
      return "is invalid";
  }
}
