import { costReportOf, less } from "./cost";
import { stepOf } from "./execution-plan";
import { byText, inOrder, seal, type Placed, type Sealed, type Trace } from "./trace-view";

/** How often something happened in each task, where that differs. */
export type CountDifference = Readonly<{ name: string; a: number; b: number }>;

export const COMPARED_COSTS = [
  "predicted_tokens",
  "predicted_usd",
  "actual_tokens",
  "actual_usd",
] as const;

/** `delta` is b minus a. Null is unknown. */
export type CostDifference = Readonly<{
  name: (typeof COMPARED_COSTS)[number];
  a: number | null;
  b: number | null;
  delta: number | null;
}>;

export type Comparison = Readonly<{ compared_at: string }> &
  Sealed<
    "compare",
    {
      task_id_a: string;
      task_id_b: string;
      path_differences: readonly CountDifference[];
      /** The first step at which the paths part, which shows a change of order too. */
      first_divergence: Readonly<{ position: number; a: string | null; b: string | null }> | null;
      cost_differences: readonly CostDifference[];
      failure_type_differences: readonly CountDifference[];
      decision_differences: readonly CountDifference[];
    }
  >;

type Namer = (event: Placed) => string | null;

const decisionOf: Namer = ({ type, payload }) =>
  type === "governance_decision" ? `${payload.decision}:${payload.trigger}` : null;

function failureOf({ type, payload }: Placed): string | null {
  if (type === "agent_report")
    return payload.outcome === "valid" ? null : `call:${payload.outcome}`;
  const isFailure = type === "governance_decision" && payload.decision === "fail";
  return isFailure ? `task:${payload.problem ?? payload.trigger}` : null;
}

function countDifferences(a: readonly string[], b: readonly string[]): CountDifference[] {
  const count = (names: readonly string[], name: string): number =>
    names.filter((other) => other === name).length;
  return [...new Set([...a, ...b])]
    .sort(byText)
    .map((name) => ({ name, a: count(a, name), b: count(b, name) }))
    .filter((counts) => counts.a !== counts.b);
}

function firstDivergence(
  a: readonly string[],
  b: readonly string[],
): Comparison["first_divergence"] {
  const position = (a.length < b.length ? b : a).findIndex((_, index) => a[index] !== b[index]);
  return position === -1 ? null : { position, a: a[position] ?? null, b: b[position] ?? null };
}

/** `comparedAt` is passed on, and is not hashed. */
export function compare(first: Trace, second: Trace, comparedAt: string): Comparison {
  const [eventsA, eventsB] = [inOrder(first), inOrder(second)];
  const both = (nameOf: Namer): [string[], string[]] => [
    eventsA.flatMap((event) => nameOf(event) ?? []),
    eventsB.flatMap((event) => nameOf(event) ?? []),
  ];
  const [costA, costB] = [costReportOf(first), costReportOf(second)];
  const sealed = seal("compare", {
    task_id_a: first.id,
    task_id_b: second.id,
    path_differences: countDifferences(...both(stepOf)),
    first_divergence: firstDivergence(...both(stepOf)),
    cost_differences: COMPARED_COSTS.flatMap((name) => {
      const [a, b] = [costA[name], costB[name]];
      return a === b ? [] : { name, a, b, delta: less(b, a) };
    }),
    failure_type_differences: countDifferences(...both(failureOf)),
    decision_differences: countDifferences(...both(decisionOf)),
  });
  return { ...sealed, compared_at: comparedAt };
}
