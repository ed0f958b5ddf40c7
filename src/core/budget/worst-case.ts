import type { Bill, PlannedCall, WorstCase } from "../models/meter";
import { isLocal, modelKey, type ProviderProfile } from "../models/profile";
import { ProblemError } from "../ports/problem";
import { hashJson } from "../storage/hash";
import { costOf, worstCostOf, type Cost, type Rates } from "../trace/charges";
import type { Gauge } from "./caps";

export type Call = Pick<PlannedCall, "profile" | "worstCase">;

/** What a model's bills have shown. Each is the most that was seen, or 0. */
interface Overrun {
  /** The tokens of a call that broke its limits. */
  readonly billed: number;
  /** The context size that was stated at the time, and so is no bound. */
  readonly context: number;
  /** The tokens of a prompt to which the server added its own, in a call that still fitted. */
  readonly hidden: number;
}

/** Each figure of an `Overrun`, by month and model. */
export type Overruns = Record<string, number>;

/** Some servers do not count the marks that end a reply against its limit. */
const END_TOKENS = 16;

const MONTH_MS = 28 * 86_400_000;

/** A model's searches are judged apart from its other calls. */
const keyOf = ({ profile, worstCase }: Call, figure: keyof Overrun, time: number): string =>
  `${Math.floor(time / MONTH_MS)} ${hashJson([modelKey(profile), Boolean(worstCase.searches)]).slice(0, 16)} ${figure}`;

/** Of this month and the last. So one slip is forgiven, and a habit is not. */
export function overrunOf(call: Call, overruns: Readonly<Overruns>, now: number): Overrun {
  const most = (figure: keyof Overrun): number =>
    Math.max(...[now, now - MONTH_MS].map((time) => overruns[keyOf(call, figure, time)] ?? 0));
  return { billed: most("billed"), context: most("context"), hidden: most("hidden") };
}

const withHidden = (worstCase: WorstCase, { hidden }: Overrun): WorstCase => ({
  ...worstCase,
  inputTokens: worstCase.inputTokens + hidden,
});

/** A search, or a batch of embeddings, fills many contexts. */
const isChat = ({ outputTokens, searches }: WorstCase): boolean => outputTokens > 0 && !searches;

/** Whether the context size holds a model that its limits do not: we set it, or the user has raised it since. */
function isHeldByContext(profile: ProviderProfile, { billed, context }: Overrun): boolean {
  const isSetByUs = isLocal(profile) && ["ollama", "embedded"].includes(profile.apiType);
  return billed <= profile.contextTokens && (isSetByUs || profile.contextTokens > context);
}

/** Enters in `overruns` whatever a bill shows of the server beyond the call's limits. */
export function noteBill(
  overruns: Overruns,
  call: Call,
  bill: Exclude<Bill, string>,
  { rates, known, now }: Readonly<{ rates: Rates | null; known: Overrun; now: number }>,
): void {
  const note = (figure: keyof Overrun, tokens: number): void => {
    const key = keyOf(call, figure, now);
    overruns[key] = Math.max(overruns[key] ?? 0, tokens);
  };
  const worstCase = withHidden(call.worstCase, known);
  const { isOpenEnded, searches, inputTokens, outputTokens } = worstCase;
  const billed = costOf(isOpenEnded ? { ...bill, searches } : bill, rates);
  const worst = worstCostOf(worstCase, rates);
  const isOverrun =
    bill.outputTokens > outputTokens + END_TOKENS ||
    billed.tokens > worst.tokens ||
    (billed.usd ?? 0) > (worst.usd ?? Infinity);
  if (isOverrun) {
    note("billed", billed.tokens);
    const { profile } = call;
    const all = { ...known, billed: Math.max(known.billed, billed.tokens) };
    const wasReserved = known.billed > 0 && isHeldByContext(profile, all);
    if (!wasReserved) note("context", profile.contextTokens);
  } else if (bill.inputTokens > inputTokens) note("hidden", bill.inputTokens);
}

/** What a call must reserve. Throws when nothing bounds it within one of `caps`. */
export function reservationFor(
  { profile, worstCase: asked }: Call,
  rates: Rates | null,
  overrun: Overrun,
  caps: readonly Pick<Gauge, "unit" | "limit">[],
): Cost {
  const { providerId: provider, modelName: model, contextTokens } = profile;
  const worstCase = withHidden(asked, overrun);
  const worst = worstCostOf(worstCase, rates);
  const { openCost, room } = worstCase;
  if (openCost && caps.some(({ unit }) => openCost === "searches" || worst[unit] !== 0))
    throw new ProblemError({ code: "cost-unbounded", provider, model, cause: openCost });
  const isUnbounded = worstCase.isOpenEnded && rates?.search !== 0;
  if (isUnbounded && caps.some(({ unit }) => unit === "usd"))
    throw new ProblemError({ code: "search-unbounded", model });

  const { billed } = overrun;
  const isBounded = billed > 0 && isChat(worstCase) && isHeldByContext(profile, overrun);
  const most = isBounded
    ? worstCostOf({ ...worstCase, outputTokens: contextTokens }, rates)
    : worst;
  const limits = [...caps, ...(room ? [{ unit: "tokens", limit: room } as const] : [])];
  const cannotBeKept = ({ unit, limit }: (typeof limits)[number]): boolean =>
    isBounded ? (most[unit] ?? 0) > limit : most[unit] !== 0;
  if (billed > 0 && limits.some(cannotBeKept)) {
    const facts = { provider, model, billed, isChat: isChat(worstCase) };
    throw new ProblemError({ code: "limit-ignored", ...facts });
  }
  return most;
}
