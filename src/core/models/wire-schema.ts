import type { JsonSchema } from "../ports/json";

/** llama.cpp, which Ollama and LM Studio also run, refuses a grammar that repeats this often. */
const GRAMMAR_REPETITIONS = 2000;

const BOUNDS = ["minItems", "maxItems", "minLength", "maxLength"] as const;

/** The schema as a server gets it. Only known keywords pass, because vendors refuse the rest. */
export function wireSchema(schema: JsonSchema, withBounds: boolean): JsonSchema {
  const { type, description, properties, required, items } = schema;
  const bounds = BOUNDS.filter(
    (bound) => withBounds && (schema[bound] ?? Infinity) < GRAMMAR_REPETITIONS,
  );
  return {
    type,
    description,
    enum: schema.enum,
    items: items && wireSchema(items, withBounds),
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, field]) => [name, wireSchema(field, withBounds)]),
      ),
      required,
      additionalProperties: false,
    }),
    ...Object.fromEntries(bounds.map((bound) => [bound, schema[bound]])),
  };
}

/** OpenAI's strict mode takes a schema only when no field is optional. */
export const requiresEveryField = ({ properties = {}, required, items }: JsonSchema): boolean =>
  (items === undefined || requiresEveryField(items)) &&
  Object.entries(properties).every(
    ([name, field]) => required?.includes(name) && requiresEveryField(field),
  );
