import type { ForgeStep } from "../../../core/trace/events";
import { latestFailures, tokensLeft, type ForgeState, type StopReason } from "./state";

/** Ranks any rejection behind any rehearsal, so that passing the audit is progress. */
const REJECTED = 1_000;

/** Counts the failure signatures of a round. Stalling forces a new strategy once, and then stops the forge. */
function withRound(state: ForgeState, signatures: number): ForgeState {
  const { progress, limits } = state;
  if (progress.fewest === null || signatures < progress.fewest)
    return { ...state, progress: { ...progress, fewest: signatures, stalled: 0 } };
  const stalled = progress.stalled + 1;
  if (stalled < limits.patience) return { ...state, progress: { ...progress, stalled } };
  if (progress.forced === "no")
    return { ...state, progress: { ...progress, stalled: 0, forced: "due" } };
  return { ...state, stop_reason: state.stop_reason ?? "no_progress" };
}

function meetsThresholds({
  simulation_summary: summary,
  user_requirements: required,
}: ForgeState): boolean {
  if (!summary?.is_complete || !required) return false;
  return (
    summary.pass_rate >= required.pass_rate &&
    summary.most_tokens <= required.tokens &&
    summary.unsafe_runs === 0
  );
}

function limitReached(state: ForgeState): StopReason | null {
  if (tokensLeft(state) <= 0) return "budget_exhausted";
  return state.iteration_count >= state.limits.iterations ? "iteration_limit" : null;
}

const counted = (state: ForgeState): ForgeState => ({
  ...state,
  iteration_count: state.iteration_count + 1,
});

const to = (step: ForgeStep, state: ForgeState): ForgeState => ({
  ...state,
  step: state.stop_reason ? "package" : step,
});

/** Goes on to a step that costs another iteration, unless a stop holds. */
const onTo = (step: ForgeStep, state: ForgeState): ForgeState =>
  to(step, { ...state, stop_reason: state.stop_reason ?? limitReached(state) });

/** Whether the rehearsal just ended will be followed by a revision. */
export const willRevise = (state: ForgeState): boolean =>
  TRANSITIONS.learn(state).step === "revise";

/** From the state that a step left, to the state that the next one begins with. */
export const TRANSITIONS: Readonly<Record<ForgeStep, (state: ForgeState) => ForgeState>> = {
  ingest: (state) => to("design", state),
  design: (state) => to("audit", state),
  audit(state) {
    const { decision, rules = [] } = state.audit_report ?? {};
    if (decision === "Pass") return to("rehearse", state);
    return onTo("design", withRound(counted(state), REJECTED + new Set(rules).size));
  },
  // What a rehearsal found is learned even when it spent the last of the budget.
  rehearse: (state) => ({ ...state, step: "learn" }),
  learn(state) {
    if (meetsThresholds(state)) return to("package", { ...state, stop_reason: "success" });
    const latest = latestFailures(state);
    return onTo("revise", withRound(state, new Set(latest.map(({ signature }) => signature)).size));
  },
  // A revision that has been paid for is audited and rehearsed, though it was the last iteration.
  revise: (state) => to("audit", counted(state)),
  package: (state) => ({ ...state, step: null }),
};
