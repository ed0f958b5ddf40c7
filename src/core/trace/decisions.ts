import type { ProblemCode } from "../ports/problem";

/** From the freest to the most frugal. */
export const EXECUTION_MODES = ["normal", "degraded", "minimal", "paused"] as const;
export type ExecutionMode = (typeof EXECUTION_MODES)[number];

/** The decision that enters each mode. */
export const MODE_DECISIONS = {
  normal: "restore",
  degraded: "degrade",
  minimal: "minimize",
  paused: "pause",
} as const satisfies Record<ExecutionMode, string>;

export type Decision =
  "retry" | "hold" | "resume" | "fail" | (typeof MODE_DECISIONS)[ExecutionMode];

/** Each trigger, with the problems that count as it. */
const TRIGGER_CODES = {
  USER: ["paused-by-user", "cancelled"],
  INTERRUPTED: ["interrupted"],
  BUDGET_NEAR: [],
  BUDGET_EXCEEDED: ["budget-exceeded"],
  BUDGET_FREED: [],
  CREDIT_EXHAUSTED: ["credit-exhausted"],
  RATE_LIMITED: ["rate-limited", "evidence-busy"],
  SERVICE_FAULT: ["server-error", "unreachable", "timed-out", "evidence-down"],
  UNUSABLE_REPLY: ["invalid-reply", "reply-cut-short", "reasoning-only", "model-refused"],
  REVIEW_NEEDED: ["review-needed", "likely-duplicate"],
  OVERLAP: ["overlap"],
  WRITE_INTERRUPTED: ["write-interrupted"],
  OTHER_PROBLEM: [],
} as const satisfies Record<string, readonly ProblemCode[]>;

export type DecisionTrigger = keyof typeof TRIGGER_CODES;

export const TRIGGERS = Object.keys(TRIGGER_CODES) as DecisionTrigger[];

const triggerOf = (code: ProblemCode): DecisionTrigger =>
  TRIGGERS.find((trigger) => TRIGGER_CODES[trigger].some((other) => other === code)) ??
  "OTHER_PROBLEM";

export interface Governance {
  decision: Decision;
  trigger: DecisionTrigger;
  /** The task's mode from here on. */
  execution_mode: ExecutionMode;
  problem?: ProblemCode;
  waitMs?: number;
}

/** A decision of the queue about a task that was in `mode`. */
export function governance(
  decision: Decision,
  cause: ProblemCode | "user",
  mode: ExecutionMode,
): Governance {
  const kept = mode === "paused" ? "normal" : mode;
  return {
    decision,
    execution_mode: decision === "pause" ? "paused" : kept,
    ...(cause === "user" ? { trigger: "USER" } : { trigger: triggerOf(cause), problem: cause }),
  };
}
