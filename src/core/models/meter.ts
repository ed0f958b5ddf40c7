import { Withdrawn } from "../ports/http";
import { ProblemError, problemOf, type Problem, type ProblemCode } from "../ports/problem";
import type { Charge, Usage, Workload } from "../trace/charges";
import { localityOf, type ProviderProfile } from "./profile";

/** On whose account a call is made. */
export interface Payer {
  /** A task type, or one of the two kinds of call that no task makes. */
  readonly purpose: string;
  /** `groupId` is the task's own id when it has no group. */
  readonly task?: Readonly<{ taskId: string; groupId: string }>;
}

export const EMBEDDING = "Embedding";
export const CONNECTION_TEST = "ConnectionTest";

export interface PlannedCall {
  readonly profile: ProviderProfile;
  readonly payer: Payer;
  readonly worstCase: Workload;
}

/** What the vendor will bill: what it reported, nothing, or nobody knows. */
export type Bill = (Usage & Pick<Workload, "searches">) | "refused" | "unknown";

export interface Meter {
  /**
   * Reserves the call's worst case, runs `send`, and charges its bill. Throws a `ProblemError`
   * without running `send` when the reservation would pass a cap. `send` does not reject.
   */
  spend(call: PlannedCall, signal: AbortSignal, send: () => Promise<Bill>): Promise<Charge>;
}

/** The most that a chat template adds around one text. */
const FRAMING_TOKENS = 64;

/** A bound, not a guess: no tokenizer makes more than one token of a byte. */
export const mostTokensIn = (texts: readonly string[]): number =>
  texts.reduce((sum, text) => sum + new TextEncoder().encode(text).length + FRAMING_TOKENS, 0);

/**
 * Only an allowance. Gemini runs as many searches for a prompt as it likes, and OpenAI bills the
 * pages that it reads as input.
 */
export const SEARCH_ALLOWANCE = { searches: 8, inputTokens: 30_000 } as const;

/** Never sent, or turned away before any model ran. */
const UNBILLED: readonly ProblemCode[] = [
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

function billOfFault(problem: Problem): Bill {
  if (problem.code === "server-error" && UNBILLED_STATUSES.includes(problem.status))
    return "refused";
  return UNBILLED.includes(problem.code) ? "refused" : "unknown";
}

/** Some servers report every call as 0 tokens. */
export const billOfReply = (usage: Usage | null, searches?: number): Bill =>
  usage && usage.inputTokens + usage.outputTokens > 0 ? { ...usage, searches } : "unknown";

export const billOfEmbedding = ({ inputTokens }: { inputTokens: number | null }): Bill =>
  inputTokens ? { inputTokens, outputTokens: 0, cachedTokens: 0, reasoningTokens: 0 } : "unknown";

/** Makes one call on the meter. It is charged however it ends. */
export async function metered<T>(
  meter: Meter,
  call: PlannedCall,
  signal: AbortSignal,
  send: () => Promise<T>,
  billOf: (value: T) => Bill,
): Promise<{ charge: Charge; end: PromiseSettledResult<T> }> {
  let end!: PromiseSettledResult<T>;
  try {
    const charge = await meter.spend(call, signal, async () => {
      const isTooLate = signal.aborted;
      [end] = await Promise.allSettled([send()]);
      if (end.status === "fulfilled") return billOf(end.value);
      return isTooLate || end.reason instanceof Withdrawn
        ? "refused"
        : billOfFault(problemOf(end.reason));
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
