import * as z from "zod";
import { objectOf } from "../../../core/models/reply-schema";
import { NODE_TYPES } from "../../../core/notes/node-types";
import type { JsonSchema } from "../../../core/ports/json";
import {
  END,
  FIELD_TYPES,
  ownerOf,
  START,
  TOOLS,
  type Edge,
  type Step,
  type Tool,
  type WorkflowDraft,
} from "../contract";
import { worstCase } from "../graph";

const MOST_STEPS = 6;
const LEAST_TIMEOUT_SECONDS = 300;

const text = (maxLength: number, description?: string): JsonSchema => ({
  type: "string",
  maxLength,
  description,
});
const list = (
  items: JsonSchema,
  minItems: number,
  maxItems: number,
  description?: string,
): JsonSchema => ({ type: "array", items, minItems, maxItems, description });

/**
 * What a designer writes: steps in order, each of which may send the run elsewhere on a "no". Code
 * derives the edges, grants and stops, which even large models get wrong by hand.
 */
export const blueprintForm = (tools: readonly Tool[]): JsonSchema =>
  objectOf({
    name: { ...text(50, "A command's name."), minLength: 1 },
    rationale: text(200, "The idea of this design or, in a revision, what changed."),
    steps: list(
      objectOf({
        id: { ...text(20, "One word."), minLength: 1 },
        role: text(80),
        prompt: text(400, "The instruction for this step."),
        tools: list({ type: "string", enum: [...tools] }, 0, 3),
        outputs: list(
          objectOf({
            name: { ...text(20, "One word."), minLength: 1 },
            type: { type: "string", enum: [...FIELD_TYPES] },
          }),
          1,
          3,
        ),
        query: text(
          41,
          "For a search, the earlier output to look up, as step.output. Otherwise empty.",
        ),
        note_type: {
          type: "string",
          enum: ["none", ...NODE_TYPES],
          description: "The type of the notes that it proposes.",
        },
        if_no: text(
          20,
          "For a step with a boolean output, where a false leads: a step's id, or END. Otherwise empty.",
        ),
        max_retries: { type: "integer", description: "How often that may lead back. Otherwise 0." },
        tokens: {
          type: "integer",
          description: "For one turn, prompt and reply together. 3000 suits a short note.",
        },
      }),
      1,
      MOST_STEPS,
    ),
    risks: list(text(160), 1, 3, "Ways in which it might fail, each of which an input could test."),
    assumptions: list(text(160), 0, 3),
  });

const slug = (given: string): string =>
  given
    .trim()
    .replace(/[^\p{L}\p{N}_-]+/gu, "_")
    .slice(0, 36);
const name = z.string().transform(slug).pipe(z.string().min(1, "is blank"));
const prose = z.string().transform((given) => given.trim().slice(0, 2_000));

export const blueprintSchema = z.object({
  name: z
    .string()
    .transform((given) => given.trim().slice(0, 100))
    .pipe(z.string().min(1, "is blank")),
  rationale: prose,
  steps: z
    .array(
      z.object({
        id: name,
        role: prose,
        prompt: prose,
        tools: z.array(z.enum(TOOLS)),
        outputs: z.array(z.object({ name, type: z.enum(FIELD_TYPES) })),
        query: prose,
        note_type: z.enum(["none", ...NODE_TYPES]),
        if_no: prose,
        max_retries: z.int(),
        tokens: z.int(),
      }),
    )
    .min(1)
    .max(2 * MOST_STEPS),
  risks: z.array(prose),
  assumptions: z.array(prose),
});

export type Blueprint = z.output<typeof blueprintSchema>;

type Planned = Blueprint["steps"][number];

function stepFor({ id, role, prompt, tools, outputs, query, note_type }: Planned): Step {
  const searches = tools.includes("search_vault") || tools.includes("find_evidence");
  return {
    ...{ id, role, model: "default", system_prompt: prompt, tools: [...new Set(tools)] },
    outputs: Object.fromEntries(outputs.map((output) => [output.name, output.type])),
    ...(searches && query !== "" && { query: query.split(".").map(slug).join(".") }),
    ...(tools.includes("propose_note") && note_type !== "none" && { note_type }),
  };
}

