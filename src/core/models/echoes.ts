import { isRecord, type JsonSchema } from "../ports/json";

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * A fault for each field of `reply` that holds only its own description, as a weak model's may.
 * Words that are in `material` are no echo, since the user's own text may be copied.
 */
export function echoesIn(
  schema: JsonSchema,
  reply: unknown,
  material: readonly string[],
): string[] {
  const isGiven = (letters: string): boolean => lettersOf(material.join()).includes(letters);
  const visit = (field: JsonSchema, values: unknown[], path: string[]): string[] => {
    const flat = values.flat();
    const asked = lettersOf(field.description ?? "");
    const isEcho = (value: unknown): boolean =>
      typeof value === "string" && lettersOf(value) === asked;
    if (asked && !field.enum && flat.some(isEcho) && !isGiven(asked))
      return [`${path.join(".")}: repeats the field's description; write what it asks for`];
    const records = flat.filter(isRecord);
    return Object.entries((field.items ?? field).properties ?? {}).flatMap(([key, member]) =>
      visit(
        member,
        records.map((record) => record[key]),
        [...path, key],
      ),
    );
  };
  return visit(schema, [reply], []);
}
