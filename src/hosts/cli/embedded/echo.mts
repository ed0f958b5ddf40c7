import type { JsonSchema } from "../../../core/ports/json";

/**
 * A small model tends to fill a field by copying its description from the prompt, and cannot once
 * it has begun with another word. If `reply` has just opened a field's text, this gives the word
 * that the description begins with, as it is written and in lower case.
 */
export function echoedOpenings(schema: JsonSchema, reply: string): string[] {
  const key = /"(\w+)": \[?"$/.exec(reply)?.[1];
  const field = key === undefined ? undefined : findField(schema, key);
  const word = field?.enum ? undefined : field?.description?.split(" ", 1)[0];
  return word ? [word, word.toLowerCase()] : [];
}

function findField(schema: JsonSchema, key: string): JsonSchema | undefined {
  const members = (schema.items ?? schema).properties ?? {};
  return (
    members[key] ??
    Object.values(members)
      .map((member) => findField(member, key))
      .find(Boolean)
  );
}
