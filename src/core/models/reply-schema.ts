import * as z from "zod";
import type { Checked, JsonSchema } from "../ports/json";
import { plainSchema } from "./wire-schema";

/** What a model is asked for, and the check of its reply, with errors that it can act on. */
export interface ReplyForm<Reply> {
  readonly schema: JsonSchema;
  readonly check: (value: unknown) => Checked<Reply>;
}

/**
 * Both halves from one definition. The model is told of the schema's output, so every field is asked
 * for, though a `default`, `catch`, `preprocess` or `pipe` may forgive what it sends. A bound that is
 * to guide the model, and not to fail a reply, goes in `meta`.
 */
export const replyOf = <Reply>(definition: z.ZodType<Reply>): ReplyForm<Reply> => ({
  schema: plainSchema(z.toJSONSchema(definition, { io: "output" }) as JsonSchema),
  check(value) {
    const result = definition.safeParse(value, {
      error: (issue) => (issue.input === undefined ? "is missing" : undefined),
    });
    if (result.success) return { ok: true, value: result.data };
    const { issues } = result.error;
    return {
      ok: false,
      errors: issues.map(({ path, message }) => `${path.join(".") || "reply"}: ${message}`),
    };
  },
});
