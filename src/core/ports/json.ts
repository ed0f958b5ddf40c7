/** The part of JSON Schema that describes a model's reply. */
export interface JsonSchema {
  readonly type: "object" | "array" | "string" | "number" | "integer" | "boolean";
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: false;
  readonly items?: JsonSchema;
  readonly enum?: readonly string[];
  /** The choices are words from the material, so the prompt's instructions do not list them. */
  readonly isQuoted?: true;
  /**
   * The text must show that it is whole, by its closing mark. With "unless-label", one of a few words
   * need not, and nor need a list of nothing else.
   */
  readonly closed?: "always" | "unless-label";
  /** The model is told of the upper bounds, and a reply may pass them. See `core/models/length-bounds`. */
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
}

/** A validated value, or what is wrong with it: one line a fault, naming the field, quoting no content. */
export type Checked<T> =
  Readonly<{ ok: true; value: T }> | Readonly<{ ok: false; errors: readonly string[] }>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A JSON value with each of its strings changed. Keys stay. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]);
  return Object.fromEntries(entries) as T;
}
