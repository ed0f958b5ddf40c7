import type { JsonSchema } from "../ports/json";
import { backstopOf, MOST_REPETITIONS } from "./length-bounds";

const BOUNDS = ["minItems", "maxItems", "minLength", "maxLength"] as const;

type Bounds = Pick<JsonSchema, (typeof BOUNDS)[number] | "closed">;

/** Only known keywords pass, because vendors refuse the rest. */
export function plainSchema(
  schema: JsonSchema,
  boundsOf: (field: JsonSchema) => Bounds = (field) => field,
): JsonSchema {
  const { type, description, properties, required, items } = schema;
  const bounds = boundsOf(schema);
  return {
    type,
    description,
    enum: schema.enum,
    items: items && plainSchema(items, boundsOf),
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, field]) => [name, plainSchema(field, boundsOf)]),
      ),
      required,
      additionalProperties: false,
    }),
    ...(bounds.closed && { closed: bounds.closed }),
    ...Object.fromEntries(BOUNDS.flatMap((key) => (key in bounds ? [[key, bounds[key]]] : []))),
  };
}

/**
 * A decoder stops at `maxLength` wherever it is, even in a formula, so it gets the backstop instead.
 * Short of `minLength` it would go on past a finished sentence, so that only rules out a blank.
 */
function decoderBounds(field: JsonSchema): Bounds {
  const bounds = { ...field, minLength: field.minLength && 1, maxLength: backstopOf(field) };
  const held = BOUNDS.filter((key) => (bounds[key] ?? Infinity) <= MOST_REPETITIONS);
  return Object.fromEntries(held.map((key) => [key, bounds[key]]));
}

/** The schema as a server or a decoder gets it. */
export const wireSchema = (schema: JsonSchema, withBounds: boolean): JsonSchema =>
  plainSchema(schema, withBounds ? decoderBounds : () => ({}));

/** OpenAI's strict mode takes a schema only when no field is optional. */
export const requiresEveryField = ({ properties = {}, required, items }: JsonSchema): boolean =>
  (items === undefined || requiresEveryField(items)) &&
  Object.entries(properties).every(
    ([name, field]) => required?.includes(name) && requiresEveryField(field),
  );
