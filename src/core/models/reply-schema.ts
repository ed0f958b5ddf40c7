import type * as z from "zod";
import type { Checked, JsonSchema } from "../ports/json";

/** An object as strict servers want it: every property required, and no others. */
export const objectOf = (
  properties: Record<string, JsonSchema>,
  description?: string,
): JsonSchema => ({
  type: "object",
  ...(description && { description }),
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** A reply's check, with errors that a model can act on. */
export const checkWith =
  <Reply>(schema: z.ZodType<Reply>) =>
  (value: unknown): Checked<Reply> => {
    const result = schema.safeParse(value, {
      error: (issue) => (issue.input === undefined ? "is missing" : undefined),
    });
    if (result.success) return { ok: true, value: result.data };
    const { issues } = result.error;
    return {
      ok: false,
      errors: issues.map(({ path, message }) => `${path.join(".") || "reply"}: ${message}`),
    };
  };
