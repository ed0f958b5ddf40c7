import { costOf, NO_COST, roundUsd, sumCosts, type Cost, type Workload } from "../trace/charges";
import type { TracePayloads } from "../trace/events";
import {
  inOrder,
  ofType,
  seal,
  type Evidence,
  type Placed,
  type Sealed,
  type Trace,
} from "./trace-view";

/** In the order in which a report lists them. */
export const COST_REASONS = [
  "retries",
  "degradation",
  "price_change",
  "cache",
  "searches",
  "longer_prompt",
  "shorter_prompt",
  "longer_output",
  "shorter_output",
  "unplanned_calls",
  "calls_not_made",
] as const;

export type CostReason = (typeof COST_REASONS)[number];

/** `impact` is in the report's `delta_unit`. */
export type CostItem = Readonly<{
  reason: CostReason;
  impact: number;
  impact_tokens: number;
  impact_usd: number | null;
}>;

/** Null is unknown. Every delta is actual minus predicted. */
export type CostReport = Sealed<
  "cost",
  {
    predicted_tokens: number | null;
    predicted_usd: number | null;
    actual_tokens: number | null;
    actual_usd: number | null;
    /** What the caps counted: a call of unknown usage stands at its reservation. */
    charged_tokens: number;
    charged_usd: number | null;
    unknown_calls: number;
    delta_tokens: number | null;
    delta_usd: number | null;
    /** Dollars, unless they are unknown or the work is free. */
    delta_unit: "usd" | "tokens";
    delta_amount: number | null;
    delta_type: "under" | "over" | "exact" | null;
    evidence_events: readonly Evidence[];
    /** They add up to the delta, in tokens and in dollars. */
    explanation_items: readonly CostItem[];
  }
>;

type Call = TracePayloads["agent_report"];
type Prediction = TracePayloads["cost_predicted"];
type Difference = readonly [CostReason, Cost];

/** One task's calls for one purpose. */
interface Account {
  prediction?: Prediction;
  readonly calls: Call[];
}

const chargeOf = ({ charge, usage }: Call): Cost =>
  charge ?? (usage ? costOf(usage, null) : { tokens: 0, usd: null });

const isUnknown = ({ charge, usage }: Call): boolean =>
  charge ? charge.basis === "reserved" : usage === null;

const minus = (a: Cost, { tokens, usd }: Cost): Cost =>
  sumCosts([a, { tokens: -tokens, usd: usd === null ? null : -usd }]);

const workOf = ({ usage, searches = 0 }: Call): Required<Workload> => ({
  inputTokens: usage?.inputTokens ?? 0,
  outputTokens: usage?.outputTokens ?? 0,
  searches,
});

function accountsOf(events: readonly Placed[]): Account[] {
  const accounts = new Map<string, Account>();
  for (const { taskId, type, payload } of events) {
    if (type !== "cost_predicted" && type !== "agent_report") continue;
    const key = `${taskId} ${payload.purpose ?? ""}`;
    const account = accounts.get(key) ?? { calls: [] };
    accounts.set(key, account);
    if (type === "agent_report") account.calls.push(payload);
    else account.prediction = payload;
  }
  return [...accounts.values()];
}

/** What a useful call cost beyond the same tokens at the predicted plain rates. */
function pricingDifferences(call: Call, prediction: Prediction): Difference[] {
  const plain = costOf(workOf(call), call.charge?.rates ?? null);
  const reason = call.modelName === prediction.modelName ? "price_change" : "degradation";
  const uncached = call.usage && { ...workOf(call), reasoningTokens: call.usage.reasoningTokens };
  const withReasoning = uncached ? costOf(uncached, call.charge?.rates ?? null) : plain;
  return [
    [reason, minus(plain, costOf(workOf(call), prediction.rates))],
    ["price_change", minus(withReasoning, plain)],
    ["cache", minus(chargeOf(call), withReasoning)],
  ];
}

