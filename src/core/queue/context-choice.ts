import * as z from "zod";

/** Left out of a payload, the settings alone decide. */
export const contextChoiceSchema = z
  .object({
    isOff: z.boolean().optional(),
    /** The notes that the user unticked. */
    without: z.array(z.string()).readonly().optional(),
  })
  .optional();

/** What the user has said, for one job, of the notes that it looks up by itself. */
export type ContextChoice = z.output<typeof contextChoiceSchema>;

const payloadSchema = z.object({ context: contextChoiceSchema }).catch({});

export const choiceIn = (payload: unknown): ContextChoice => payloadSchema.parse(payload).context;

/** What a task would find in the vault for its model. */
export interface Lookup {
  /** The notes that are sent by name. */
  readonly named: readonly string[];
  readonly passages: readonly Readonly<{ path: string; text: string }>[];
  /** Set when the passages are chosen later, and may be others: how many at most. */
  readonly atMost?: number;
}
