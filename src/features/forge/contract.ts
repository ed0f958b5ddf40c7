import * as z from "zod";
import { LIMITS } from "../../core/ports/limits";

export const START = "START";
export const END = "END";

export const TOOLS = [
  "read_note",
  "search_vault",
  "find_evidence",
  "ask_user",
  "propose_note",
  "propose_edit",
] as const;
export type Tool = (typeof TOOLS)[number];

export const FIELD_TYPES = ["string", "boolean", "number", "string[]"] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export const OUTCOMES = ["success", "failure", "escalate", "clarify"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** How much of a reply is kept, so that a step's cost to later steps has a bound. */
export const REPLY_LIMITS = {
  textCharacters: 1_500,
  listItems: 5,
  itemCharacters: 300,
  notes: 3,
} as const;

const MOST_STEPS = 20;

const name = z.string().regex(/^[\p{L}\p{N}_-]{1,40}$/u, "use up to 40 letters, digits, _ and -");
const text = z.string().max(LIMITS.typedCharacters);
const amount = z.int().positive().optional();

const conditionSchema = z.object({
  /** `step.output`. */
  field: z.string().max(100),
  op: z.enum(["eq", "ne", "gt", "gte", "lt", "lte", "contains", "empty", "not_empty"]),
  value: z.union([text, z.number(), z.boolean()]).optional(),
});

/** Data, never code. */
export type Condition = z.infer<typeof conditionSchema>;

const stepSchema = z.object({
  id: name,
  role: text,
  /** `default`, `cheap` for the budget's cheaper provider, or a provider's id. */
  model: z.string().default("default"),
  system_prompt: text,
  tools: z.array(z.enum(TOOLS)).default([]),
  outputs: z.record(name, z.enum(FIELD_TYPES)),
  /** The earlier outputs that it is shown. Left out, it is shown all. */
  inputs: z.array(z.string()).optional(),
  /** The earlier output to search for. Left out, it is the note's name. */
  query: z.string().optional(),
  /** Makes the notes that it proposes Stubs of this type. */
  note_type: z.string().optional(),
});

export type Step = z.infer<typeof stepSchema>;

const edgeSchema = z.object({
  source: z.string(),
  target: z.string(),
  condition: conditionSchema.optional(),
  /** How often it may be taken. */
  max_retries: z.int().nonnegative().optional(),
});

export type Edge = z.infer<typeof edgeSchema>;

/** What can be left out is for the audit to judge, which can say why it matters. */
export const draftSchema = z.object({
  name: z.string().trim().min(1).max(200),
  description: text.optional(),
  nodes: z.array(stepSchema).min(1).max(MOST_STEPS),
  edges: z.array(edgeSchema).max(5 * MOST_STEPS),
  budgets: z
    .object({
      tokens: amount,
      tool_calls: z.int().nonnegative().optional(),
      timeout_s: z.number().positive().optional(),
      max_turns: amount,
      /** For one turn of the step, prompt and reply together. */
      nodes: z.record(z.string(), z.object({ tokens: amount })).default({}),
    })
    .prefault({}),
  capabilities: z.record(z.string(), z.array(z.enum(TOOLS))).default({}),
  stop_conditions: z
    .array(
      z.object({
        outcome: z.enum(OUTCOMES),
        condition: z.union([
          conditionSchema,
          z.enum(["end", "retries_exhausted", "budget_exhausted"]),
        ]),
      }),
    )
    .max(5 * MOST_STEPS)
    .default([]),
  risk_hypotheses: z.array(text).default([]),
  assumptions: z.array(text).default([]),
});

export type WorkflowDraft = z.output<typeof draftSchema>;

/** A step may be called anything, `constructor` included. */
export const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export const stepOf = ({ nodes }: WorkflowDraft, id: string): Step | undefined =>
  nodes.find((step) => step.id === id);

export const ownerOf = (field: string): string => field.split(".")[0] ?? "";

export function typeOf(draft: WorkflowDraft, field: string): FieldType | undefined {
  const owner = ownerOf(field);
  return own(stepOf(draft, owner)?.outputs ?? {}, field.slice(owner.length + 1));
}

export const tokensOf = ({ budgets }: WorkflowDraft, { id }: Step): number | undefined =>
  own(budgets.nodes, id)?.tokens;

export const isGranted = ({ capabilities }: WorkflowDraft, { id }: Step, tool: Tool): boolean =>
  own(capabilities, id)?.includes(tool) ?? false;

export const writes = ({ tools }: Step): boolean =>
  tools.includes("propose_note") || tools.includes("propose_edit");

export const seeksEvidence = ({ tools }: Step): boolean => tools.includes("find_evidence");

/** The stops that are tested once a step has answered. */
export const stopsAfter = (
  { stop_conditions }: WorkflowDraft,
  id: string,
): { outcome: Outcome; condition: Condition }[] =>
  stop_conditions.flatMap(({ outcome, condition }) =>
    typeof condition !== "string" && ownerOf(condition.field) === id ? { outcome, condition } : [],
  );
