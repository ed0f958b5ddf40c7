import { RATE_NAMES, type PriceRow } from "../budget/prices";
import type { Comparison, CountDifference } from "../expression/compare";
import type { CostReport } from "../expression/cost";
import { grouped, money } from "../expression/figures";
import type { BudgetWords } from "./vocabulary";

/** The first row holds the headings, and the first cell of each row its name. */
export type Table = readonly (readonly string[])[];

type Words = BudgetWords["report"];

const figure = (value: number | null, isUsd: boolean, words: Words): string =>
  value === null ? words.unknown : (isUsd ? money : grouped)(value);

/** Predicted against actual, then what makes up the difference. */
export function costTable(cost: CostReport, words: Words): Table {
  const isFree = cost.predicted_usd === 0 && cost.actual_usd === 0;
  const row = (
    name: string,
    tokens: number | null,
    usd: number | null,
    isChange = false,
  ): string[] => {
    const cell = (value: number | null, isUsd: boolean): string =>
      (isChange && value !== null && value > 0 ? "+" : "") + figure(value, isUsd, words);
    return [name, cell(tokens, false), ...(isFree ? [] : [cell(usd, true)])];
  };
  return [
    ["", words.tokens, ...(isFree ? [] : [words.usd])],
    row(words.predicted, cost.predicted_tokens, cost.predicted_usd),
    row(words.actual, cost.actual_tokens, cost.actual_usd),
    row(words.difference, cost.delta_tokens, cost.delta_usd, true),
    ...cost.explanation_items.map((item) =>
      row(`· ${words.reasons[item.reason]}`, item.impact_tokens, item.impact_usd, true),
    ),
  ];
}

/** One table for each part in which the two differ. */
export function comparisonTables(comparison: Comparison, words: Words): Table[] {
  const counts = (differences: readonly CountDifference[]): string[][] =>
    differences.map(({ name, a, b }) => [name, grouped(a), grouped(b)]);
  const costs = comparison.cost_differences.map(({ name, a, b }) => [
    words.costs[name],
    ...[a, b].map((value) => figure(value, name.endsWith("usd"), words)),
  ]);
  const parts = [
    [words.parts.path, counts(comparison.path_differences)],
    [words.parts.cost, costs],
    [words.parts.failures, counts(comparison.failure_type_differences)],
    [words.parts.decisions, counts(comparison.decision_differences)],
  ] as const;
  return parts.flatMap(([title, rows]) =>
    rows.length === 0 ? [] : [[[title, "A", "B"], ...rows]],
  );
}

export const priceRows = (rows: readonly PriceRow[], words: BudgetWords["prices"]): Table => [
  [words.model, ...RATE_NAMES.map((rate) => words.rates[rate]), words.asOf],
  ...rows.map((row) => [
    row.isOwn ? `${row.model} (${words.own})` : row.model,
    ...RATE_NAMES.map((rate) => String(row[rate] ?? "")),
    row.asOf,
  ]),
];
