import {
  REPLY_LIMITS,
  START,
  stepOf,
  tokensOf,
  typeOf,
  type Edge,
  type Step,
  type Tool,
  type WorkflowDraft,
} from "./contract";

/** Where one or more of these edges lead from `from`, the nearest first. */
export function reachable(edges: readonly Edge[], from: string): Set<string> {
  const seen = new Set<string>();
  const open = [from];
  for (const id of open) {
    for (const { source, target } of edges) {
      if (source !== id || seen.has(target)) continue;
      seen.add(target);
      open.push(target);
    }
  }
  return seen;
}

/** Whether every way to `id` has passed `earlier`. */
export const alwaysFollows = ({ edges }: WorkflowDraft, id: string, earlier: string): boolean =>
  id !== earlier &&
  !reachable(
    edges.filter(({ source }) => source !== earlier),
    START,
  ).has(id);

/** The steps on a cycle that no `max_retries` bounds. */
export function unboundedSteps({ nodes, edges }: WorkflowDraft): string[] {
  const free = edges.filter(({ max_retries }) => max_retries === undefined);
  return nodes.map(({ id }) => id).filter((id) => reachable(free, id).has(id));
}

const isSearch = (tool: Tool): boolean => tool === "search_vault" || tool === "find_evidence";

/** The most searches in one turn. One is made for each item of a list. */
export const searchesOf = (draft: WorkflowDraft, { tools, query = "" }: Step): number =>
  new Set(tools.filter(isSearch)).size *
  (typeOf(draft, query) === "string[]" ? REPLY_LIMITS.listItems : 1);

const mostToolCalls = (draft: WorkflowDraft, step: Step): number =>
  searchesOf(draft, step) + new Set(step.tools.filter((tool) => !isSearch(tool))).size;

type WorstCase = Readonly<Record<"tokens" | "max_turns" | "tool_calls", number>>;

/** Past this many combinations of retries, a workflow is too tangled to bound. */
const MOST_COMBINATIONS = 500;

/** The most that any run can take of each budget. Null when its loops are unbounded, or too many. */
export function worstCase(draft: WorkflowDraft): WorstCase | null {
  const { edges } = draft;
  const combinations = edges.reduce(
    (product, { max_retries = 0 }) => product * (max_retries + 1),
    1,
  );
  const loops = edges.filter(({ max_retries }) => max_retries !== undefined);
  if (combinations > MOST_COMBINATIONS || unboundedSteps(draft).length > 0) return null;

  const dearest = (costOf: (step: Step) => number): number => {
    const known = new Map<string, number>();
    // `taken` counts how often each of the loops has been taken.
    const after = (id: string, taken: readonly number[]): number => {
      const key = `${id} ${taken.join()}`;
      const costBy = (edge: Edge): number => {
        const [step, loop] = [stepOf(draft, edge.target), loops.indexOf(edge)];
        if (edge.source !== id || !step || taken[loop] === (edge.max_retries ?? -1)) return 0;
        const counted = taken.map((count, at) => count + Number(at === loop));
        return costOf(step) + after(step.id, counted);
      };
      const most = known.get(key) ?? Math.max(0, ...edges.map(costBy));
      known.set(key, most);
      return most;
    };
    return after(START, Array<number>(loops.length).fill(0));
  };
  return {
    tokens: dearest((step) => tokensOf(draft, step) ?? 0),
    max_turns: dearest(() => 1),
    tool_calls: dearest((step) => mostToolCalls(draft, step)),
  };
}
