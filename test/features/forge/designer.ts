import { sampleOf } from "../../support/model-server";

const step = (id: string, changes = {}) => ({
  ...{
    id,
    role: `Role of ${id}`,
    prompt: `Do the ${id}.`,
    tools: ["read_note"],
    outputs: [{ name: "text", type: "string" }],
  },
  ...{ query: "", note_type: "none", if_no: "", max_retries: 0 },
  ...changes,
});

/** A writer and a checker. `prompt` decides whether its rehearsals pass, and `retries` its audit. */
export const blueprint = (prompt: string, retries = 1) => ({
  name: "Summarise",
  rationale: `Uses the prompt ${prompt}`,
  steps: [
    step("write", { prompt, tools: ["read_note", "propose_edit"] }),
    step("check", {
      outputs: [{ name: "ok", type: "boolean" }],
      if_no: "write",
      max_retries: retries,
    }),
  ],
  risks: ["An empty note"],
  assumptions: [],
});

/** Plays every model of a forge. It offers these designs in turn, and then the last one again. */
export function designer(...designs: object[]) {
  let offered = 0;
  const next = () => designs[Math.min(offered++, designs.length - 1)];
  return ({ schemaName, schema, prompt }) => {
    const sample = sampleOf(schema);
    const answers = {
      forgeIngest: () => ({
        ...sample,
        tools: ["propose_edit"],
        safety: [],
        allows_dead_links: false,
        success_criteria: ["It is short"],
      }),
      forgeDesign: () =>
        "variants" in sample
          ? { variants: Array(2).fill(next()), best: 1 }
          : { approach: "minimal_fix", workflow: next() },
      forgeJudge: () => ({
        meets_criterion_1: prompt.includes("RAMBLES")
          ? { reason: "It runs on for a page.", holds: false }
          : { reason: "It is one line.", holds: true },
      }),
      forgeLearn: () => ({
        failure_1: { cause: "prompt", rule: "State the length.", fix: "Ask for one sentence." },
      }),
      workflowStep: () =>
        prompt.includes("Ramble")
          ? { ...sample, text: "RAMBLES", proposed_section: { heading: "More", text: "RAMBLES" } }
          : { ...sample, text: "Short." },
    };
    return { value: answers[schemaName]?.() ?? sample };
  };
}
