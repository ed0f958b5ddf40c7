import PQueue from "p-queue";
import { sleep, untilAborted, type Clock } from "../ports/clock";
import { ProblemError, problemOf } from "../ports/problem";
import type { ProviderProfile } from "./profile";

const MINUTE_MS = 60_000;

type Deadline = Pick<ProviderProfile, "providerId" | "timeoutSeconds">;
type Pace = Pick<ProviderProfile, "providerId" | "maxConcurrency" | "requestsPerMinute">;

/** Runs `call` until it ends, `signal` aborts or the profile's time is up, whether or not it obeys. */
export async function withDeadline<T>(
  clock: Clock,
  { providerId: provider, timeoutSeconds: seconds }: Deadline,
  signal: AbortSignal,
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(signal.reason);
  const cancelTimer = clock.after(seconds * 1000, () =>
    controller.abort(new ProblemError({ code: "timed-out", provider, seconds })),
  );
  signal.addEventListener("abort", abort);
  try {
    return await untilAborted(call(controller.signal), controller.signal);
  } finally {
    cancelTimer();
    signal.removeEventListener("abort", abort);
  }
}

/** Paces the calls to one profile: by its own limits, and by the wait that its server last named. */
export class Lane {
  private readonly queue: PQueue;
  private closedUntil = 0;

  constructor(
    private readonly clock: Clock,
    private readonly pace: Pace,
  ) {
    const { maxConcurrency, requestsPerMinute } = pace;
    this.queue = new PQueue({
      concurrency: maxConcurrency ?? Infinity,
      // A sliding window: a fixed one would let twice the limit through across its edge.
      ...(requestsPerMinute !== null && {
        intervalCap: requestsPerMinute,
        interval: MINUTE_MS,
        strict: true,
      }),
    });
  }

  /** `call` must end when `signal` aborts. It is awaited, so that it can report before this rejects. */
  async run<T>(signal: AbortSignal, call: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const whileQueued = new AbortController();
    const leave = (): void => whileQueued.abort(signal.reason);
    signal.addEventListener("abort", leave, { once: true });
    return this.queue.add(
      async () => {
        signal.removeEventListener("abort", leave);
        await this.waitUntilOpen(signal);
        try {
          return await call();
        } catch (error) {
          const problem = problemOf(error);
          if (problem.code === "rate-limited" && problem.waitMs !== null) {
            this.closedUntil = Math.max(this.closedUntil, this.clock.now() + problem.waitMs);
          }
          throw error;
        }
      },
      { signal: whileQueued.signal },
    );
  }

  /** A long wait is handed back to the caller, who can show it and use the time. */
  private async waitUntilOpen(signal: AbortSignal): Promise<void> {
    while (this.closedUntil > this.clock.now()) {
      const waitMs = this.closedUntil - this.clock.now();
      if (waitMs > MINUTE_MS) {
        throw new ProblemError({ code: "rate-limited", provider: this.pace.providerId, waitMs });
      }
      await sleep(this.clock, waitMs, signal);
    }
  }
}
