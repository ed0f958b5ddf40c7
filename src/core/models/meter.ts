import { bytesIn } from "../ports/bytes";
import { Withdrawn } from "../ports/http";
import { ProblemError, problemOf, type ProblemCode } from "../ports/problem";
import type { Charge, Rates, Usage, Workload } from "../trace/charges";
import type { ChatReply } from "./chat";
import type { OpenCost } from "./open-costs";
import { localityOf, type ProviderProfile } from "./profile";
import { fewestTokens } from "./tokens";

/** On whose account a call is made. */
export interface Payer {
  /** A task type, or one of the two kinds of call that no task makes. */
  readonly purpose: string;
  /** `groupId` is the task's own id when it has no group. */
  readonly task?: Readonly<{ taskId: string; groupId: string }>;
}

export const EMBEDDING = "Embedding";
export const CONNECTION_TEST = "ConnectionTest";

export interface WorstCase extends Workload {
  /** The vendor runs and bills as many searches as it likes, so `searches` is a high guess and no bound. */
  readonly isOpenEnded?: boolean;
  /** What the model bills beyond these figures. */
  readonly openCost?: OpenCost;
  /** The most tokens that its task has left, if it has a budget of its own. */
  readonly room?: number;
}

/** The most that a vendor's web search adds to a call. */
export type SearchBound = Omit<WorstCase, "outputTokens">;

export interface PlannedCall {
  readonly profile: ProviderProfile;
  readonly payer: Payer;
  readonly worstCase: WorstCase;
}

/** What the vendor will bill: what it reported, nothing, or nobody knows. */
export type Bill = (Usage & Pick<Workload, "searches">) | "refused" | "unknown";

/** `ceiling` is the prices that a cap in dollars relies on, if one is set. */
export type Send<Result = Bill> = (ceiling: Rates | null) => Promise<Result>;

export interface Meter {
  /**
   * Reserves the call's worst case, runs `send`, and charges its bill. Throws a `ProblemError`
   * without running `send` when the reservation would pass a cap. `send` does not reject.
   */
  spend(call: PlannedCall, signal: AbortSignal, send: Send): Promise<Charge>;
}

/** The most that a chat template adds around one text. */
const FRAMING_TOKENS = 64;

/** A bound, not a guess: no tokenizer makes more than one token of a byte. */
export const mostTokensIn = (texts: readonly string[]): number =>
  texts.reduce((sum, text) => sum + bytesIn(text) + FRAMING_TOKENS, 0);

/** Never sent, or turned away before any model ran. */
const UNBILLED: readonly ProblemCode[] = [
  "budget-exceeded",
  "price-unknown",
  "limit-ignored",
  "price-too-low",
  "key-rejected",
  "key-missing",
  "key-malformed",
  "invalid-address",
  "password-in-address",
  "wrong-address",
  "rate-limited",
  "credit-exhausted",
  "model-not-found",
  "request-rejected",
  "context-overflow",
  "embeddings-unsupported",
];

/** The vendor's own failures. Other statuses come from a gateway, behind which the call may have run. */
const UNBILLED_STATUSES = [500, 503, 529];

/** Whether a call that failed so has cost nothing. */
export function isUnbilled(error: unknown): boolean {
  const problem = problemOf(error);
  if (problem.code === "server-error") return UNBILLED_STATUSES.includes(problem.status);
  return error instanceof Withdrawn || UNBILLED.includes(problem.code);
}

/** Some servers report no usage, or 0 tokens. A reply's length may still show that it passed its limit. */
export function billOfReply({ usage, searches, text }: ChatReply, worstCase: WorstCase): Bill {
  if (usage && usage.inputTokens + usage.outputTokens > 0) return { ...usage, searches };
  if (fewestTokens(text) <= worstCase.outputTokens) return "unknown";
  const { inputTokens } = worstCase;
  const outputTokens = mostTokensIn([text]);
  return { inputTokens, outputTokens, cachedTokens: 0, reasoningTokens: 0, searches };
}

export const billOfEmbedding = ({ inputTokens }: { inputTokens: number | null }): Bill =>
  inputTokens ? { inputTokens, outputTokens: 0, cachedTokens: 0, reasoningTokens: 0 } : "unknown";

/** Makes one call on the meter. It is charged however it ends. */
export async function metered<T>(
  meter: Meter,
  call: PlannedCall,
  signal: AbortSignal,
  send: Send<T>,
  billOf: (value: T) => Bill,
): Promise<{ charge: Charge; end: PromiseSettledResult<T> }> {
  let end!: PromiseSettledResult<T>;
  try {
    const charge = await meter.spend(call, signal, async (ceiling) => {
      const isTooLate = signal.aborted;
      [end] = await Promise.allSettled([send(ceiling)]);
      if (end.status === "fulfilled") return billOf(end.value);
      return isTooLate || isUnbilled(end.reason) ? "refused" : "unknown";
    });
    return { charge, end };
  } catch (error) {
    // A server that may be local needs either a price or the user's word.
    const { profile } = call;
    if (problemOf(error).code !== "price-unknown" || localityOf(profile) !== "unknown") throw error;
    const { providerId: provider, modelName: model } = profile;
    throw new ProblemError({ code: "locality-unknown", provider, model });
  }
}
