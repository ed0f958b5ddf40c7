import type { Payer } from "../models/meter";
import { localityOf, type Locality, type ProviderProfile } from "../models/profile";
import { problemOf } from "../ports/problem";
import type { Providers } from "../providers/providers";
import { actionIdOf, type TaskRecord } from "../queue/task";
import type { TaskContext } from "../queue/task-handler";
import {
  EXECUTION_MODES,
  MODE_DECISIONS,
  type ExecutionMode,
  type DecisionTrigger,
} from "../trace/decisions";
import { modeOf, type TracePayloads } from "../trace/events";
import type { Budget } from "./budget";
import { modeAt, type WorkingMode } from "./caps";

export const payerOf = (task: TaskRecord): Payer => ({
  purpose: task.taskType,
  task: { taskId: task.taskId, groupId: actionIdOf(task) },
});

const rank = (mode: ExecutionMode): number => EXECUTION_MODES.indexOf(mode);

const DISTANCE: Readonly<Record<Locality, number>> = { local: 0, unknown: 1, remote: 2 };

/** Makes a task more frugal as a cap nears, and records each move in its trace. */
export class Frugality {
  constructor(
    private readonly budget: Budget,
    private readonly providers: Providers,
  ) {}

  /** Settles the mode of a run. Within one, it only tightens. */
  async begin(context: TaskContext): Promise<void> {
    await this.enterAbandonedCalls(context);
    const mode = await this.modeFor(context.task);
    const isFreer = rank(mode) < rank(modeOf(context.events));
    this.move(context, mode, isFreer && mode === "normal" ? "BUDGET_FREED" : "BUDGET_NEAR");
  }

  /** Makes a call with `profile` or, to spare a cap in dollars or because it would pass one, with the cheaper one. */
  async withProfile<T>(
    context: TaskContext,
    chosen: ProviderProfile,
    call: (profile: ProviderProfile) => Promise<T>,
  ): Promise<T> {
    const mode = await this.tighten(context);
    const profile = await this.providers.detect(chosen, context.signal);
    const named = this.cheaperThan(profile);
    if (named) await this.providers.detect(named, context.signal);
    const cheaper = named && this.cheaperThan(profile);
    if (!cheaper) return call(profile);
    if (mode === "normal") {
      try {
        return await call(profile);
      } catch (error) {
        const problem = problemOf(error);
        if (problem.code !== "budget-exceeded" || problem.unit !== "usd") throw error;
        this.move(context, "degraded", "BUDGET_EXCEEDED");
      }
    }
    this.switchOnce(context, {
      providerId: cheaper.providerId,
      setting: "profile",
      from: profile.providerId,
      to: cheaper.providerId,
    });
    return call(cheaper);
  }

  /** Runs a step that the task can do without. Null in minimal mode, or when it would pass a cap. */
  async optional<T>(
    context: TaskContext,
    name: "proposal_check" | "lessons",
    step: () => Promise<T>,
  ): Promise<T | null> {
    if ((await this.tighten(context)) !== "minimal") {
      try {
        return await step();
      } catch (error) {
        if (!["budget-exceeded", "limit-ignored", "cost-unbounded"].includes(problemOf(error).code))
          throw error;
        this.move(context, "minimal", "BUDGET_EXCEEDED");
      }
    }
    this.switchOnce(context, { providerId: "", setting: name, from: "on", to: "off" });
    return null;
  }

  /** The profile that would stand in. None does that could take notes further from this computer. */
  cheaperThan(profile: ProviderProfile): ProviderProfile | null {
    const cheaper = this.budget.hasCaps() ? this.providers.cheaper() : null;
    if (!cheaper?.capabilities.includes("chat") || cheaper.providerId === profile.providerId)
      return null;
    return DISTANCE[localityOf(cheaper)] > DISTANCE[localityOf(profile)] ? null : cheaper;
  }

  /** With no cheaper profile named, there is nothing to degrade to. */
  async modeFor(task?: TaskRecord): Promise<WorkingMode> {
    const mode = modeAt(await this.budget.gauges(task && actionIdOf(task)));
    return mode === "degraded" && !this.providers.cheaper() ? "normal" : mode;
  }

  private async tighten(context: TaskContext): Promise<ExecutionMode> {
    const mode = await this.modeFor(context.task);
    if (rank(mode) > rank(modeOf(context.events))) this.move(context, mode, "BUDGET_NEAR");
    return modeOf(context.events);
  }

  private move({ events, trace }: TaskContext, mode: WorkingMode, trigger: DecisionTrigger): void {
    if (mode === modeOf(events)) return;
    const payload = { decision: MODE_DECISIONS[mode], trigger, execution_mode: mode };
    trace({ type: "governance_decision", severity: mode === "normal" ? 2 : 3, payload });
  }

  private switchOnce({ events, trace }: TaskContext, payload: TracePayloads["plan_switch"]): void {
    const isTold = events.some(
      (event) =>
        event.type === "plan_switch" &&
        event.payload.setting === payload.setting &&
        event.payload.from === payload.from,
    );
    if (!isTold) trace({ type: "plan_switch", severity: 3, payload });
  }

  /** A call that a dead process never reported was charged all the same, so it joins the account. */
  private async enterAbandonedCalls({ task, events, trace }: TaskContext): Promise<void> {
    if (task.attempts === 1) return;
    for (const open of await this.budget.abandonedCalls(actionIdOf(task), task.taskId)) {
      const { callId, providerId, modelName, purpose, tokens, usd } = open;
      if (events.some(({ type, payload }) => type === "agent_report" && payload.callId === callId))
        continue;
      const charge = { tokens, usd, basis: "reserved", rates: null } as const;
      const unknown = { attempt: 1, durationMs: 0, usage: null, outcome: "interrupted" } as const;
      trace({
        type: "agent_report",
        severity: 2,
        payload: { callId, providerId, modelName, purpose, charge, ...unknown },
      });
    }
  }
}
