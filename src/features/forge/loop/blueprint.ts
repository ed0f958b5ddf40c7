import * as z from "zod";
import type { NodeType } from "../../../core/notes/node-types";
import {
  END,
  FIELD_TYPES,
  ownerOf,
  START,
  TOOLS,
  writes,
  type Edge,
  type Step,
  type Tool,
  type WorkflowDraft,
} from "../contract";
import { reachable, worstCase } from "../graph";

const MOST_STEPS = 6;
const LEAST_TIMEOUT_SECONDS = 300;

const slug = (given: string): string =>
  given
    .trim()
    .replace(/[^\p{L}\p{N}_-]+/gu, "_")
    .slice(0, 36);

const name = z
  .string()
  .overwrite(slug)
  .min(1, "is blank")
  .meta({ maxLength: 20, description: "One word." });

/** The model is asked for `maxLength`, and what it sends is refused only past `most`. */
const prose = (maxLength: number, description?: string, most = 2_000): z.ZodString =>
  z.string().trim().max(most, "is too long; write it shorter").meta({ maxLength, description });

const plannedSchema = z.object({
  id: name,
  role: prose(80),
  prompt: prose(900, "The instruction for this step."),
  tools: z.array(z.enum(TOOLS)),
  outputs: z
    .array(z.object({ name, type: z.enum(FIELD_TYPES) }))
    .meta({ minItems: 0, maxItems: 3 }),
  query: prose(41, "For a search, the earlier output to look up, as step.output. Otherwise empty."),
  note_type: z.string(),
  if_no: prose(
    20,
    "For a step with a boolean output, where a false leads: a step's id, or END. Otherwise empty.",
  ),
  max_retries: z.int().describe("How often that may lead back. Otherwise 0."),
});

type Planned = z.output<typeof plannedSchema>;

export interface Blueprint {
  readonly name: string;
  readonly rationale: string;
  readonly steps: readonly Planned[];
  readonly risks: readonly string[];
  readonly assumptions: readonly string[];
}

/**
 * What a designer writes: steps in order, each of which may send the run elsewhere on a "no". Code
 * derives the edges, grants and stops, which even large models get wrong by hand. Only the `offered`
 * tools are shown, and any other is for the audit to refuse.
 */
export function blueprintSchema(
  offered: readonly Tool[],
  types: readonly NodeType[],
): z.ZodType<Blueprint> {
  const note_type = z
    .enum(["none", ...types])
    .describe(
      "Only if the job names a type: its notes are then Stubs, with their text as the definition.",
    );
  const tools = z.array(z.enum(TOOLS).meta({ enum: offered })).meta({ minItems: 0, maxItems: 3 });
  return z.object({
    name: prose(50, "A command's name.", 100).min(1, "is blank"),
    rationale: prose(200, "The idea of this design or, in a revision, what changed."),
    steps: z
      .array(plannedSchema.extend({ tools, note_type }))
      .min(1)
      .max(2 * MOST_STEPS)
      .meta({ maxItems: MOST_STEPS }),
    risks: z.array(prose(160)).meta({
      minItems: 1,
      maxItems: 3,
      description: "Kinds of note on which it might fail, each in a sentence. Not their length.",
    }),
    assumptions: z.array(prose(160)).meta({ minItems: 0, maxItems: 3 }),
  });
}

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

/** A "no" that ends the run after something was proposed is a verdict on it, so it is not written. */
const refusalsIn = (
  nodes: readonly Step[],
  edges: readonly Edge[],
): WorkflowDraft["stop_conditions"] =>
  edges.flatMap(({ source, target, condition }) =>
    target === END &&
    condition?.value === false &&
    nodes.some((step) => writes(step) && reachable(edges, step.id).has(source))
      ? { outcome: "escalate", condition }
      : [],
  );

/**
 * All but the token budgets, which come from the notes. Repeated names are mended, since they are not
 * worth a paid round. Other faults are kept, for the audit to find.
 */
export function draftFrom(blueprint: Blueprint, secondsPerTurn: number): WorkflowDraft {
  const steps = withOwnNames(blueprint.steps);
  const nodes = steps.map(stepFor);
  const edges = [
    { source: START, target: steps[0]?.id ?? END },
    ...steps.flatMap((step, place) => edgesFrom(step, steps[place + 1]?.id ?? END)),
  ];
  const draft: WorkflowDraft = {
    name: blueprint.name,
    nodes,
    edges,
    budgets: { nodes: {} },
    capabilities: Object.fromEntries(nodes.map(({ id, tools }) => [id, tools])),
    stop_conditions: [
      { outcome: "success", condition: "end" },
      { outcome: "escalate", condition: "retries_exhausted" },
      ...refusalsIn(nodes, edges),
    ],
    risk_hypotheses: blueprint.risks.filter(Boolean),
    assumptions: blueprint.assumptions.filter(Boolean),
  };
  const { max_turns = nodes.length, tool_calls = 0 } = worstCase(draft) ?? {};
  const timeout_s = Math.max(LEAST_TIMEOUT_SECONDS, max_turns * secondsPerTurn);
  return {
    ...draft,
    budgets: { tool_calls, timeout_s, max_turns: Math.max(1, max_turns), nodes: {} },
  };
}

/** A draft in a designer's terms, to be shown back to it. */
export const outlineOf = ({ name: title, nodes, edges }: WorkflowDraft): string =>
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
      };
    }),
  });