/** Walks from the prediction to the account one cause at a time, so that nothing is left over. */
function differencesIn({ prediction, calls }: Account): Difference[] {
  const useful = calls.filter(({ outcome }) => outcome === "valid");
  const wasted = calls.filter(({ outcome }) => outcome !== "valid");
  const retries: Difference = ["retries", sumCosts(wasted.map(chargeOf))];
  if (!prediction) return [retries, ["unplanned_calls", sumCosts(useful.map(chargeOf))]];
  const { rates } = prediction;
  const predicted = costOf(prediction, rates);
  if (useful.length === 0) return [retries, ["calls_not_made", minus(NO_COST, predicted)]];

  const works = useful.map(workOf);
  const total = (part: keyof Workload): number => works.reduce((sum, work) => sum + work[part], 0);
  const withPrompt = costOf({ ...prediction, inputTokens: total("inputTokens") }, rates);
  const withSearches = costOf(
    { ...prediction, inputTokens: total("inputTokens"), searches: total("searches") },
    rates,
  );
  const prompt = minus(withPrompt, predicted);
  const output = minus(sumCosts(works.map((work) => costOf(work, rates))), withSearches);
  return [
    retries,
    [prompt.tokens > 0 ? "longer_prompt" : "shorter_prompt", prompt],
    ["searches", minus(withSearches, withPrompt)],
    [output.tokens > 0 ? "longer_output" : "shorter_output", output],
    ...useful.flatMap((call) => pricingDifferences(call, prediction)),
  ];
}

function itemsOf(accounts: readonly Account[], unit: "usd" | "tokens"): CostItem[] {
  const differences = accounts.flatMap(differencesIn);
  return COST_REASONS.flatMap((reason) => {
    const { tokens, usd } = sumCosts(
      differences.flatMap(([other, cost]) => (other === reason ? cost : [])),
    );
    const impact = unit === "usd" ? (usd ?? 0) : tokens;
    return impact === 0 && tokens === 0
      ? []
      : { reason, impact, impact_tokens: tokens, impact_usd: usd };
  });
}

export const less = (a: number | null, b: number | null): number | null =>
  a === null || b === null ? null : roundUsd(a - b);

function typeOf(amount: number | null): CostReport["delta_type"] {
  if (amount === null) return null;
  if (amount === 0) return "exact";
  return amount < 0 ? "under" : "over";
}

export function costReportOf(trace: Trace): CostReport {
  const events = inOrder(trace);
  const calls = ofType(events, "agent_report").map(({ payload }) => payload);
  const predictions = ofType(events, "cost_predicted").map(({ payload }) => payload);
  const unknown = { tokens: null, usd: null };
  const predicted =
    predictions.length === 0 && calls.length > 0
      ? unknown
      : sumCosts(predictions.map((work) => costOf(work, work.rates)));
  const charged = sumCosts(calls.map(chargeOf));
  const unknownCalls = calls.filter(isUnknown).length;
  // Whatever a free model used, it cost nothing.
  const actual = unknownCalls === 0 ? charged : { ...unknown, usd: charged.usd === 0 ? 0 : null };
  const delta = {
    tokens: less(actual.tokens, predicted.tokens),
    usd: less(actual.usd, predicted.usd),
  };
  const unit = delta.usd !== null && (actual.usd !== 0 || predicted.usd !== 0) ? "usd" : "tokens";
  return seal("cost", {
    predicted_tokens: predicted.tokens,
    predicted_usd: predicted.usd,
    actual_tokens: actual.tokens,
    actual_usd: actual.usd,
    charged_tokens: charged.tokens,
    charged_usd: charged.usd,
    unknown_calls: unknownCalls,
    delta_tokens: delta.tokens,
    delta_usd: delta.usd,
    delta_unit: unit,
    delta_amount: delta.tokens === null ? null : delta[unit],
    delta_type: delta.tokens === null ? null : typeOf(delta[unit]),
    evidence_events: events.flatMap(({ type, evidence }) =>
      type === "cost_predicted" || type === "agent_report" ? evidence : [],
    ),
    explanation_items: delta.tokens === null ? [] : itemsOf(accountsOf(events), unit),
  } as const);
}