function edgesFrom({ id: source, outputs, if_no, max_retries }: Planned, next: string): Edge[] {
  const flag = outputs.find(({ type }) => type === "boolean");
  if (!flag || if_no === "") return [{ source, target: next }];
  const is = (value: boolean): Edge["condition"] => ({
    field: `${source}.${flag.name}`,
    op: "eq",
    value,
  });
  const target = /^end$/i.test(if_no) ? END : slug(if_no);
  return [
    { source, target: next, condition: is(true) },
    {
      source,
      target,
      condition: is(false),
      ...(target !== END && max_retries > 0 && { max_retries }),
    },
  ];
}

/** Numbers each repeat of a name. References go on meaning its first use. */
function nameGiver(...reserved: string[]): (wanted: string) => string {
  const taken = new Set(reserved);
  return (wanted) => {
    let given = wanted;
    for (let copy = 2; taken.has(given); copy++) given = `${wanted}_${copy}`;
    taken.add(given);
    return given;
  };
}

function withOwnNames(steps: readonly Planned[]): Planned[] {
  const stepId = nameGiver(START, END);
  return steps.map((step) => {
    const outputName = nameGiver();
    const outputs = step.outputs.map((output) => ({ ...output, name: outputName(output.name) }));
    return { ...step, id: stepId(step.id), outputs };
  });
}

const stepBudgets = (steps: readonly Planned[], share: number): WorkflowDraft["budgets"]["nodes"] =>
  Object.fromEntries(
    steps.map(({ id, tokens }) => [
      id,
      tokens > 0 ? { tokens: Math.floor(tokens * share) || 1 } : {},
    ]),
  );

/**
 * Mends what is not worth a paid round: repeated names, and step budgets that add up to more than
 * `tokens`, which shrink in proportion. Other faults are kept, for the audit to find.
 */
export function draftFrom(
  blueprint: Blueprint,
  tokens: number,
  secondsPerTurn: number,
): WorkflowDraft {
  const steps = withOwnNames(blueprint.steps);
  const nodes = steps.map(stepFor);
  const draft: WorkflowDraft = {
    name: blueprint.name,
    nodes,
    edges: [
      { source: START, target: steps[0]?.id ?? END },
      ...steps.flatMap((step, place) => edgesFrom(step, steps[place + 1]?.id ?? END)),
    ],
    budgets: { tokens, nodes: stepBudgets(steps, 1) },
    capabilities: Object.fromEntries(nodes.map(({ id, tools }) => [id, tools])),
    stop_conditions: [
      { outcome: "success", condition: "end" },
      { outcome: "escalate", condition: "retries_exhausted" },
    ],
    risk_hypotheses: blueprint.risks.filter(Boolean),
    assumptions: blueprint.assumptions.filter(Boolean),
  };
  const { max_turns = nodes.length, tool_calls = 0, tokens: worst = 0 } = worstCase(draft) ?? {};
  const timeout_s = Math.max(LEAST_TIMEOUT_SECONDS, max_turns * secondsPerTurn);
  return {
    ...draft,
    budgets: {
      ...{ tokens, tool_calls, timeout_s, max_turns: Math.max(1, max_turns) },
      nodes: stepBudgets(steps, Math.min(1, tokens / worst)),
    },
  };
}

/** A draft in a designer's terms, to be shown back to it. */
export const outlineOf = ({ name: title, nodes, edges, budgets }: WorkflowDraft): string =>
  JSON.stringify({
    name: title,
    steps: nodes.map(({ id, role, system_prompt: prompt, tools, outputs, query }) => {
      const no = edges.find(
        ({ condition }) => condition?.value === false && ownerOf(condition.field) === id,
      );
      return {
        id,
        role,
        prompt,
        tools,
        outputs,
        query,
        if_no: no?.target,
        max_retries: no?.max_retries,
        ...budgets.nodes[id],
      };
    }),
  });
