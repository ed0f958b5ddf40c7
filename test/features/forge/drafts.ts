import contract from "../../fixtures/summarise-and-review.json";

/** The contract's own example, changed by `edit`. */
export function example(edit: (draft) => unknown = () => {}) {
  const draft = structuredClone(contract);
  edit(draft);
  return draft;
}

export function grant(draft, place: number, ...tools: string[]) {
  draft.nodes[place].tools.push(...tools);
  draft.capabilities[draft.nodes[place].id].push(...tools);
  draft.budgets.tool_calls = 50;
}

/** Puts a step after the review's "yes". */
export function append(draft, id: string, ...tools: string[]) {
  draft.nodes.push({ id, role: `Role of ${id}`, system_prompt: "Do it.", tools, outputs: {} });
  draft.edges[3].target = id;
  draft.edges.push({ source: id, target: "END" });
  draft.budgets.nodes[id] = { tokens: 3000 };
  draft.capabilities[id] = tools;
  draft.stop_conditions[0].condition = "end";
}
