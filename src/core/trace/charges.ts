/** Token counts as the server reported them. Each count after the first two is a part of one of them. */
export type Usage = Readonly<{
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  reasoningTokens: number;
  /** Stored for later calls, at a higher price. */
  cacheWriteTokens?: number;
}>;

/** US dollars per million tokens, and per thousand searches. */
export type Rates = Readonly<{
  input: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
  reasoning: number;
  search: number | null;
}>;

/** Model calls, all added up. */
export type Workload = Readonly<{
  inputTokens: number;
  outputTokens: number;
  /** By the model's vendor, which bills them apart. */
  searches?: number;
}>;

/** `usd` is null when a price is unknown, which is not the same as free. */
export type Cost = Readonly<{ tokens: number; usd: number | null }>;

/** What one call took from the budget. */
export type Charge = Cost &
  Readonly<{
    /** `reserved`: nobody knows what it used, so its worst case stands. `refused`: it was not billed. */
    basis: "reported" | "reserved" | "refused";
    rates: Rates | null;
  }>;

export const NO_COST: Cost = { tokens: 0, usd: 0 };

/** Sums are rounded to a billionth of a dollar, so that their order cannot show in the result. */
export const roundUsd = (usd: number): number => Math.round(usd * 1e9) / 1e9 + 0;

export const sumCosts = (costs: readonly Cost[]): Cost =>
  costs.reduce(
    (sum, { tokens, usd }) => ({
      tokens: sum.tokens + tokens,
      usd: sum.usd === null || usd === null ? null : roundUsd(sum.usd + usd),
    }),
    NO_COST,
  );

export function costOf(work: Workload & Partial<Usage>, rates: Rates | null): Cost {
  const { inputTokens, outputTokens, searches = 0 } = work;
  const tokens = inputTokens + outputTokens;
  if (rates === null || (searches > 0 && rates.search === null)) return { tokens, usd: null };
  const cached = Math.min(work.cachedTokens ?? 0, inputTokens);
  const written = Math.min(work.cacheWriteTokens ?? 0, inputTokens - cached);
  const reasoning = Math.min(work.reasoningTokens ?? 0, outputTokens);
  const millionths =
    (inputTokens - cached - written) * rates.input +
    cached * rates.cachedInput +
    written * rates.cacheWrite +
    (outputTokens - reasoning) * rates.output +
    reasoning * rates.reasoning +
    searches * (rates.search ?? 0) * 1000;
  return { tokens, usd: roundUsd(millionths / 1e6) };
}

/** As if every token were of the dearest kind. */
export const worstCostOf = (work: Workload, rates: Rates | null): Cost =>
  costOf(
    work,
    rates && {
      ...rates,
      input: Math.max(rates.input, rates.cachedInput, rates.cacheWrite),
      output: Math.max(rates.output, rates.reasoning),
    },
  );
