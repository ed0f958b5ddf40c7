import type { Problem, ProblemCode } from "../ports/problem";

/**
 * How many times in all a task may start after each passing fault. A call that timed out may have
 * been billed, and a server that is off stays off, so those two get one more try only.
 */
const MAX_ATTEMPTS: Partial<Record<ProblemCode, number>> = {
  "rate-limited": 6,
  "server-error": 4,
  unreachable: 2,
  "timed-out": 2,
  "evidence-busy": 6,
  "evidence-down": 3,
};

const FIRST_WAIT_MS = 1_000;

/** How long to wait before the next attempt, or null to fail. The server's own figure wins. */
export function retryDelay(problem: Problem, attempts: number): number | null {
  if ("because" in problem) return retryDelay(problem.because, attempts);
  if (attempts >= (MAX_ATTEMPTS[problem.code] ?? 0)) return null;
  const asked = "waitMs" in problem ? problem.waitMs : null;
  return asked ?? FIRST_WAIT_MS * 2 ** (attempts - 1);
}
