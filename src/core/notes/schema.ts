// What a model is asked for, and the check on what it gives, from a type's definition.
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import type { Checked, JsonSchema } from "../ports/json";
import { METADATA } from "./types/built-in";
import { membersOf, type NodeSchema, type TypeDefinition } from "./types/definition";

type TextRecord = Readonly<Record<string, string>>;
type FieldGroup = Readonly<Record<string, string | readonly string[]>>;
type FieldValue = string | readonly string[] | readonly TextRecord[] | FieldGroup;
export type NodeBody = Readonly<Record<string, FieldValue>>;

export type Metadata = Readonly<{
  definition: string;
  aliases: readonly string[];
  tags: readonly string[];
}>;

/** The check gives the value back trimmed, in schema order and without unknown keys. */
export type BodyForm<Value> = Readonly<{
  schema: JsonSchema;
  check: (value: unknown) => Checked<Value>;
}>;

export const metadataForm = (): BodyForm<Metadata> => formOf(METADATA, false);

/** For a reply that holds the fields with these keys, or all of them. With `mayBeEmpty`, any of them may be. */
export function bodyForm(
  { body }: TypeDefinition,
  keys = Object.keys(body.properties ?? {}) as readonly string[],
  mayBeEmpty = false,
): BodyForm<NodeBody> {
  const properties = Object.fromEntries(membersOf(body).filter(([key]) => keys.includes(key)));
  return formOf({ ...body, properties }, mayBeEmpty);
}

function formOf<Value>(schema: NodeSchema, mayBeEmpty: boolean): BodyForm<Value> {
  const rules = rulesOf(schema, mayBeEmpty);
  return {
    schema: toJsonSchema(schema, mayBeEmpty),
    check(value) {
      const { data, error } = rules.safeParse(value, { error: complaintOf });
      if (!error) return { ok: true, value: data as Value };
      const errors = error.issues.map(
        ({ path, message }) => `${toDotPath(path) || "reply"}: ${message}`,
      );
      return { ok: false, errors };
    },
  };
}

/** Size bounds are left out: a long answer is not a wrong one. An item of a list is never blank. */
function rulesOf(schema: NodeSchema, mayBeEmpty: boolean): z.ZodType {
  const { properties, items, enum: choices, mayBeBlank } = schema;
  if (properties) {
    const members = membersOf(schema).map(([key, one]) => [key, rulesOf(one, mayBeEmpty)] as const);
    return z.object(Object.fromEntries(members));
  }
  if (items) return z.array(rulesOf(items, false));
  if (choices) return z.enum(choices);
  return mayBeEmpty || mayBeBlank
    ? z.string().trim()
    : z
        .string()
        .trim()
        .regex(/[^\s\p{C}]/u);
}

function complaintOf(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  return issue.code === "invalid_type" ? `must be a JSON ${issue.expected}` : "is blank";
}

const KEYWORDS = ["description", "enum", "maxItems", "maxLength"];
const MINIMUMS = ["minItems", "minLength"];

/** A field with this much room is for sentences. */
const SENTENCE_CHARACTERS = 160;

/**
 * A section of the user's own has no bounds, and may ask for a mere year or a list of ingredients.
 * `key` is null for a list's item.
 */
function closingOf(schema: NodeSchema, key: string | null): JsonSchema["closed"] {
  const { type, enum: choices, maxLength } = schema;
  if (type !== "string" || choices) return undefined;
  if (maxLength === undefined) return key === null || key === "name" ? undefined : "unless-label";
  if (maxLength < SENTENCE_CHARACTERS) return undefined;
  return key === null ? "unless-label" : "always";
}

function toJsonSchema(
  schema: NodeSchema,
  mayBeEmpty: boolean,
  key: string | null = null,
): JsonSchema {
  const closed = closingOf(schema, key);
  const members = membersOf(schema);
  const kept = mayBeEmpty ? KEYWORDS : [...KEYWORDS, ...MINIMUMS];
  return {
    type: schema.type,
    ...Object.fromEntries(Object.entries(schema).filter(([word]) => kept.includes(word))),
    ...(closed && { closed }),
    ...(schema.items && { items: toJsonSchema(schema.items, false) }),
    ...(schema.properties && {
      properties: Object.fromEntries(
        members.map(([name, member]) => [name, toJsonSchema(member, mayBeEmpty, name)]),
      ),
      required: members.map(([name]) => name),
      additionalProperties: false,
    }),
  };
}
