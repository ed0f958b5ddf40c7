import { groupBy } from "../../../core/ports/lists";
import { conditionText, cover } from "../conditions";
import { END, ownerOf, START, stopsAfter, typeOf, type WorkflowDraft } from "../contract";
import { alwaysFollows, reachable, unboundedSteps, worstCase } from "../graph";
import type { Flaw } from "./rule";

/** Whether it is certain where a run goes from one step. */
function* exitRules(draft: WorkflowDraft, step: string): Iterable<Flaw> {
  const exits = draft.edges.filter(({ source }) => source === step);
  const stops = stopsAfter(draft, step).map(({ condition }) => condition);
  const tested = exits.flatMap(({ condition }) => condition ?? []);
  const otherwise = exits.length - tested.length;
  if (otherwise > 1 || new Set(tested.map(conditionText)).size < tested.length)
    yield { rule: "ambiguous-edges", step };

  for (const { field } of tested) {
    const owner = ownerOf(field);
    if (typeOf(draft, field) && owner !== step && !alwaysFollows(draft, step, owner))
      yield { rule: "undecidable", step, field };
  }
  for (const { condition, target } of exits) {
    const isStopped = condition && stops.map(conditionText).includes(conditionText(condition));
    if (isStopped && target !== END) yield { rule: "preempted", step, target };
  }
  const byField = groupBy([...tested, ...stops], ({ field }) => field);
  const isCovered = [...byField].some(([field, conditions]) => {
    const type = typeOf(draft, field);
    return type && cover(conditions, type);
  });
  if (tested.length > 0 && otherwise === 0 && !isCovered) yield { rule: "uncovered", step };
}

export function* loopRules(draft: WorkflowDraft): Iterable<Flaw> {
  const { nodes, edges, stop_conditions: stops } = draft;
  const unbounded = unboundedSteps(draft);
  if (unbounded.length > 0) yield { rule: "unbounded-cycle", steps: unbounded.join(", ") };
  else if (!worstCase(draft)) yield { rule: "tangled-loops" };

  if (!stops.some(({ outcome }) => outcome === "success"))
    yield { rule: "no-stop", stop: "success" };
  const retries = edges.some(({ max_retries }) => max_retries !== undefined);
  if (retries && !stops.some(({ condition }) => condition === "retries_exhausted"))
    yield { rule: "no-stop", stop: "retries_exhausted" };

  const reached = reachable(edges, START);
  yield* exitRules(draft, START);
  for (const { id: step } of nodes) {
    if (!reached.has(step)) yield { rule: "unreachable", step };
    if (!reachable(edges, step).has(END)) yield { rule: "dead-end", step };
    yield* exitRules(draft, step);
  }
}
